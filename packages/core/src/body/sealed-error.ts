// The error of a failed message may quote its payload, so an encrypted message's copy has it encrypted too.
import { andThen, type MaybePromise } from '../support/maybe-async';
import { decrypt, encrypt, keyIdOf } from './envelope';
import type { Key, KeyRing } from './key-ring';

/** In place of the error's message. */
export const ERROR_IS_ENCRYPTED =
  'The error is encrypted, as the message is. To read it, give the leveret command --app.';

/** One text, where a body has three, so neither can pass for the other. */
const FACTS = ['error'];

/** `texts` are the headers that it replaces, of a few kilobytes in all. */
export function sealError(texts: object, key: Key): string {
  return (encrypt(Buffer.from(JSON.stringify(texts)), key, FACTS) as Buffer).toString('base64');
}

export function openError(header: string, keys: KeyRing): MaybePromise<Record<string, unknown>> {
  const sealed = Buffer.from(header, 'base64');
  const plain = andThen(keys.get(keyIdOf(sealed)), (key) => decrypt(sealed, key, FACTS));
  return andThen(plain, (json) => JSON.parse(json.toString()) as Record<string, unknown>);
}
