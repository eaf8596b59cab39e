import { constants } from 'node:buffer';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { HeaderNames } from '../message/header-names';
import { Message } from '../message/message';
import type { MessagePostProcessor } from '../message/message-post-processor';
import { checkArguments } from '../support/check';
import { ConfigError, ConversionError } from '../support/errors';
import { is } from '../support/schema';
import { messageOf } from '../support/text';
import { type MaybePromise } from '../support/maybe-async';
import { isSealed, withLayer } from './layers';
import { CHUNK_BYTES } from './chunks';
import type { PayloadLimits } from './payload-limits';

/** The options of `gzip()` and `deflate()`. */
export interface CompressionOptions {
  /** The compression level, from 1 (fastest) to 9 (smallest). Default: 1, as in Spring. */
  readonly level?: number;
  /** A body with fewer bytes than this is not compressed. Default: 0. */
  readonly minBytes?: number;
}

const optionsSchema = is.object<CompressionOptions>({ level: is.integer(1, 9), minBytes: is.integer(0) });
/** Spring writes `gzip, UTF-8`, and its older versions `gzip:UTF-8`. */
const COMPRESSED = /^\s*(gzip|deflate)\s*(?:[,:]\s*(.*))?$/i;

/**
 * Creates a post-processor that compresses outgoing messages with gzip, like Spring's GZipPostProcessor. Listeners
 * decompress them automatically.
 */
export function gzip(options: CompressionOptions = {}): MessagePostProcessor {
  return compressor('gzip', options);
}

/** Like `gzip()`, but uses the deflate format, like Spring's DeflaterPostProcessor. */
export function deflate(options: CompressionOptions = {}): MessagePostProcessor {
  return compressor('deflate', options);
}

/** Compressing this much takes a few milliseconds. More is left to Node's thread pool. */
const INLINE_BYTES = 256 * 1024;

const inBackground = new WeakMap<MessagePostProcessor, (message: Message) => MaybePromise<Message>>();

/** For `gzip()` and `deflate()`: the form that does not block for a large body. Called by itself, each is synchronous. */
export function withoutBlocking(
  processor: MessagePostProcessor,
): ((message: Message) => MaybePromise<Message>) | undefined {
  return inBackground.get(processor);
}

function compressor(name: 'gzip' | 'deflate', options: CompressionOptions): MessagePostProcessor {
  if (options instanceof Message)
    throw new ConfigError(`${name} is a function that creates a post-processor. Write ${name}(), not ${name}.`);
  checkArguments(`${name}()`, [optionsSchema, options]);
  const { level = 1, minBytes = 0 } = options;
  const isLeft = ({ body, properties }: Message) =>
    body.length < minBytes || COMPRESSED.test(properties.contentEncoding ?? '') || isSealed(properties);
  const label = (body: Buffer, message: Message) => {
    const compressed = withLayer(name, body, message);
    compressed.properties.headers[HeaderNames.springAutoDecompress] = true;
    return compressed;
  };
  const processor = (message: Message) =>
    isLeft(message) ? message : label(zlib[`${name}Sync`](message.body, { level }), message);
  inBackground.set(processor, (message) =>
    message.body.length <= INLINE_BYTES || isLeft(message)
      ? processor(message)
      : promisify(zlib[name])(message.body, { level, chunkSize: INLINE_BYTES }).then((body) => label(body, message)),
  );
  return processor;
}

/** The message as it was before it was compressed, if it was. It is immediate unless the result is large. */
export function decompress(message: Message, maxBytes: number): MaybePromise<Message> {
  const compression = compressionOf(message.properties.contentEncoding, maxBytes, 'maxDecompressedBytes');
  if (!compression) return message;
  const { method, contentEncoding, limits, fail } = compression;
  const restore = (body: Buffer) => new Message(body, { ...message.properties, contentEncoding });
  try {
    if (message.body.length <= INLINE_BYTES)
      return restore(zlib[`${method}Sync`](message.body, { maxOutputLength: Math.min(maxBytes, CHUNK_BYTES) }));
  } catch (error) {
    if (!isTooLarge(error) || maxBytes <= CHUNK_BYTES) fail(error);
  }
  return promisify(zlib[method])(message.body, { ...limits, chunkSize: INLINE_BYTES }).then(restore, fail);
}

/** Like `decompress`, for a caller that cannot wait. It blocks, so the result may be no larger than a plain body. */
export function decompressAtOnce(body: Buffer, encoding: string | undefined, given: PayloadLimits) {
  const limit = given.maxBodyBytes <= given.maxDecompressedBytes ? 'maxBodyBytes' : 'maxDecompressedBytes';
  const compression = compressionOf(encoding, given[limit], limit);
  if (!compression) return { body, contentEncoding: encoding };
  const { method, contentEncoding, limits, fail } = compression;
  try {
    return { body: zlib[`${method}Sync`](body, limits), contentEncoding };
  } catch (error) {
    return fail(error);
  }
}

function compressionOf(encoding: string | undefined, maxBytes: number, option: keyof PayloadLimits) {
  const [, name, rest] = (encoding && encoding !== 'UTF-8' && COMPRESSED.exec(encoding)) || [];
  if (!name) return undefined;
  return {
    method: name.toLowerCase() === 'gzip' ? ('gunzip' as const) : ('inflate' as const),
    contentEncoding: rest || undefined,
    // zlib refuses a limit that no Buffer could reach.
    limits: { maxOutputLength: Math.min(maxBytes, constants.MAX_LENGTH) },
    fail: (cause: unknown): never => {
      const problem = isTooLarge(cause)
        ? `decompresses to over ${maxBytes} bytes. Send less, or raise limits.${option}`
        : `is not valid ${name} data, although that is its content encoding: ${messageOf(cause)}`;
      throw new ConversionError(`The body ${problem}.`, { cause });
    },
  };
}

function isTooLarge(error: unknown): boolean {
  return (error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE';
}
