import { write } from '../api.js';
import { count, visible } from '../format.js';
import type { Question } from '../parts/action.js';

/** The delayed messages that matched no binding. It is read like a parking queue. */
export const UNMATCHED = 'leveret.delay.unmatched';

/** Exactly which messages a write is for. */
export interface Picked {
  readonly queue: string;
  readonly refs: readonly string[];
  readonly scan: number;
}

export function askToReplay(picked: Picked, body?: string): Question {
  const { length } = picked.refs;
  const what = body === undefined ? count(length, 'message') : 'the edited message';
  return {
    title: `Replay ${what}?`,
    explanation: (
      <>
        {length === 1 ? 'It goes' : 'They go'}{' '}
        {picked.queue === UNMATCHED ? (
          'to the original exchange again.'
        ) : (
          <>
            back to <b>{visible(picked.queue)}</b> and no other queue, with the attempt count reset.
          </>
        )}{' '}
        {body !== undefined && 'It gets a new id, and a header that records the original. '}
        Each parked message is removed only after the broker confirms its copy.
      </>
    ),
    verb: `Replay ${what}`,
    past: 'Replayed',
    run: (force) => write('replay', { ...picked, body, force }),
  };
}

export function askToDelete(picked: Picked): Question {
  const what = count(picked.refs.length, 'message');
  return {
    title: `Delete ${what}?`,
    explanation: (
      <>
        This removes {what} from the parking queue of <b>{visible(picked.queue)}</b>. It cannot be undone.
      </>
    ),
    verb: `Delete ${what}`,
    past: 'Deleted',
    isDangerous: true,
    run: () => write('delete', picked),
  };
}
