// The encrypted form of some bytes: the length of the key's id in one byte, the id, a nonce, the ciphertext and the tag.
// Users' queues and tables hold it, so it can never change.
import { createCipheriv, createDecipheriv, randomFillSync } from 'node:crypto';
import { ConversionError } from '../support/errors';
import { andThen, type MaybePromise } from '../support/maybe-async';
import { KEY_ID } from './body-options';
import { inChunks } from './chunks';
import type { Key } from './key-ring';

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

/** Filling this once costs about as much as filling one nonce. */
const nonces = Buffer.alloc(256 * NONCE_BYTES);
let usedNonces = nonces.length;

/** `facts` are authenticated with the key's id, and are not stored. */
export function encrypt(plain: Buffer, key: Key, facts: readonly string[]): MaybePromise<Buffer> {
  const start = 1 + key.id.length + NONCE_BYTES;
  const sealed = Buffer.allocUnsafe(start + plain.length + TAG_BYTES);
  sealed[0] = key.id.length;
  sealed.write(key.id, 1, 'latin1');
  if (usedNonces === nonces.length) {
    randomFillSync(nonces);
    usedNonces = 0;
  }
  nonces.copy(sealed, start - NONCE_BYTES, usedNonces, (usedNonces += NONCE_BYTES));
  const cipher = createCipheriv(CIPHER, key.secret, sealed.subarray(start - NONCE_BYTES, start));
  cipher.setAAD(additionalData(key, facts));
  return andThen(
    inChunks(plain, (chunk, offset) => void cipher.update(chunk).copy(sealed, start + offset)),
    () => {
      cipher.final();
      cipher.getAuthTag().copy(sealed, start + plain.length);
      return sealed;
    },
  );
}

export function keyIdOf(sealed: Buffer): string {
  const id = sealed.toString('latin1', 1, 1 + (sealed[0] ?? 0));
  if (KEY_ID.test(id) && sealed.length >= 1 + id.length + NONCE_BYTES + TAG_BYTES) return id;
  throw new ConversionError('The body is labelled as encrypted, but is cut short or has another form.');
}

/** With `mayOverwrite`, the result takes the place of the ciphertext, which halves the memory for a large body. */
export function decrypt(
  sealed: Buffer,
  key: Key,
  facts: readonly string[],
  mayOverwrite = false,
): MaybePromise<Buffer> {
  const start = 1 + key.id.length + NONCE_BYTES;
  const ciphertext = sealed.subarray(start, -TAG_BYTES);
  const plain = mayOverwrite ? ciphertext : Buffer.allocUnsafe(ciphertext.length);
  const decipher = createDecipheriv(CIPHER, key.secret, sealed.subarray(start - NONCE_BYTES, start), {
    authTagLength: TAG_BYTES,
  });
  decipher.setAAD(additionalData(key, facts)).setAuthTag(sealed.subarray(-TAG_BYTES));
  return andThen(
    inChunks(ciphertext, (chunk, offset) => void decipher.update(chunk).copy(plain, offset)),
    () => {
      try {
        decipher.final();
        return plain;
      } catch {
        throw new ConversionError(
          `The body fails authentication. It, its type id or its content type has been changed, or the sender has another key under the id "${key.id}".`,
        );
      }
    },
  );
}

/** Each text in UTF-8, after its length in four bytes. */
function additionalData({ id }: Key, facts: readonly string[]): Buffer {
  const data = Buffer.allocUnsafe(facts.reduce((sum, text) => sum + 4 + Buffer.byteLength(text), 4 + id.length));
  let at = 0;
  for (const text of [id, ...facts]) {
    const length = data.write(text, at + 4);
    at = data.writeUInt32BE(length, at) + length;
  }
  return data;
}
