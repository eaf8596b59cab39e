import type { MessageContract } from '../contracts/contract-types';
import type { PayloadType } from '../conversion/payload-type';
import type { HandlerOptions, ListenerOptions, OrderBy } from '../listener/options/listener-options';
import type { Delivery } from '../message/delivery';

/** One use of a decorator from `forPlugin()`. */
export interface PluginAnnotation {
  /** The decorated method, or `undefined` for the class. */
  readonly member: string | symbol | undefined;
  /** The value that was passed to `forPlugin()`. */
  readonly value: unknown;
}

/** A listener that a plugin makes of a service. Its messages are acknowledged when their handler resolves. */
export interface ListenerDefinition {
  /** Names the listener in errors and in the log. */
  readonly owner: string;
  /** The options, as for `listen()`. The application's defaults and its `listeners.<id>` apply too. */
  readonly options: Omit<ListenerOptions, 'type' | 'message' | 'stream' | 'batch' | 'acknowledgeMode'>;
  /** The handlers that share its queue, as `@RabbitHandler` methods do. */
  readonly handlers: readonly HandlerDefinition[];
  /** The messages that its handlers send, as for `@Publishes`. Default: none. */
  readonly publishes?: readonly MessageContract[];
  /** Whether each of its queues has a queue `<queue>.ignored`, in which its handlers can keep messages. Default: false. */
  readonly keepsIgnored?: boolean;
  /**
   * The data that it stores and reads again. `leveret check --against` fails if the type changes and the version does not.
   * Default: none.
   */
  readonly state?: {
    readonly type: PayloadType;
    readonly version: number;
    /** What stored data may refer to, such as `timer payment`. That check also fails if one is removed. Default: none. */
    readonly names?: readonly string[];
  };
}

/** One handler of a ListenerDefinition. */
export interface HandlerDefinition extends HandlerOptions {
  /** Names the handler in errors and in the AsyncAPI document. */
  readonly name: string;
  /** Selects the messages with this `__TypeId__`, whatever their routing key is. Default: none. */
  readonly typeId?: string;
  /** Gives the ordering key of its messages, if the listener has `partitions` or `orderBy`. Default: none. */
  readonly orderBy?: OrderBy;
  /** Whether it refuses plain text. Default: the listener's `encrypted`. */
  readonly encrypted?: boolean;
  /** Handles one message. */
  handle(this: void, payload: unknown, delivery: Delivery): unknown;
}
