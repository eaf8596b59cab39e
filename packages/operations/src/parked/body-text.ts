import { constants, gunzipSync, inflateSync } from 'node:zlib';
import type { WireMessage } from '#internal';

/** A body as a person can read it. */
export interface BodyText {
  /** `binary` has its first bytes in hex. */
  readonly kind: 'text' | 'binary';
  readonly text: string;
  readonly compression: 'gzip' | 'deflate' | null;
  /** Whether `text` is only its beginning. */
  readonly isCut: boolean;
}

const HEX_BYTES = 1024;
/** zlib inflates one byte to about a thousand bytes at most. */
const MAX_INFLATION = 1032;
const FIRST_PART = 256;

/** However far a body would inflate, it holds only a few times `maxBytes` of it. */
export function bodyTextOf(
  { content, properties }: Pick<WireMessage, 'content' | 'properties'>,
  maxBytes: number,
): BodyText {
  const named = /^(gzip|deflate)\b/.exec(properties.contentEncoding ?? '')?.[1] as BodyText['compression'] | undefined;
  const inflated = named && inflate(content, named, maxBytes);
  const { bytes, isWhole } = inflated || { bytes: content, isWhole: true };
  const compression = inflated ? named : null;
  const isCut = !isWhole || bytes.length > maxBytes;
  const charset = /;\s*charset="?([\w-]+)/i.exec(properties.contentType ?? '')?.[1] ?? 'utf-8';
  try {
    const text = new TextDecoder(charset, { fatal: true }).decode(bytes.subarray(0, maxBytes), { stream: isCut });
    return { kind: 'text', text, compression, isCut };
  } catch {
    const text = bytes.toString('hex', 0, HEX_BYTES).replaceAll(/(..)(?=.)/g, '$1 ');
    return { kind: 'binary', text, compression, isCut: !isWhole || bytes.length > HEX_BYTES };
  }
}

function inflate(content: Buffer, compression: 'gzip' | 'deflate', maxBytes: number) {
  const run = compression === 'gzip' ? gunzipSync : inflateSync;
  const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: 4 * maxBytes + FIRST_PART * MAX_INFLATION };
  let bytes: Buffer | undefined;
  try {
    // Inflates longer and longer prefixes, since zlib returns nothing if the output exceeds its limit.
    for (let length = FIRST_PART; length < content.length && (bytes?.length ?? 0) <= maxBytes; length *= 2)
      bytes = run(content.subarray(0, length), options);
    if (bytes && bytes.length > maxBytes) return { bytes, isWhole: false };
    return { bytes: run(content, { maxOutputLength: options.maxOutputLength }), isWhole: true };
  } catch (error) {
    // Otherwise it is damaged, or not compressed whatever it says.
    return error instanceof RangeError && bytes ? { bytes, isWhole: false } : undefined;
  }
}
