import { MAX_MEMBERS } from '../body/producer-batch';
import { type PayloadType, payloadTypeSchema } from '../conversion/payload-type';
import type { Message } from '../message/message';
import type { MessagePostProcessor } from '../message/message-post-processor';
import type { BatchLimits } from '../publishing/batcher';
import { DAY, type Duration, LONGEST_TIMER, MINUTE, toMillis, YEAR } from '../support/duration';
import { type Fields, is } from '../support/schema';

/**
 * Wraps each send, after conversion and post-processors. `next()` sends `context.message`, and waits for the broker's
 * confirm or, for a request, the reply.
 */
export type SendInterceptor = (
  context: { readonly exchange: string; readonly routingKey: string; readonly message: Message },
  next: () => Promise<void>,
) => Promise<void>;

/** When a producer batch is sent. */
export interface SendBatchOptions {
  /** The maximum number of messages in a batch, up to 10,000. Default: 100. */
  readonly size?: number;
  /** How long a batch waits to fill, up to a minute. Default: `5ms`. */
  readonly timeout?: Duration;
}

/** Defaults for every send. */
export interface TemplateOptions {
  /**
   * The exchange to use when a send passes `null`. Default: `''`, which routes to the queue that the routing key names.
   */
  readonly exchange?: string;
  /** The routing key to use when a send passes `null`. Default: `''`. */
  readonly routingKey?: string;
  /** Whether a message that reaches no queue is an error. Default: true. */
  readonly mandatory?: boolean;
  /** Whether messages survive a broker restart in a durable queue. Default: true. */
  readonly persistent?: boolean;
  /** Whether messages are encrypted, with the key `encryption.current`. Default: false. */
  readonly encrypted?: boolean;
  /** Whether sends are combined into producer batches. Default: false. */
  readonly batch?: boolean | SendBatchOptions;
  /** How long a send may take, including the time spent waiting for the broker. Default: `30s`. */
  readonly timeout?: Duration;
  /** How long a request may take, including the time spent waiting for the reply. Default: the value of `timeout`. */
  readonly replyTimeout?: Duration;
  /** How long `receive()` waits for a message. Default: 0, which checks the queue once without waiting. */
  readonly receiveTimeout?: Duration;
  /** Headers to add to each message. A message's own header with the same name takes precedence. Default: none. */
  readonly headers?: Readonly<Record<string, unknown>>;
  /**
   * How much memory pending sends may use, in bytes. Above this limit, a send rejects immediately. Default: 128 MiB.
   */
  readonly bufferBytes?: number;
  /** Post-processors that run on each message, in order, after the send's own `postProcessor`. Default: none. */
  readonly postProcessors?: readonly MessagePostProcessor[];
  /** Interceptors that wrap each send. The first is the outermost. Default: none. */
  readonly interceptors?: readonly SendInterceptor[];
}

/** The headers and properties of one message. */
export interface MessageOptions {
  /** The message's headers. They override the template's headers with the same names. Default: none. */
  readonly headers?: Readonly<Record<string, unknown>>;
  /** The id of the message. Default: a random UUID. */
  readonly messageId?: string;
  /** Pairs a reply with its request. Default: a generated id for a request, and none for other messages. */
  readonly correlationId?: string;
  /** Where the receiver should send its reply. Default: none. */
  readonly replyTo?: string;
  /** The priority, from 0 to 255. Default: none. */
  readonly priority?: number;
  /** How long the message may stay in a queue before it expires. Default: no limit. */
  readonly expiration?: Duration;
  /** The MIME type of the body. If you set it, a string payload is sent as it is. Default: set by the converter. */
  readonly contentType?: string;
  /** The value of the `__TypeId__` header. Default: the `@MessageType` id of the payload's class. */
  readonly typeId?: string;
  /**
   * Whether the message survives a broker restart in a durable queue. Default: the template's `persistent`, which
   * defaults to true.
   */
  readonly persistent?: boolean;
  /** Whether the body is encrypted. That of an encrypted contract always is. Default: the template's `encrypted`. */
  readonly encrypted?: boolean;
  /** A post-processor for this message. It runs before the template's `postProcessors`. Default: none. */
  readonly postProcessor?: MessagePostProcessor;
}

