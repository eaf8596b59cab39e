import { HelperQueues, quote } from '#internal';
import { count, parkedIn, replayParked, UsageError } from '#operations';
import { print, printJson } from '../terminal.js';
import { type DlqOptions, watched, withDeadLetters } from './dead-letters.js';

export function replay(
  queue: string,
  options: DlqOptions & { dryRun?: boolean; to?: string; rate?: number },
): Promise<number> {
  const { dryRun = false, limit, rate, to = queue, from = parkedIn(queue) } = options;
  if (options.to === from)
    throw new UsageError('--to names the queue that the messages are parked in. Pass a different queue.');
  return withDeadLetters(queue, options, async (letters) => {
    const swept = await watched((watch) => replayParked(letters, { ...watch, limit, dryRun, to, rate }));
    const { report, remarks, removed } = swept;
    const what = dryRun ? `Would replay ${count(report.matched, 'message')}` : `Replayed ${count(removed, 'message')}`;
    if (options.json) printJson({ ...report, to, dryRun, replayed: removed });
    else
      print([
        `${what} from ${quote(report.from)} to ${to === HelperQueues.unmatched ? 'their exchanges' : quote(to)}.`,
        ...remarks,
      ]);
    return swept;
  });
}
