import type { SetUp } from '../set-up.js';
import { READ_BATCH } from './browse.js';
import type { DeadLetters, Parked } from './dead-letters.js';
import { fingerprintOf } from './fingerprint.js';

/**
 * Counts parked messages by the key that a plugin's listener finds in them, such as that of a saga instance. It reads
 * until it has `limit` keys. `ref` is the fingerprint of a key's oldest message.
 */
export async function countByKey(
  letters: DeadLetters,
  listener: SetUp['listeners'][number],
  { limit, signal }: { limit: number; signal: AbortSignal },
) {
  const keys = new Map<string, { count: number; ref: string }>();
  const note = async (message: Parked) => {
    // A message may have been parked because it has no key.
    const key = await listener
      .read(message.asReplayedTo(letters.selection.queue))
      .then((read) => read.key())
      .catch(() => undefined);
    if (typeof key === 'string' && (keys.has(key) || keys.size < limit))
      keys.set(key, { count: (keys.get(key)?.count ?? 0) + 1, ref: keys.get(key)?.ref ?? fingerprintOf(message) });
    return 'keep' as const;
  };
  const { problem } = await letters.sweep(note, { signal, hasEnough: () => keys.size >= limit, maxBatch: READ_BATCH });
  if (problem) throw new Error(problem);
  return keys;
}
