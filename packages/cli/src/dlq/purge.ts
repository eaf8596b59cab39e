import { quote } from '#internal';
import { confirm, count, print, printJson } from '../terminal.js';
import { DeadLetters, type DlqOptions } from './dead-letters.js';

/** Message by message, since the broker's purge would take other queues' too, and those parked since the question. */
export async function purge(queue: string, options: DlqOptions & { yes?: boolean }): Promise<number> {
  await using letters = await DeadLetters.open(queue, options);
  const { from, total, link, broker } = letters;
  const most = Math.min(total, options.limit ?? Infinity);
  const question =
    `Delete up to ${count(most, 'message')} of ${quote(queue)} from ${quote(from)}, in the virtual host ` +
    `${quote(broker.virtualHost)} on ${link.address}, for good?`;
  if (most > 0 && !options.yes && !(await confirm(question)))
    throw new Error('Nothing was deleted. Answer y, or give --yes.');
  const { report, remarks, removed, code } = await letters.sweep(() => 'remove', { limit: options.limit });
  if (options.json) printJson({ ...report, purged: removed });
  else print([`Deleted ${count(removed, 'message')} from ${quote(from)}.`, ...remarks]);
  return code;
}
