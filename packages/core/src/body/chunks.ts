import { setImmediate as nextTurn } from 'node:timers/promises';
import type { MaybePromise } from '../support/maybe-async';

/** Encrypting or hashing this much takes about a millisecond. */
export const CHUNK_BYTES = 1024 * 1024;

/** Passes the bytes to `use` piece by piece, and lets the event loop run in between. One piece is passed immediately. */
export function inChunks(bytes: Buffer, use: (chunk: Buffer, offset: number) => void): MaybePromise<void> {
  if (bytes.length <= CHUNK_BYTES) return use(bytes, 0);
  return (async () => {
    for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
      if (offset > 0) await nextTurn();
      use(bytes.subarray(offset, offset + CHUNK_BYTES), offset);
    }
  })();
}
