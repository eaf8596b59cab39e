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
/** zlib makes no more than about a thousand bytes of one. */
const MAX_INFLATION = 1032;
/** Room for what comes before the first byte of the body. */
const HEADER_BYTES = 256;

/** However far a body would inflate, it holds little more than `maxBytes` of it. */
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
  try {
    return { bytes: run(content, { maxOutputLength: maxBytes }), isWhole: true };
  } catch (error) {
    // Else it is not compressed, whatever it says.
    if (!(error instanceof RangeError)) return undefined;
    const beginning = content.subarray(0, Math.ceil(maxBytes / MAX_INFLATION) + HEADER_BYTES);
    return { bytes: run(beginning, { finishFlush: constants.Z_SYNC_FLUSH }), isWhole: false };
  }
}
