import { quote } from '#internal';
import { count } from '#operations';
import { confirm, print, printJson } from '../terminal.js';
import { type DlqOptions, watched, withDeadLetters } from './dead-letters.js';

/** One by one, since the broker's purge would also delete other queues' messages, and those parked after the prompt. */
export function purge(queue: string, options: DlqOptions & { yes?: boolean }): Promise<number> {
  return withDeadLetters(queue, options, async (letters, reopen) => {
    const { from, total, session, surroundings } = letters;
    const most = Math.min(total, options.limit ?? Infinity);
    const question =
      `Permanently delete up to ${count(most, 'message')} of ${quote(queue)} from ${quote(from)}, in the virtual host ` +
      `${quote(surroundings.broker.virtualHost)} on ${session.address}?`;
    const asks = most > 0 && !options.yes;
    // A person may take long, and an application keeps the queue from expiring only while it is not locked.
    if (asks) await letters[Symbol.asyncDispose]();
    if (asks && !(await confirm(question))) throw new Error('Nothing was deleted. Answer y, or pass --yes.');
    const locked = asks ? await reopen() : letters;
    const plan = { limit: options.limit, scan: total, removes: true };
    const swept = await watched((watch) => locked.sweep(() => 'remove', { ...watch, ...plan }));
    const { report, remarks, removed } = swept;
    if (options.json) printJson({ ...report, purged: removed });
    else print([`Deleted ${count(removed, 'message')} from ${quote(from)}.`, ...remarks]);
    return swept;
  });
}
