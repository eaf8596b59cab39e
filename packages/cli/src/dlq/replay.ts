import { quote } from '#internal';
import { count, replayParked } from '#operations';
import { print, printJson } from '../terminal.js';
import { type DlqOptions, watched, withDeadLetters } from './dead-letters.js';

export function replay(queue: string, options: DlqOptions & { dryRun?: boolean }): Promise<number> {
  const { dryRun = false, limit } = options;
  return withDeadLetters(queue, options, async (letters) => {
    const swept = await watched((watch) => replayParked(letters, { ...watch, limit, dryRun }));
    const { report, remarks, removed } = swept;
    const what = dryRun ? `Would replay ${count(report.matched, 'message')}` : `Replayed ${count(removed, 'message')}`;
    if (options.json) printJson({ ...report, dryRun, replayed: removed });
    else print([`${what} from ${quote(report.from)} to ${quote(queue)}.`, ...remarks]);
    return swept;
  });
}
