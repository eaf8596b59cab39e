import { quote } from '#internal';
import { checkParked, count, UsageError } from '#operations';
import { print, printJson } from '../terminal.js';
import { type DlqOptions, errorTable, watched, withDeadLetters } from './dead-letters.js';

export function check(queue: string, options: DlqOptions): Promise<number> {
  if (options.app === undefined)
    throw new UsageError('This command checks the messages against an application. Pass --app.');
  return withDeadLetters(queue, options, async (letters) => {
    const { limit } = options;
    const checked = await watched((watch) => checkParked(letters, letters.surroundings.setUp!, { ...watch, limit }));
    const { report, remarks, valid, invalid, errors } = checked;
    if (options.json) printJson({ ...report, valid, invalid, errors });
    else {
      print([
        `${valid} of ${count(report.matched, 'message')} in ${quote(report.from)} would now decode and validate, and ` +
          `${invalid} would not. No handler was run.`,
        ...remarks,
        ...errorTable(errors),
      ]);
    }
    return invalid > 0 ? { ...checked, problem: 'invalid' } : checked;
  });
}
