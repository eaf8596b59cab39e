import type { SetUp } from '../set-up.js';
import { READ_BATCH } from './browse.js';
import type { DeadLetters, Parked } from './dead-letters.js';
import { fingerprintOf } from './fingerprint.js';

const [MAX_KEYS, REFS_PER_KEY] = [50, 20];

/**
 * Counts parked messages by the key that a plugin's listener finds in them, such as that of a saga instance. With `only`,
 * it counts those of that key. `refs` are the fingerprints of a key's oldest messages.
 */
export async function countByKey(
  letters: DeadLetters,
  listener: SetUp['listeners'][number],
  { only, signal }: { only: string | undefined; signal: AbortSignal },
) {
  const keys = new Map<string, { key: string; count: number; refs: string[] }>();
  let hasMore = false;
  const note = async (message: Parked) => {
    // A message may have been parked because it has no key.
    const key = await listener
      .read(message.asReplayedTo(letters.selection.queue))
      .then((read) => read.key())
      .catch(() => undefined);
    if (typeof key !== 'string' || key !== (only ?? key)) return 'keep' as const;
    if (!keys.has(key) && keys.size < MAX_KEYS) keys.set(key, { key, count: 0, refs: [] });
    const found = keys.get(key);
    if (!found) hasMore = true;
    else if (found.count++ < REFS_PER_KEY) found.refs.push(fingerprintOf(message));
    return 'keep' as const;
  };
  const { problem } = await letters.sweep(note, { signal, maxBatch: READ_BATCH });
  if (problem) throw new Error(problem);
  return { keys: [...keys.values()], hasMore };
}
