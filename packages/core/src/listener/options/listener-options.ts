import type { MessageContract, PayloadFor } from '../../contracts/contract-types';
import { contractSchema } from '../../contracts/define-message';
import { isMessageConverter, type MessageConverter } from '../../conversion/message-converter';
import { type PayloadType, payloadTypeSchema } from '../../conversion/payload-type';
import type { Delivery } from '../../message/delivery';
import type { MessagePostProcessor } from '../../message/message-post-processor';
import { type Duration, LONGEST_TIMER, MINUTE } from '../../support/duration';
import type { OptionPath } from '../../support/option-path';
import { type Fields, is } from '../../support/schema';
import { type QueueDefinition, queueSchema } from '../../topology/definitions';
import { type CircuitBreakerOptions, circuitBreakerSchema } from './circuit-breaker-options';
import { type RetryOptions, RetryPolicy } from './retry-policy';
import { type StreamOptions, streamSchema } from './stream-options';

/** Wraps the handling of a message, including decoding. `next` resolves to the handler's result. */
export type Interceptor = (
  context: { readonly listenerId: string; readonly deliveries: readonly Delivery[] },
  next: () => Promise<unknown>,
) => Promise<unknown>;

/**
 * Handles a message after its last attempt has failed. If it returns, the message is acked, and a returned value is
 * sent as the reply. If it throws, the message is parked.
 */
export type Recoverer = (error: unknown, delivery: Delivery) => unknown;

/** How messages are collected into batches. */
export interface BatchOptions {
  /** The maximum number of messages in one batch. */
  readonly size: number;
  /** How long the first message waits for the batch to fill. Default: `1s`. */
  readonly timeout?: Duration;
}

/** Limits how often a listener's handler is called. */
export interface RateLimit {
  /** The maximum number of handler calls in one period, including retries. A batch counts as one call. */
  readonly max: number;
  /** The period in which `max` calls may start. */
  readonly per: Duration;
  /**
   * A name. The limit then holds for all listeners that use this name, in all processes of the virtual host.
   * Default: false, so it holds for this listener in this process.
   */
  readonly shared?: string | false;
}

/**
 * Returns the ordering key of a message. Messages with the same key are handled one at a time, in order. A message with
 * no key does not wait for any other.
 */
export type OrderBy<Payload = unknown> = {
  // As a method, so that one written for a narrower payload fits where the listener's type is not known.
  key(payload: Payload, delivery: Delivery): string | number | bigint | boolean | null | undefined;
}['key'];

