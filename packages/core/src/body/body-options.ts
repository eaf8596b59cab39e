import type { Duration } from '../support/duration';
import { is, isRecord } from '../support/schema';
import { quote } from '../support/text';

/** A key for AES-256: 32 bytes, or their base64. */
export type EncryptionKey = Uint8Array | string;

/** The keys that messages are encrypted with. */
export interface EncryptionOptions {
  /** The id of the key that new messages are encrypted with. Default: none, so the application only decrypts and replies. */
  readonly current?: string;
  /**
   * The keys by id, or a function that fetches one and gives `undefined` for an unknown id. Each key is fetched once. An id has
   * up to 40 letters, digits, dots, hyphens and underscores, and is not secret.
   */
  readonly keys:
    | Readonly<Record<string, EncryptionKey | undefined>>
    | ((id: string) => EncryptionKey | undefined | Promise<EncryptionKey | undefined>);
}

/** Where large bodies are kept. `leveret/body-stores` has one for a directory, and one for S3. A name is always a UUID. */
export interface BodyStore {
  /** Resolves once the body is stored durably, and any process can read it. */
  put(name: string, body: Buffer, signal: AbortSignal): Promise<void>;
  /** Resolves to the body's bytes, or to `undefined` if the store works and has no such body. Otherwise it rejects. */
  get(name: string, signal: AbortSignal): Promise<AsyncIterable<Uint8Array> | Iterable<Uint8Array> | undefined>;
}

/** Keeps large bodies out of the broker. */
export interface LargeBodyOptions {
  /** Where the bodies go. Senders and consumers need the same store. */
  readonly store: BodyStore;
  /** A body with more bytes than this is stored. Default: 1 MiB. */
  readonly above?: number;
  /** How long storing or fetching one body may take. Default: `1m`. */
  readonly timeout?: Duration;
}

export const KEY_ID = /^[\w.-]{1,40}$/;

/** Nothing if it is no key. */
export function keyBytesOf(key: unknown): Uint8Array | undefined {
  const bytes = typeof key === 'string' && /^[\w+/-]{43}=?$/.test(key.trim()) ? Buffer.from(key, 'base64') : key;
  return ArrayBuffer.isView(bytes) && bytes.byteLength === 32 ? (bytes as Uint8Array) : undefined;
}

export const EXPECTED_KEY = 'Expected 32 bytes, or their base64. "openssl rand -base64 32" makes one.';

export const encryptionSchema = is.object<EncryptionOptions>(
  {
    // A key may be written here by mistake.
    current: is.secret,
    keys: is.either(
      is.map(
        is.either(
          is.secret,
          is.code('32 bytes', (value) => ArrayBuffer.isView(value)),
        ),
      ),
      is.function,
    ),
  },
  {
    required: ['keys'],
    rule({ current, keys }, place) {
      const ids = typeof keys === 'function' ? [] : Object.keys(keys);
      if ([...ids, current ?? 'none'].some((id) => !KEY_ID.test(id)))
        return place.report(
          'the id of a key is not valid. Expected up to 40 letters, digits, dots, hyphens and underscores.',
        );
      if (typeof keys === 'function') return;
      for (const id of ids)
        if (!keyBytesOf(keys[id])) place.at('keys').at(id).report(`this is not a key. ${EXPECTED_KEY}`);
      if (current !== undefined && !ids.includes(current))
        place
          .at('current')
          .report(`keys has no ${quote(current)}. Add that key, or name one of ${ids.map(quote).join(', ')}.`);
    },
  },
);

export const largeBodiesSchema = is.object<LargeBodyOptions>({
  store: is.code(
    'a BodyStore, such as directoryStore(path) from leveret/body-stores',
    (value) => isRecord(value) && typeof value.put === 'function' && typeof value.get === 'function',
  ),
  above: is.integer(0),
  timeout: is.duration(1),
});
