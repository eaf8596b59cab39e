import { quote } from '#internal';
import { count } from '#operations';
import { confirm, print, printJson } from '../terminal.js';
import { type DlqOptions, watched, withDeadLetters } from './dead-letters.js';

/** One by one, since the broker's purge would also delete other queues' messages, and those parked after the prompt. */
export function purge(queue: string, options: DlqOptions & { yes?: boolean }): Promise<number> {
  return withDeadLetters(queue, options, async (letters) => {
    const { from, total, session, surroundings } = letters;
    const most = Math.min(total, options.limit ?? Infinity);
    const question =
      `Permanently delete up to ${count(most, 'message')} of ${quote(queue)} from ${quote(from)}, in the virtual host ` +
      `${quote(surroundings.broker.virtualHost)} on ${session.address}?`;
    if (most > 0 && !options.yes && !(await confirm(question)))
      throw new Error('Nothing was deleted. Answer y, or pass --yes.');
    const swept = await watched((watch) => letters.sweep(() => 'remove', { ...watch, limit: options.limit }));
    const { report, remarks, removed } = swept;
    if (options.json) printJson({ ...report, purged: removed });
    else print([`Deleted ${count(removed, 'message')} from ${quote(from)}.`, ...remarks]);
    return swept;
  });
}
