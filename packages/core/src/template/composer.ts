import { randomUUID } from 'node:crypto';
import { convertChecked } from '../contracts/payload-check';
import { withoutPayload } from '../conversion/concealing';
import type { MessageConverter } from '../conversion/message-converter';
import { aboutAnotherPayload } from '../conversion/other-payloads';
import type { PayloadType } from '../conversion/payload-type';
import type { UnknownProperties } from '../conversion/unknown-properties';
import type { MessageContext, Propagation } from '../message/context';
import { HeaderNames } from '../message/header-names';
import { Message, type MessageProperties } from '../message/message';
import { postProcess, type MessagePostProcessor } from '../message/message-post-processor';
import { toMillis } from '../support/duration';
import { ConversionError, RabbitError } from '../support/errors';
import { andThen, type MaybePromise, isPromise } from '../support/maybe-async';
import { kindOf } from '../support/text';
import type { MessageOptions, TemplateOptions } from './template-options';
import { Bodies, originOf } from '../body/bodies';
import { type Key } from '../body/key-ring';
import { withoutBlocking } from '../body/compression';
import { SendBuffer } from '../publishing/send-buffer';

const NO_DEFAULTS: TemplateOptions = {};

/** How a payload becomes a body. */
export interface Conversion {
  /** Default: the composer's. */
  readonly converter?: MessageConverter;
  /** There if the body must be readable as this type. That is checked before the post-processors run. */
  readonly type?: PayloadType;
  /** For a send whose options give none. */
  readonly typeId?: string;
  /** Default: the composer's. */
  readonly unknownProperties?: UnknownProperties;
  /** Encrypts whatever the options say: with this key, or with the current one. */
  readonly key?: Key | boolean;
  /** For a message that is not being sent yet, and may be sent in any context. */
  readonly isWithoutContext?: boolean;
}

const AS_USUAL: Conversion = {};

/** Makes the message that is sent, out of a payload, the send's options and the template's defaults. */
export class Composer {
  /** How often compressing, encrypting or storing has not finished immediately. By this, a sender sees that it must keep the order. */
  waits = 0;
  readonly #converter: MessageConverter;
  readonly #defaults: TemplateOptions;
  readonly #bodies: Bodies;
  readonly #buffer: SendBuffer;
  readonly #unknownProperties: UnknownProperties | undefined;
  readonly #propagation: Propagation | undefined;
  /** Given out by `convert()`. Sending one of these must not, say, compress it a second time. */
  readonly #finished = new WeakSet<Message>();

  constructor(
    converter: MessageConverter,
    defaults: TemplateOptions,
    bodies = new Bodies({}),
    unknownProperties?: UnknownProperties,
    propagation?: Propagation,
    buffer = new SendBuffer(Infinity),
  ) {
    this.#propagation = propagation;
    this.#unknownProperties = unknownProperties;
    this.#bodies = bodies;
    this.#buffer = buffer;
    this.#converter = converter;
    this.#defaults = defaults;
  }