/** The options of one send. */
export interface SendOptions extends MessageOptions {
  /**
   * Whether it is an error if the message reaches no queue. Default: the template's `mandatory`, which defaults to
   * true.
   */
  readonly mandatory?: boolean;
  /**
   * How long the send may take, including the time spent waiting for the broker. Default: the template's `timeout`,
   * which defaults to `30s`.
   */
  readonly timeout?: Duration;
  /** Aborts the send. A message that was already written to the connection may arrive anyway. Default: none. */
  readonly signal?: AbortSignal;
  /**
   * How long the message waits in the broker before it is routed, up to a year. It cannot be combined with
   * `expiration`. Default: no delay.
   */
  readonly delay?: Duration;
  /**
   * Combines the message with others that have the same exchange, key and properties, into one message for the broker. A
   * listener splits it again. Default: the template's `batch`, which defaults to false.
   */
  readonly batch?: boolean | SendBatchOptions;
}

/**
 * The options of one request. `timeout` and `signal` also cover waiting for the reply, and `timeout` defaults to the
 * template's `replyTimeout`.
 */
export interface RequestOptions<Type extends PayloadType | undefined = PayloadType | undefined> extends Omit<
  SendOptions,
  'replyTo' | 'expiration' | 'delay' | 'batch'
> {
  /** The type that the reply is read as and validated against. Default: no validation. */
  readonly replyType?: Type;
}

/** The options of `receiveAndConvert()`. */
export interface ReceiveOptions<Type extends PayloadType | undefined = PayloadType | undefined> {
  /** How long to wait for a message. Default: the template's `receiveTimeout`, which defaults to 0. */
  readonly timeout?: Duration;
  /** The type that the payload is read as and validated against. Default: no validation. */
  readonly type?: Type;
}

/** The result of a send that the broker has confirmed. */
export interface SendResult {
  /** The id that the message was sent with. */
  readonly messageId: string;
}

const timeout = is.duration(1, LONGEST_TIMER);
const wait = is.duration(0, LONGEST_TIMER);
const batch = is.either(
  is.boolean,
  is.object<SendBatchOptions>({ size: is.integer(1, MAX_MEMBERS), timeout: is.duration(0, MINUTE) }),
);

const DEFAULT_BATCH: BatchLimits = { size: 100, timeout: 5 };

export function batchLimitsOf(option: SendOptions['batch']): BatchLimits | undefined {
  if (typeof option !== 'object') return option ? DEFAULT_BATCH : undefined;
  return { size: option.size ?? DEFAULT_BATCH.size, timeout: toMillis(option.timeout ?? DEFAULT_BATCH.timeout) };
}

export const templateSchema = is.object<TemplateOptions>({
  exchange: is.nameOrEmpty,
  routingKey: is.nameOrEmpty,
  mandatory: is.boolean,
  persistent: is.boolean,
  encrypted: is.boolean,
  batch,
  timeout,
  replyTimeout: timeout,
  receiveTimeout: wait,
  headers: is.table,
  bufferBytes: is.integer(1),
  postProcessors: is.list(is.function),
  interceptors: is.list(is.function),
});

const messageFields: Fields<MessageOptions> = {
  headers: is.table,
  messageId: { ...is.shortText, empty: false },
  correlationId: is.shortText,
  replyTo: is.shortText,
  priority: is.integer(0, 255),
  expiration: is.duration(0, 49 * DAY),
  contentType: is.shortText,
  typeId: is.text,
  persistent: is.boolean,
  encrypted: is.boolean,
  postProcessor: is.function,
};

const sendFields: Fields<SendOptions> = {
  ...messageFields,
  mandatory: is.boolean,
  timeout,
  signal: is.code('an AbortSignal', (value) => value instanceof AbortSignal),
  delay: is.duration(0, YEAR),
  batch,
};

export const messageSchema = is.object(messageFields);
export const sendSchema = is.object(sendFields);

const { replyTo: _replyTo, expiration: _expiration, delay: _delay, batch: _batch, ...requestFields } = sendFields;

export const requestSchema = is.object<RequestOptions>({ ...requestFields, replyType: payloadTypeSchema });
export const rawRequestSchema = is.object(requestFields);
export const receiveSchema = is.object<ReceiveOptions>({ timeout: wait, type: payloadTypeSchema });
export const rawReceiveSchema = is.object({ timeout: wait });
export const transactionSchema = is.object({ timeout });
