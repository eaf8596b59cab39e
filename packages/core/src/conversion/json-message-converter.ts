import { types } from 'node:util';
import { HeaderNames } from '../message/header-names';
import { Message, type MessageProperties } from '../message/message';
import type { WireProperties } from '../message/wire';
import { ConfigError, ConversionError } from '../support/errors';
import { quote, show } from '../support/text';
import { classOf } from './classes';
import { decodeText, decodeUtf8 } from '../body/decode-text';
import type { MessageConverter } from './message-converter';
import { typeIdsOf } from './message-type';
import { aboutAnotherPayload } from './other-payloads';
import { parseJson, type BigIntegers } from './parse-json';
import { DEFAULT_LIMITS } from '../body/payload-limits';
import { isBatch } from '../body/producer-batch';
import { isSchema, type PayloadType } from './payload-type';
import { stringifyJson } from './stringify-json';
import { isSealed } from '../body/layers';

/** The options of a JsonMessageConverter. */
export interface JsonMessageConverterOptions {
  /**
   * The type to read an integer as when it is too large for a `number`. Default: such an integer causes a
   * ConversionError.
   */
  readonly bigIntegers?: 'string' | 'bigint';
}

const JSON_TYPE = 'application/json';
const BYTES_TYPE = 'application/octet-stream';
const JAVA_TYPE = 'application/x-java-serialized-object';
const ANY_JSON_TYPE = /[/+](?:x-)?json$/;
const COMPRESSED = /^\s*(?:gzip|deflate|zip)\b/i;

/** The default converter. It writes JSON as Spring AMQP does, and reads a body according to its content type. */
export class JsonMessageConverter implements MessageConverter {
  readonly #bigIntegers: BigIntegers | undefined;

  constructor(options: JsonMessageConverterOptions = {}) {
    checkOptions(options);
    this.#bigIntegers = options.bigIntegers;
  }

  /**
   * Writes the payload as JSON, with three exceptions. Bytes are sent as they are, a string with a `contentType` is sent
   * as it is, and a Message is returned unchanged.
   */
  toMessage(payload: unknown, properties: MessageProperties): Message {
    if (payload instanceof Message) return payload;
    const bytes = bytesOf(payload);
    if (bytes) {
      properties.contentType ??= BYTES_TYPE;
      return new Message(bytes, properties);
    }
    const text = typeof payload === 'string' && properties.contentType ? payload : stringifyJson(payload);
    properties.contentType ||= JSON_TYPE;
    properties.contentEncoding = 'UTF-8';
    const message = new Message(Buffer.from(text), properties);
    const typeId = typeof payload === 'object' && payload !== null ? typeIdsOf(classOf(payload))[0] : undefined;
    if (typeId) message.properties.headers[HeaderNames.typeId] ??= typeId;
    return message;
  }

