import { READ_BATCH } from './browse.js';
import type { DeadLetters, Parked, SweepOptions, SweepResult } from './dead-letters.js';

/** Calls `write` with each whole message, and reads on only once it has resolved. It removes none. */
export function exportParked(
  letters: DeadLetters,
  write: (message: object) => Promise<void>,
  options: SweepOptions,
): Promise<SweepResult> {
  const writeOne = async (message: Parked) => {
    const { queue = letters.selection.queue, error, failedAt = null, attempts = null, exported } = message;
    await write({ queue, error, failedAt, attempts, ...exported });
    return 'keep' as const;
  };
  // One after the other, so that only one is held as text.
  let last = Promise.resolve('keep' as const);
  return letters.sweep((message) => (last = last.then(() => writeOne(message))), { maxBatch: READ_BATCH, ...options });
}
