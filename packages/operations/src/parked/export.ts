import type { DeadLetters, SweepOptions, SweepResult } from './dead-letters.js';

/** Calls `write` with each whole message, and reads on only once it has resolved. It removes none. */
export function exportParked(
  letters: DeadLetters,
  write: (message: object) => Promise<void>,
  options: SweepOptions,
): Promise<SweepResult> {
  return letters.sweep(
    async ({ queue = letters.selection.queue, error, failedAt = null, attempts = null, exported }) => {
      await write({ queue, error, failedAt, attempts, ...exported });
      return 'keep' as const;
    },
    options,
  );
}