  /** Returns plain data, text or bytes. Leveret creates the instance and validates it afterwards. */
  fromMessage(message: Message, type?: PayloadType): unknown;
  /** @internal */
  fromMessage(message: Message, type: PayloadType | undefined, maxDepth: number): unknown;
  fromMessage(message: Message, type?: PayloadType, maxDepth = DEFAULT_LIMITS.maxDepth): unknown {
    if (type === Buffer) return message.body;
    if (type === Message) return message;
    try {
      refuseAmqp10(message);
      const mediaType = mediaTypeOf(message.properties);
      refuseUnreadable(message.properties, mediaType);
      const format = formatOf(mediaType, type);
      if (format === 'bytes') return message.body;
      const text = decodeText(message);
      return format === 'text' ? text : parseJson(text, this.#bigIntegers, maxDepth);
    } catch (error) {
      throw aboutAnotherPayload(error, message.body);
    }
  }

  /**
   * @internal What `fromMessage` returns for a body that is plainly JSON in UTF-8, with no Message made and no copy of the body.
   * It returns `undefined` for any other, and for one that it cannot read, since `fromMessage` knows how to say why.
   */
  readPlainJson(
    body: Buffer,
    properties: Pick<WireProperties, 'contentType' | 'contentEncoding' | 'headers'>,
    maxDepth: number,
  ): unknown {
    const { contentType, contentEncoding = 'UTF-8' } = properties;
    if (contentType !== JSON_TYPE || contentEncoding !== 'UTF-8' || isBatch({ properties })) return undefined;
    try {
      return parseJson(decodeUtf8(body), this.#bigIntegers, maxDepth);
    } catch {
      return undefined;
    }
  }
}

/** A copy, unless it is a Buffer already. */
function bytesOf(payload: unknown): Buffer | undefined {
  if (typeof payload !== 'object' || payload === null || classOf(payload) === Object) return undefined;
  if (types.isUint8Array(payload)) return Buffer.isBuffer(payload) ? payload : Buffer.from(payload);
  if (types.isAnyArrayBuffer(payload)) return Buffer.from(new Uint8Array(payload));
  return types.isDataView(payload)
    ? Buffer.from(new Uint8Array(payload.buffer, payload.byteOffset, payload.byteLength))
    : undefined;
}

function checkOptions(options: JsonMessageConverterOptions): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new ConfigError(`JsonMessageConverter takes an object of options, but got ${show(options)}.`);
  }
  const { bigIntegers, ...unknown } = options;
  const problems = Object.keys(unknown).map(
    (key) => `JsonMessageConverter has no option ${quote(key)}. Its only option is bigIntegers.`,
  );
  if (bigIntegers !== undefined && bigIntegers !== 'string' && bigIntegers !== 'bigint') {
    problems.push(`JsonMessageConverter's bigIntegers must be 'string' or 'bigint', but is ${show(bigIntegers)}.`);
  }
  if (problems.length > 0) throw new ConfigError(problems);
}

function mediaTypeOf({ contentType = '' }: MessageProperties): string {
  return contentType === JSON_TYPE ? contentType : contentType.replace(/;.*/s, '').trim().toLowerCase();
}

function refuseUnreadable({ headers, contentEncoding }: MessageProperties, mediaType: string): void {
  if (isBatch({ properties: { headers } })) {
    throw new ConversionError(
      `The message is a producer batch (it has the header ${HeaderNames.springBatchFormat}), which only a listener splits.`,
    );
  }
  if (isSealed({ contentEncoding }))
    throw new ConversionError('The body is encrypted or stored, and only a listener or the template opens it.');
  if (mediaType === JAVA_TYPE) {
    throw new ConversionError(
      `The body is a serialized Java object (${JAVA_TYPE}). Have the Java service send JSON: configure its RabbitTemplate ` +
        'with a JacksonJsonMessageConverter (Jackson2JsonMessageConverter before Spring AMQP 4).',
    );
  }
  if (contentEncoding && COMPRESSED.test(contentEncoding)) {
    throw new ConversionError(
      `The body is compressed (its content encoding is ${quote(contentEncoding)}). Decompress it in one of the ` +
        "listener's postProcessors, or take the raw body with type: Buffer.",
    );
  }
}

/** The broker unwraps a single data section. Any other body reaches AMQP 0-9-1 in 1.0's own encoding, which starts with a 0. */
function refuseAmqp10({ body, properties }: Message): void {
  if (properties.type !== 'amqp-1.0' || body[0] !== 0) return;
  throw new ConversionError(
    'The body is an AMQP 1.0 value or sequence section, which Leveret does not read. Have the sender put it into a ' +
      'single data section (in JMS, a BytesMessage), or take the raw body with type: Buffer.',
  );
}

function formatOf(mediaType: string, type: PayloadType | undefined): 'json' | 'text' | 'bytes' {
  if (mediaType === JSON_TYPE || ANY_JSON_TYPE.test(mediaType)) return 'json';
  if (type === String) return 'text';
  if (mediaType === '') return 'json';
  if (mediaType.startsWith('text/') && (type === undefined || type === Object || isSchema(type))) return 'text';
  if (type === undefined) return 'bytes';
  // Spring labels a message this way when its sender named no content type.
  if (mediaType === BYTES_TYPE) return 'json';
  throw new ConversionError(
    `The content type is ${quote(mediaType)}, but JSON is expected. Have the sender set ${JSON_TYPE}, or read it ` +
      'with type: String, type: Buffer or a converter of your own.',
  );
}
