import { messageOf, type ParkedMessage, quote, settled } from '#internal';
import type { SetUp } from '../set-up.js';
import { homeOf } from '../streams/readers.js';
import type { DeadLetters, SweepOptions } from './dead-letters.js';
import { ErrorTally } from './error-tally.js';

const TIMEOUT = 30_000;

/** Counts the parked messages that the application would now decode and validate. It runs no handler, and removes none. */
export async function checkParked(letters: DeadLetters, setUp: SetUp, options: SweepOptions) {
  const { queue } = letters.selection;
  const listeners = setUp.listeners.filter(({ plans }) => plans.some((plan) => homeOf(plan) === queue));
  if (listeners.length === 0) throw new Error(`No listener of the application reads the queue ${quote(queue)}.`);
  const tally = new ErrorTally();
  const counts = { valid: 0, invalid: 0 };
  const judge = async (message: ParkedMessage) => {
    try {
      // After a replay, any of them might get it.
      for (const listener of listeners) await inTime(listener.read(message.asReplayedTo(queue)));
      counts.valid++;
    } catch (error) {
      counts.invalid++;
      tally.add(messageOf(error));
    }
    return 'keep' as const;
  };
  return { ...(await letters.sweep(judge, options)), ...counts, errors: tally.errors };
}

async function inTime(validation: Promise<unknown>): Promise<unknown> {
  if (await settled(validation, { timeout: TIMEOUT })) return validation;
  throw new Error('Its validation has not ended within half a minute.');
}