/** How a listener works. These options can be set for all listeners, in a decorator, or by listener id. */
export interface ListenerTuning {
  /**
   * `auto` acks when the handler resolves. With `manual`, the handler acks. `none` uses the broker's no-ack mode.
   * Default: `auto`.
   */
  readonly acknowledgeMode?: 'auto' | 'manual' | 'none';
  /**
   * How many handlers run concurrently.
   * Default: 1, which keeps the queue's order until a message is retried in the broker.
   */
  readonly concurrency?: number;
  /**
   * The maximum number of unacknowledged messages that the broker delivers, per queue or partition.
   * Default: 32, or twice `concurrency` times the batch size if that is more.
   */
  readonly prefetch?: number;
  /**
   * How a failed message is retried. `false` turns retries off.
   * Default: 3 attempts, with delays of 1 and 5 seconds.
   */
  readonly retry?: RetryOptions | false;
  /**
   * What happens to a message after its last attempt.
   * Default: `dead-letter` if the queue declares `deadLetter`, otherwise `park`.
   */
  readonly recoverer?: 'park' | 'dead-letter' | 'reject' | Recoverer;
  /**
   * The time limit for a handler call. When it passes, `delivery.signal` aborts and the attempt fails. The handler
   * keeps its concurrency slot until it returns.
   * Default: none.
   */
  readonly timeout?: Duration;
  /** Calls the handler with an array of payloads and an array of deliveries. Default: one message at a time. */
  readonly batch?: BatchOptions;
  /**
   * Handles messages with the same key in order, and different keys concurrently, up to `concurrency`.
   * Default: none.
   */
  readonly orderBy?: OrderBy;
  /**
   * Where the order of `orderBy` holds. With `queue`, one process holds a lock and consumes, and the others stand by. With
   * `process`, every process consumes, and keeps the order of the messages that it gets.
   * Default: `queue`.
   */
  readonly orderScope?: 'queue' | 'process';
  /**
   * Splits the queue into this many partitions, from 2 to 256, so that several processes share the work and the order of
   * `orderBy` still holds.
   * Default: none, so one process consumes.
   */
  readonly partitions?: number;
  /**
   * Allows at most `max` handler calls in any period of length `per`, in this process or, with `shared`, in all.
   * Default: none.
   */
  readonly rateLimit?: RateLimit;
  /** Pauses the listener while its handler keeps failing, so that an outage does not park messages. Default: false. */
  readonly circuitBreaker?: CircuitBreakerOptions | boolean;
  /**
   * What happens to a property that a payload class with rules does not declare. `drop` leaves it out, and logs its name
   * once. `reject` passes the message to the recoverer.
   * Default: `drop`. A class that was compiled for a target below ES2022 needs this option.
   */
  readonly unknownProperties?: 'drop' | 'keep' | 'reject';
  /**
   * Sends the text of every error to the caller of a request.
   * Default: false, so the caller gets the text only of an error that is meant for it.
   */
  readonly exposeErrors?: boolean;
  /** Refuses messages that are not encrypted. Encrypted ones are decrypted either way. Default: false. */
  readonly encrypted?: boolean;
  /** Whether the application's `start()` starts this listener. Default: true. */
  readonly autoStartup?: boolean;
  /** Makes this listener the only consumer that the queue accepts. Default: false. */
  readonly exclusive?: boolean;
  /** The consumer priority. The broker delivers to consumers with a higher priority first. Default: 0. */
  readonly priority?: number;
  /** The consumer tag. Default: generated by the broker. */
  readonly consumerTag?: string;
  /** Decodes messages and encodes replies. Default: the application's converter. */
  readonly converter?: MessageConverter;
  /** Post-processors that run on each message before it is decoded. Default: none. */
  readonly postProcessors?: readonly MessagePostProcessor[];
  /**
   * Interceptors for this listener. They run inside the application's interceptors, and the first is the outermost.
   * Default: none.
   */
  readonly interceptors?: readonly Interceptor[];
}

/** The options of `@RabbitListener` and `listen()`. */
export interface ListenerOptions<
  Type extends PayloadType | undefined = PayloadType | undefined,
  Contract extends MessageContract | undefined = MessageContract | undefined,
> extends ListenerTuning {
  /** The queue to consume: a name, a definition, or an array of them. Default: the `@Queue` on the decorated method. */
  readonly queue?: string | QueueDefinition | readonly (string | QueueDefinition)[];
  /** The listener's id. Default: the queue's name. */
  readonly id?: string;
  /**
   * The type that the payload is decoded to and validated against.
   * Default: the type of a decorated method's parameter.
   */
  readonly type?: Type;
  /** A message contract, which sets the listener's `type` and binds its queues. Default: none. */
  readonly message?: Contract;
  /**
   * Reads the queue as a stream, and sets the starting point and the reader's name.
   * It is required for a stream. Default: none.
   */
  readonly stream?: StreamOptions;
  /**
   * Handles messages with the same key in order, and different keys concurrently, up to `concurrency`.
   * Default: none.
   */
  readonly orderBy?: OrderBy<PayloadFor<Type, Contract>>;
}

/** Settings for the listener with a given id. They override its decorator. */
export interface ListenerOverrides extends ListenerTuning {
  /** Replaces the queue that the listener names. Default: the listener's own. */
  readonly queue?: ListenerOptions['queue'];
  /** Stream options, merged key by key with the listener's own. Default: the listener's own. */
  readonly stream?: StreamOptions;
  /** Turns a service's method that has no decorator into a listener, for example `'Audit.record'`. Default: none. */
  readonly handler?: string;
  /**
   * The payload type, for use with `handler`.
   * Default: the parameter's type if the compiler emitted one. Otherwise the payload is not validated.
   */
  readonly type?: PayloadType;
}

