import { constants, gunzipSync, inflateSync } from 'node:zlib';
import { type Bodies, messageOf } from '#internal';
import { Message } from 'leveret';

/** A body as a person can read it. */
export interface BodyText {
  /** `binary` has its first bytes in hex. `sealed` says why the body is not shown. */
  readonly kind: 'text' | 'binary' | 'sealed';
  readonly isEncrypted: boolean;
  readonly isStored: boolean;
  readonly text: string;
  readonly compression: 'gzip' | 'deflate' | null;
  /** Whether `text` is only its beginning. */
  readonly isCut: boolean;
}

const HEX_BYTES = 1024;
/** zlib inflates one byte to about a thousand bytes at most. */
const MAX_INFLATION = 1032;
const FIRST_PART = 256;

const BINARY_TYPE =
  /^(image|audio|video|font)\/(?!svg)|protobuf|grpc|avro|thrift|msgpack|cbor|bson|pdf|zip|serialized-object/i;
/** The ASCII control characters, but for white space and the escape of a terminal's colours. */
// oxlint-disable-next-line no-control-regex
const NOT_IN_TEXT = /[\0-\x08\x0e-\x1a\x1c-\x1f]/;
const UNSPECIFIC_TYPE = /^(application\/octet-stream\s*(;|$)|$)/i;

export interface BodyView {
  readonly bodies: Bodies;
  readonly maxBytes: number;
  /** Whether a stored body is fetched. */
  readonly fetches?: boolean;
  /** Whether a binary body is read as UTF-8 all the same, so that a search finds the text in it. */
  readonly isForSearch?: boolean;
}

export function layersOf({ contentEncoding = '' }: { readonly contentEncoding?: string | undefined }) {
  return {
    isStored: contentEncoding.startsWith('leveret-stored'),
    isEncrypted: contentEncoding.includes('leveret-aes-256-gcm'),
  };
}

/** It opens and decodes as a listener does. However far a body would inflate, it holds only a few times `maxBytes` of it. */
export async function bodyTextOf(message: Message, view: BodyView): Promise<BodyText> {
  const { bodies, fetches } = view;
  const layers = layersOf(message.properties);
  const sealed = (text: string) => ({ kind: 'sealed', text, compression: null, isCut: false, ...layers }) as const;
  if (layers.isStored && !fetches) return sealed('The body is kept in a store.');
  try {
    return { ...plainTextOf(await bodies.open(message), view), ...layers };
  } catch (error) {
    return sealed(
      `The body is ${layers.isEncrypted ? 'encrypted' : 'stored'}, and cannot be shown. ${messageOf(error)}`,
    );
  }
}

function plainTextOf({ body, properties }: Message, { bodies, maxBytes, isForSearch }: BodyView) {
  const { contentType = '', contentEncoding = '' } = properties;
  const [, named, charset] = /^\s*(gzip|deflate)\s*(?:[,:]\s*(.*))?$/i.exec(contentEncoding) ?? [];
  const format = named?.toLowerCase() as BodyText['compression'] | undefined;
  const inflated = format && inflate(body, format, maxBytes);
  const { bytes, isWhole } = inflated || { bytes: body, isWhole: true };
  const compression = inflated ? format : null;
  const isCut = !isWhole || bytes.length > maxBytes;
  const labels = { contentType, contentEncoding: named ? charset : contentEncoding };
  // A message may have been parked for the very charset that it names, so UTF-8 is tried too.
  for (const own of BINARY_TYPE.test(contentType) ? [] : [labels, {}]) {
    // A cut may have split the last character.
    for (let less = 0; less <= (isCut ? 3 : 0); less++) {
      try {
        const text = bodies.textOf(new Message(bytes.subarray(0, Math.min(bytes.length, maxBytes) - less), own));
        if (!UNSPECIFIC_TYPE.test(contentType) || !NOT_IN_TEXT.test(text))
          return { kind: 'text' as const, text, compression, isCut };
      } catch {
        // It is shown as bytes.
      }
    }
  }
  const text = isForSearch
    ? bytes.toString('utf8', 0, maxBytes)
    : bytes.toString('hex', 0, HEX_BYTES).replaceAll(/(..)(?=.)/g, '$1 ');
  return { kind: 'binary' as const, text, compression, isCut: !isWhole || bytes.length > HEX_BYTES };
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
