import { constants } from 'node:buffer';
import { deflateSync, gunzipSync, gzipSync, inflateSync } from 'node:zlib';
import { HeaderNames } from '../message/header-names';
import { Message } from '../message/message';
import type { MessagePostProcessor } from '../message/message-post-processor';
import { checkArguments } from '../support/check';
import { ConfigError, ConversionError } from '../support/errors';
import { is } from '../support/schema';
import { messageOf } from '../support/text';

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
  return compressor('gzip', gzipSync, options);
}

/** Like `gzip()`, but uses the deflate format, like Spring's DeflaterPostProcessor. */
export function deflate(options: CompressionOptions = {}): MessagePostProcessor {
  return compressor('deflate', deflateSync, options);
}

// Synchronous, so that sends keep their order.
function compressor(name: string, compress: typeof gzipSync, options: CompressionOptions): MessagePostProcessor {
  if (options instanceof Message)
    throw new ConfigError(`${name} is a function that creates a post-processor. Write ${name}(), not ${name}.`);
  checkArguments(`${name}()`, [optionsSchema, options]);
  const { level = 1, minBytes = 0 } = options;
  return (message) => {
    const { body, properties } = message;
    const { contentEncoding = '' } = properties;
    if (body.length < minBytes || COMPRESSED.test(contentEncoding)) return message;
    return new Message(compress(body, { level }), {
      ...properties,
      contentEncoding: contentEncoding ? `${name}, ${contentEncoding}` : name,
      headers: { ...properties.headers, [HeaderNames.springAutoDecompress]: true },
    });
  };
}

/** The message as it was before it was compressed, if it was. */
export function decompress(message: Message, maxBytes: number): Message {
  const { contentEncoding } = message.properties;
  const [, name, rest] = (contentEncoding && contentEncoding !== 'UTF-8' && COMPRESSED.exec(contentEncoding)) || [];
  if (!name) return message;
  try {
    const body = (name.toLowerCase() === 'gzip' ? gunzipSync : inflateSync)(message.body, {
      // zlib refuses a limit that no Buffer could reach.
      maxOutputLength: Math.min(maxBytes, constants.MAX_LENGTH),
    });
    return new Message(body, { ...message.properties, contentEncoding: rest || undefined });
  } catch (cause) {
    const problem =
      (cause as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE'
        ? `decompresses to over ${maxBytes} bytes. Send less, or raise limits.maxDecompressedBytes`
        : `is not valid ${name} data, although that is its content encoding: ${messageOf(cause)}`;
    throw new ConversionError(`The body ${problem}.`, { cause });
  }
}