export const converterSchema = is.code('a MessageConverter, with toMessage and fromMessage', isMessageConverter);

const tuningFields: Fields<ListenerTuning> = {
  acknowledgeMode: is.choice('auto', 'manual', 'none'),
  concurrency: is.integer(1, 65535),
  prefetch: is.integer(1, 65535),
  retry: is.either(RetryPolicy.schema, is.choice(false)),
  recoverer: is.either(is.choice('park', 'dead-letter', 'reject'), is.function),
  timeout: is.duration(1, LONGEST_TIMER),
  batch: is.object<BatchOptions>(
    { size: is.integer(1, 65535), timeout: is.duration(0, 20 * MINUTE) },
    { required: ['size'] },
  ),
  orderBy: is.function,
  orderScope: is.choice('queue', 'process'),
  partitions: is.integer(2, 256),
  rateLimit: is.object<RateLimit>(
    {
      max: is.integer(1),
      per: is.duration(1, LONGEST_TIMER),
      shared: is.either({ ...is.name, maxBytes: 200 }, is.choice(false)),
    },
    { required: ['max', 'per'] },
  ),
  circuitBreaker: circuitBreakerSchema,
  unknownProperties: is.choice('drop', 'keep', 'reject'),
  exposeErrors: is.boolean,
  encrypted: is.boolean,
  autoStartup: is.boolean,
  exclusive: is.boolean,
  priority: is.integer(-(2 ** 31), 2 ** 31 - 1),
  consumerTag: is.name,
  converter: converterSchema,
  postProcessors: is.list(is.function),
  interceptors: is.list(is.function),
};

const queue = is.oneOrMore(is.name, queueSchema);

export const tuningSchema = is.object(tuningFields);
export const overridesSchema = is.object<ListenerOverrides>(
  { queue, handler: is.text, type: payloadTypeSchema, stream: streamSchema, ...tuningFields },
  {
    rule({ handler, type }, place) {
      if (handler !== undefined && !/^[^.]+\.[^.]+$/.test(handler)) {
        place
          .at('handler')
          .report('this does not name a method of a service. Expected a class and a method, such as "Audit.record".');
      }
      if (type && !handler)
        place.at('type').report('this option requires handler. For a decorated listener, set type in the decorator.');
    },
  },
);
export const listenerSchema = is.object<ListenerOptions>(
  {
    queue,
    id: is.name,
    type: payloadTypeSchema,
    message: contractSchema,
    stream: streamSchema,
    ...tuningFields,
  },
  { rule: checkMessage },
);

/** Selects which of a class's messages go to one method. */
export interface HandlerOptions<
  Type extends PayloadType | undefined = PayloadType | undefined,
  Contract extends MessageContract | undefined = MessageContract | undefined,
> {
  /** Routing keys, or patterns as for a topic exchange. Default: any key. */
  readonly key?: string | readonly string[];
  /**
   * The type that the payload is decoded to. Without `key`, its `@MessageType` ids also select the messages.
   * Default: the parameter's type.
   */
  readonly type?: Type;
  /** A message contract, which sets the method's `key` and `type`, and binds the listener's queues. Default: none. */
  readonly message?: Contract;
  /** Receives the messages that no other method matches. Default: false. */
  readonly default?: boolean;
}

export const handlerSchema = is.object<HandlerOptions>(
  {
    key: is.oneOrMore(is.nameOrEmpty),
    type: payloadTypeSchema,
    message: contractSchema,
    default: is.boolean,
  },
  { rule: checkMessage },
);

function checkMessage(options: Pick<HandlerOptions, 'message' | 'type' | 'key'>, place: OptionPath): void {
  for (const name of ['type', 'key'] as const)
    if (options.message && options[name] !== undefined)
      place.at(name).report(`message already sets the ${name}. Keep one of the two.`);
}