  /** `newId` is for a message that has no id of its own. */
  compose(payload: unknown, options: MessageOptions, conversion = AS_USUAL, newId?: string): MaybePromise<Message> {
    if (payload instanceof Blob) {
      const labelled = { ...options, contentType: options.contentType ?? (payload.type || undefined) };
      return payload.arrayBuffer().then((bytes) => this.compose(Buffer.from(bytes), labelled, conversion, newId));
    }
    const { converter = this.#converter, type, typeId, unknownProperties = this.#unknownProperties } = conversion;
    const isMessage = payload instanceof Message;
    // The caller's own Message stays as it is, or sending it twice would repeat its id.
    const own = isMessage ? new Message(snapshot(payload.body), payload.properties) : undefined;
    const isDeferred = isMessage && HeaderNames.deferred in payload.properties.headers;
    const defaults = isDeferred || (isMessage && this.#finished.has(payload)) ? NO_DEFAULTS : this.#defaults;
    const context = conversion.isWithoutContext || isDeferred ? undefined : this.#propagation?.current;
    const properties = this.#apply(options, defaults, context, own?.properties ?? { headers: {} });
    properties.messageId = options.messageId ?? properties.messageId ?? newId ?? newMessageId();
    if (typeId !== undefined && options.typeId === undefined) properties.headers[HeaderNames.typeId] = typeId;
    const { messageId, persistent } = properties;
    const complete = (message: Message) => {
      message.properties.messageId ??= messageId;
      message.properties.persistent ??= persistent;
      return message;
    };
    const toMessage = (data: unknown) => own ?? complete(convert(converter, snapshot(data), properties));
    const message = type
      ? convertChecked(payload, toMessage, {
          type,
          converter,
          limits: this.#bodies.hasStore ? this.#bodies.storedLimits : this.#bodies.limits,
          unknownProperties,
        })
      : toMessage(payload);
    // A message that arrived encrypted is passed on encrypted.
    const key =
      conversion.key || (options.encrypted ?? (!!(isMessage && originOf(payload)?.key) || !!defaults.encrypted));
    const shared = defaults.postProcessors;
    const processed =
      !options.postProcessor && !shared
        ? message
        : andThen(message, (converted) =>
            andThen(this.#postProcess(converted, [options.postProcessor ?? [], shared ?? []].flat()), complete),
          );
    if (!key && (isDeferred || !this.#bodies.hasStore)) return processed;
    return andThen(processed, (finished) => this.#counting(finished, () => this.#bodies.seal(finished, key)));
  }

  #postProcess(message: Message, processors: readonly MessagePostProcessor[]): MaybePromise<Message> {
    const steps = processors.map((processor) => {
      const own = withoutBlocking(processor);
      return own ? (each: Message) => this.#counting(each, () => own(each)) as Message | Promise<Message> : processor;
    });
    return postProcess(message, steps);
  }

  #counting({ body }: Message, work: () => MaybePromise<Message>): MaybePromise<Message> {
    const step = this.#buffer.holding(body, work);
    if (isPromise(step)) this.waits++;
    return step;
  }

  markFinished(message: Message): Message {
    this.#finished.add(message);
    return message;
  }

  #apply(
    options: MessageOptions,
    defaults: TemplateOptions,
    context: MessageContext | undefined,
    properties: MessageProperties,
  ): MessageProperties {
    const { headers, persistent = true } = defaults;
    if (headers || context || options.headers)
      properties.headers = { ...headers, ...context, ...properties.headers, ...options.headers };
    // `convert()` has applied the defaults already, and they must not win over the context of the send.
    if (context && defaults === NO_DEFAULTS)
      for (const [name, value] of Object.entries(this.#defaults.headers ?? {}))
        if (name in context && properties.headers[name] === value && !options.headers?.[name])
          properties.headers[name] = context[name];
    if (options.correlationId !== undefined) properties.correlationId = options.correlationId;
    if (options.replyTo !== undefined) properties.replyTo = options.replyTo;
    if (options.priority !== undefined) properties.priority = options.priority;
    if (options.contentType !== undefined) properties.contentType = options.contentType;
    if (options.expiration !== undefined) properties.expiration = toMillis(options.expiration);
    if (options.typeId !== undefined) properties.headers[HeaderNames.typeId] = options.typeId;
    properties.persistent = options.persistent ?? properties.persistent ?? persistent;
    return properties;
  }
}

export function expectMessage(message: Message): Message {
  if (message instanceof Message) return message;
  throw aboutAnotherPayload(
    new ConversionError(
      `This takes a Message, not ${kindOf(message)}. For a payload, use the matching method whose name starts with "convert".`,
    ),
  );
}

/** Node joins a UUID from pieces that take over 400 bytes while the send waits. `toLowerCase` makes it one string. */
export function newMessageId(): string {
  return randomUUID().toLowerCase();
}

/** A send may wait, or go again, and by then the caller may have filled its Buffer anew. */
function snapshot<T>(payload: T): T | Buffer {
  return Buffer.isBuffer(payload) ? Buffer.from(payload) : payload;
}

function convert(converter: MessageConverter, payload: unknown, properties: MessageProperties): Message {
  let message: unknown;
  try {
    message = converter.toMessage(payload, properties);
  } catch (thrown) {
    if (thrown instanceof RabbitError) throw aboutAnotherPayload(thrown);
    const cause = withoutPayload(thrown, payload);
    throw aboutAnotherPayload(new ConversionError(`The converter failed: ${cause.message}`, { cause }));
  }
  if (message instanceof Message) return message;
  throw aboutAnotherPayload(
    new ConversionError(`The converter's toMessage returned ${kindOf(message)}. Return a Message.`),
  );
}
