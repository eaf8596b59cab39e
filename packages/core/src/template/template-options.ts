import { type PayloadType, payloadTypeSchema } from '../conversion/payload-type';
import type { Message } from '../message/message';
import type { MessagePostProcessor } from '../message/message-post-processor';
import { DAY, type Duration, LONGEST_TIMER, YEAR } from '../support/duration';
import { type Fields, is } from '../support/schema';

/**
 * Wraps each send, after conversion and post-processors. `next` sends `context.message` and waits for the confirm, or
 * for a request's reply.
 */
export type SendInterceptor = (
  context: { readonly exchange: string; readonly routingKey: string; readonly message: Message },
  next: () => Promise<void>,
) => Promise<void>;

/** Defaults for every send. */
export interface TemplateOptions {
  /** Stands in for a `null` exchange. Default: `''`, which routes to the queue that the key names. */
  readonly exchange?: string;
  /** Stands in for a `null` key. Default: `''`. */
  readonly routingKey?: string;
  /** Whether a message that reaches no queue is an error. Default: true. */
  readonly mandatory?: boolean;
  /** Default: true. */
  readonly persistent?: boolean;
  /** How long a send may take, waiting for the broker included. Default: `30s`. */
  readonly timeout?: Duration;
  /** How long a request may take, its reply included. Default: `timeout`. */
  readonly replyTimeout?: Duration;
  /** How long `receive()` waits for a message. Default: 0, which only looks. */
  readonly receiveTimeout?: Duration;
  /** Added to each message that has none of that name. Default: none. */
  readonly headers?: Readonly<Record<string, unknown>>;
  /** How much memory unsettled sends may hold. Past it, a send rejects at once. Default: 128 MiB. */
  readonly bufferBytes?: number;
  /** They run on each message, in order, after the send's own. Default: none. */
  readonly postProcessors?: readonly MessagePostProcessor[];
  /** The first is the outermost. Default: none. */
  readonly interceptors?: readonly SendInterceptor[];
}

/** What goes into one message. */
export interface MessageOptions {
  /** They win over the template's own. Default: none. */
  readonly headers?: Readonly<Record<string, unknown>>;
  /** Default: a UUID. */
  readonly messageId?: string;
  /** Pairs a reply with its request. Default: none, but a request gets a new one. */
  readonly correlationId?: string;
  /** Where the receiver should send its reply. Default: none. */
  readonly replyTo?: string;
  /** From 0 to 255. Default: none. */
  readonly priority?: number;
  /** How long it may wait in a queue. Default: no limit. */
  readonly expiration?: Duration;
  /** With one, a string payload is sent as it is. Default: the converter's. */
  readonly contentType?: string;
  /** Its `__TypeId__`. Default: the id that `@MessageType` gave the payload's class. */
  readonly typeId?: string;
  /** Default: the template's, which is true. */
  readonly persistent?: boolean;
  /** Runs before the template's own. Default: none. */
  readonly postProcessor?: MessagePostProcessor;
}

/** The options of one send. */
export interface SendOptions extends MessageOptions {
  /** Whether reaching no queue is an error. Default: the template's, which is true. */
  readonly mandatory?: boolean;
  /** How long the send may take, waiting for the broker included. Default: the template's, which is `30s`. */
  readonly timeout?: Duration;
  /** Gives the send up. If it is on the wire by then, it may arrive all the same. Default: none. */
  readonly signal?: AbortSignal;
  /** How long it waits in the broker before it is routed: up to a year. Not with `expiration`. Default: no delay. */
  readonly delay?: Duration;
}

/** `timeout` and `signal` cover the reply too. */
export interface RequestOptions<Type extends PayloadType | undefined = PayloadType | undefined> extends Omit<
  SendOptions,
  'replyTo' | 'expiration' | 'delay'
> {
  /** What the reply is read as and checked by. Default: unchecked. */
  readonly replyType?: Type;
}

/** The options of `receiveAndConvert()`. */
export interface ReceiveOptions<Type extends PayloadType | undefined = PayloadType | undefined> {
  /** How long to wait for a message. Default: the template's `receiveTimeout`, which is 0. */
  readonly timeout?: Duration;
  /** What the payload is read as and checked by. Default: unchecked. */
  readonly type?: Type;
}

/** What a send gives once the broker has confirmed it. */
export interface SendResult {
  /** The id that the message was sent with. */
  readonly messageId: string;
}

const timeout = is.duration(1, LONGEST_TIMER);
const wait = is.duration(0, LONGEST_TIMER);

export const templateSchema = is.object<TemplateOptions>({
  exchange: is.nameOrEmpty,
  routingKey: is.nameOrEmpty,
  mandatory: is.boolean,
  persistent: is.boolean,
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
  postProcessor: is.function,
};

const sendFields: Fields<SendOptions> = {
  ...messageFields,
  mandatory: is.boolean,
  timeout,
  signal: is.code('an AbortSignal', (value) => value instanceof AbortSignal),
  delay: is.duration(0, YEAR),
};

export const messageSchema = is.object(messageFields);
export const sendSchema = is.object(sendFields);

const { replyTo: _replyTo, expiration: _expiration, delay: _delay, ...requestFields } = sendFields;

export const requestSchema = is.object<RequestOptions>({ ...requestFields, replyType: payloadTypeSchema });
export const rawRequestSchema = is.object(requestFields);
export const receiveSchema = is.object<ReceiveOptions>({ timeout: wait, type: payloadTypeSchema });
export const rawReceiveSchema = is.object({ timeout: wait });
export const transactionSchema = is.object({ timeout });
