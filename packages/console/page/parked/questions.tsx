import type { ParkedWrite } from '../../dist/writes.js';
import { newId, write, type WriteResult } from '../api.js';
import { call } from '../call.js';
import { count, visible } from '../format.js';
import type { Question } from '../parts/action.js';

/** The delayed messages that matched no binding. It is read like a parking queue. */
export const UNMATCHED = 'leveret.delay.unmatched';

/** Exactly which messages a write is for. */
export type Picked = Pick<ParkedWrite, 'queue' | 'refs' | 'matching'>;

/** More would make a request that some servers refuse. */
const MAX_REFS = 2000;

/** By their fingerprints if all are listed, and otherwise by the filter that has found them. */
export function pickAll(
  queue: string,
  listed: readonly { ref: string }[],
  matching: NonNullable<Picked['matching']>,
): Picked {
  const isListed = listed.length === matching.count && listed.length <= MAX_REFS;
  return isListed ? { queue, refs: listed.map(({ ref }) => ref) } : { queue, matching };
}

const countOf = ({ refs, matching }: Picked) => refs?.length ?? matching!.count;

export function askToReplay(picked: Picked, body?: string): Question {
  const length = countOf(picked);
  const replayId = newId();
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
            back to <b>{visible(picked.queue.replace(/\.ignored$/, ''))}</b> and no other queue, with the attempt count
            reset.
          </>
        )}{' '}
        {body !== undefined && 'It gets a new id, and a header that records the original. '}
        Each parked message is removed only after the broker confirms its copy.
      </>
    ),
    verb: `Replay ${what}`,
    past: 'Replayed',
    count: length,
    replayId,
    ifCutOff:
      'Nothing is lost. The last messages may have been replayed and be still parked, and replaying those sends them twice.',
    run: ({ force, rate, ...watch }) => write('replay', { ...picked, body, force, rate, replayId }, watch),
  };
}

export function askToDelete(picked: Picked): Question {
  const what = count(countOf(picked), 'message');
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
    count: countOf(picked),
    ifCutOff: 'No other message is affected. Read again to see what is left.',
    run: (watch) => write('delete', picked, watch),
  };
}

export function askToDownload(queue: string, search: string, total: number): Question {
  const what = count(total, 'message');
  return {
    title: `Download ${what}?`,
    explanation: 'The file has a line of JSON for each, as from "leveret dlq export". The messages stay parked.',
    verb: `Download ${what}`,
    past: 'Downloaded',
    count: total,
    isReadOnly: true,
    async run(watch) {
      const lines: string[] = [];
      const onItem = (item: unknown) => lines.push(`${JSON.stringify(item)}\n`);
      const result = await call<WriteResult>(
        { read: 'download', queue, search, count: String(total) },
        { ...watch, onItem },
      );
      if (result.problem) throw new Error(`${result.problem} No file was saved.`);
      const href = URL.createObjectURL(new Blob(lines, { type: 'application/x-ndjson' }));
      Object.assign(document.createElement('a'), { href, download: `${queue}.jsonl` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      return result;
    },
  };
}
