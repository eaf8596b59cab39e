// Finding again the parked messages that a person was shown, and has chosen.
import { UsageError } from '../usage-error.js';
import { READ_BATCH } from './browse.js';
import type { DeadLetters, Parked, Selection, SweepOptions } from './dead-letters.js';
import { patternOf } from './error-tally.js';
import { addToChecksum, fingerprintOf } from './fingerprint.js';

export type OpenParked = (selection?: Pick<Selection, 'search' | 'pick' | 'force'>) => Promise<DeadLetters>;

/** For more messages than a request can name: the oldest `count` that match. */
export interface Matching {
  readonly search?: string;
  /** That of their error. */
  readonly pattern?: string;
  readonly count: number;
  /** That of the messages that were counted. */
  readonly checksum: number;
}

/** Fingerprints, or a filter. A fingerprint that is given twice stands for two identical messages. */
export type Choice = readonly string[] | Matching;

/** What `DeadLetters` selects. `limit` is how many are meant. */
export function selectionOf(choice: Choice): { search?: string; pick: (message: Parked) => boolean; limit: number } {
  if ('count' in choice) {
    const { search, pattern, count } = choice;
    return {
      search,
      limit: count,
      pick: ({ failure }) => pattern === undefined || patternOf(failure.error) === pattern,
    };
  }
  const left = new Map<string, number>();
  for (const ref of choice) left.set(ref, (left.get(ref) ?? 0) + 1);
  const pick = (message: Parked) => {
    const ref = fingerprintOf(message);
    return !!left.get(ref) && !!left.set(ref, left.get(ref)! - 1);
  };
  return { pick, limit: choice.length };
}

/** Reads the fingerprints of the matching messages. Rejects unless those are the very messages that were counted. */
export async function confirmMatches(letters: DeadLetters, { count, checksum }: Matching, options: SweepOptions) {
  const refs: string[] = [];
  const note = (message: Parked) => (refs.push(fingerprintOf(message)), 'keep' as const);
  const { problem } = await letters.sweep(note, { ...options, limit: count, maxBatch: READ_BATCH });
  if (problem) throw new Error(problem);
  options.signal.throwIfAborted();
  if (refs.length === count && refs.reduce(addToChecksum, 0) === checksum) return refs;
  throw new UsageError(
    'The queue has changed since it was read, so nothing was deleted. Check the new list, and try again.',
  );
}
