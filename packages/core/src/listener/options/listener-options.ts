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

/** Wraps the handling of a message, decoding included. `next` gives the handler's result. */
export type Interceptor = (
  context: { readonly listenerId: string; readonly deliveries: readonly Delivery[] },
  next: () => Promise<unknown>,
) => Promise<unknown>;

/** Has the last word on a failure. If it returns, the message is acked and a value is the reply; if it throws, parked. */
export type Recoverer = (error: unknown, delivery: Delivery) => unknown;

/** How messages are gathered for a handler of batches. */
export interface BatchOptions {
  /** The most messages in one batch. */
  readonly size: number;
  /** How long the first message waits for the batch to fill. Default: `1s`. */
  readonly timeout?: Duration;
}

/** Limits how often a listener's handler is called, in this process. */
export interface RateLimit {
  /** Calls of the handler, retries included. A batch is one. */
  readonly max: number;
  /** The period in which `max` calls may start. */
  readonly per: Duration;
}

/** Messages with the same key are handled one at a time, in order. One with no key waits for none. */
export type OrderBy<Payload = unknown> = {
  // As a method, so that one written for a narrower payload fits where the listener's type is not known.
  key(payload: Payload, delivery: Delivery): string | number | bigint | boolean | null | undefined;
}['key'];

/** How a listener works. These can be given for all listeners, in a decorator, and by listener id. */
export interface ListenerTuning {
  /** `auto` acks once the handler resolves, `manual` leaves it to the handler, `none` is no-ack. Default: `auto`. */
  readonly acknowledgeMode?: 'auto' | 'manual' | 'none';
  /** Handlers at once. Default: 1, which keeps the queue's order until a message is retried in the broker. */
  readonly concurrency?: number;
  /** Unacknowledged messages that the broker hands out, per queue. Default: 32, or twice what can run at once. */
  readonly prefetch?: number;
  /** Default: 3 attempts, with waits of 1 and 5 seconds. */
  readonly retry?: RetryOptions | false;
  /** What becomes of a message after its last attempt. Default: `dead-letter` if the queue declares one, else `park`. */
  readonly recoverer?: 'park' | 'dead-letter' | 'reject' | Recoverer;
  /** Aborts `delivery.signal` and counts as a failure. The handler keeps its slot until it returns. Default: none. */
  readonly timeout?: Duration;
  /** The handler gets arrays of payloads and of deliveries. Default: one message at a time. */
  readonly batch?: BatchOptions;
  /** Keeps the order within each key, and handles keys side by side, up to `concurrency`. Default: no order. */
  readonly orderBy?: OrderBy;
  /** In any stretch of time of that length, for this listener in this process. Default: none. */
  readonly rateLimit?: RateLimit;
  /** Pauses the listener while its handler keeps failing, so that an outage parks nothing. Default: false. */
  readonly circuitBreaker?: CircuitBreakerOptions | boolean;
  /** Whether `start()` starts it. Default: true. */
  readonly autoStartup?: boolean;
  /** Shuts every other consumer out of the queue. Default: false. */
  readonly exclusive?: boolean;
  /** The broker serves consumers of a higher priority first. Default: 0. */
  readonly priority?: number;
  /** Default: one that the broker makes up. */
  readonly consumerTag?: string;
  /** Default: the application's. */
  readonly converter?: MessageConverter;
  /** They run on each message before it is decoded. Default: none. */
  readonly postProcessors?: readonly MessagePostProcessor[];
  /** They run inside the application's. The first is the outermost. Default: none. */
  readonly interceptors?: readonly Interceptor[];
}

/** The options of `@RabbitListener` and `listen()`. */
export interface ListenerOptions<
  Type extends PayloadType | undefined = PayloadType | undefined,
  Contract extends MessageContract | undefined = MessageContract | undefined,
> extends ListenerTuning {
  /** A name, a definition, or a list of them. A decorated method may leave it to its own `@Queue`. */
  readonly queue?: string | QueueDefinition | readonly (string | QueueDefinition)[];
  /** Default: the queue's name. */
  readonly id?: string;
  /** What the payload is read as and checked by. Default: the type of a decorated method's parameter. */
  readonly type?: Type;
  /** A contract, which gives the listener its `type` and binds its queues. Default: none. */
  readonly message?: Contract;
  /** Reads its queue as a stream, and says where to begin and under which name. Default: `{}` if that is declared as one. */
  readonly stream?: StreamOptions;
  /** Keeps the order within each key, and handles keys side by side, up to `concurrency`. Default: no order. */
  readonly orderBy?: OrderBy<PayloadFor<Type, Contract>>;
}

/** Settings for the listener with a given id. They win over its decorator. */
export interface ListenerOverrides extends ListenerTuning {
  /** Replaces the queue that the listener names. Default: the listener's own. */
  readonly queue?: ListenerOptions['queue'];
  /** Merged key by key with the listener's own. Default: the listener's own. */
  readonly stream?: StreamOptions;
  /** Makes a listener of a service's method that has no decorator: `'Audit.record'`. Default: none. */
  readonly handler?: string;
  /** With `handler`: what the payload is read as. Default: the parameter's type if one was emitted, else unchecked. */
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
  rateLimit: is.object<RateLimit>(
    { max: is.integer(1), per: is.duration(1, LONGEST_TIMER) },
    { required: ['max', 'per'] },
  ),
  circuitBreaker: circuitBreakerSchema,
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
        place.at('handler').report('this is no method of a service. Write it like "Audit.record".');
      }
      if (type && !handler)
        place.at('type').report('this goes with handler. Give a decorated listener its type in the decorator.');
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

/** Which of a class's messages go to one method. */
export interface HandlerOptions<
  Type extends PayloadType | undefined = PayloadType | undefined,
  Contract extends MessageContract | undefined = MessageContract | undefined,
> {
  /** Routing keys, or patterns as for a topic exchange. Default: any key. */
  readonly key?: string | readonly string[];
  /** What the payload is read as. With no `key`, its `@MessageType` ids select too. Default: the parameter's type. */
  readonly type?: Type;
  /** A contract, which gives the method its `key` and `type`, and binds the listener's queues. Default: none. */
  readonly message?: Contract;
  /** Takes what no other method does. Default: false. */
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
      place.at(name).report(`message gives the ${name}. Keep one of the two.`);
}
