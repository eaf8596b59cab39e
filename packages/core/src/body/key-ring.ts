import { createSecretKey, type KeyObject } from 'node:crypto';
import { formatDuration, SECOND } from '../support/duration';
import { ConfigError, RabbitError } from '../support/errors';
import type { MaybePromise } from '../support/maybe-async';
import { messageOf, quote } from '../support/text';
import { settled } from '../support/waiting';
import { type EncryptionOptions, EXPECTED_KEY, keyBytesOf } from './body-options';

/** The code of the error for a key id that this application does not have. */
export const KEY_UNKNOWN = 'KEY_UNKNOWN';
/** The code of the error for a key or a body that cannot be fetched for now. */
export const BODY_UNAVAILABLE = 'BODY_UNAVAILABLE';

const TIMEOUT = 10 * SECOND;

export interface Key {
  readonly id: string;
  /** It does not show its bytes when it is logged. */
  readonly secret: KeyObject;
}

/** An application's keys. */
export class KeyRing {
  readonly #options: EncryptionOptions | undefined;
  readonly #keys = new Map<string, MaybePromise<Key>>();

  constructor(options: EncryptionOptions | undefined) {
    this.#options = options;
  }

  current(): MaybePromise<Key> {
    const id = this.#options?.current;
    if (id !== undefined) return this.get(id);
    throw new ConfigError(
      'The message is to be encrypted, but there is no key for that. Set the option encryption.current.',
    );
  }

  /** It is immediate, unless a function has yet to fetch the key. */
  get(id: string): MaybePromise<Key> {
    const known = this.#keys.get(id);
    if (known) return known;
    const { keys = {} } = this.#options ?? {};
    if (typeof keys !== 'function') return this.#keep(id, Object.hasOwn(keys, id) ? keys[id] : undefined);
    const fetching = this.#fetch(id, keys);
    this.#keys.set(id, fetching);
    fetching.catch(() => this.#keys.delete(id));
    return fetching;
  }

  async #fetch(id: string, fetch: (id: string) => unknown): Promise<Key> {
    const given = (async () => fetch(id))();
    const unavailable = (why: string, cause?: unknown) =>
      new RabbitError(BODY_UNAVAILABLE, `The key ${quote(id)} cannot be fetched: ${why}`, { cause });
    if (!(await settled(given, { timeout: TIMEOUT })))
      throw unavailable(`encryption.keys did not answer within ${formatDuration(TIMEOUT)}.`);
    const key = await given.catch((cause: unknown) => Promise.reject(unavailable(messageOf(cause), cause)));
    if (key !== undefined && key !== null && !keyBytesOf(key))
      throw unavailable(`encryption.keys gave something else. ${EXPECTED_KEY}`);
    return this.#keep(id, key);
  }

  #keep(id: string, given: unknown): Key {
    const bytes = keyBytesOf(given);
    if (!bytes)
      throw new RabbitError(
        KEY_UNKNOWN,
        `The key ${quote(id)} is not known here. Add it to the option encryption.keys.`,
      );
    const key = { id, secret: createSecretKey(bytes) };
    this.#keys.set(id, key);
    return key;
  }
}
