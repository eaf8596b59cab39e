import { clip, quote } from '#internal';
import { count, listParked } from '#operations';
import { print, printJson } from '../terminal.js';
import { type DlqOptions, errorTable, withDeadLetters, watched } from './dead-letters.js';

const CAUSES_SHOWN = 8;
const LINE_BYTES = 300;

export function list(queue: string, options: DlqOptions & { limit: number; scan: number }): Promise<number> {
  return withDeadLetters(queue, options, async (letters) => {
    const listed = await watched((watch) => listParked(letters, options.limit, { ...watch, scan: options.scan }));
    const { report, errors, messages } = listed;
    if (options.json) printJson({ ...report, errors, messages });
    else printList(queue, listed);
    return listed;
  });
}

function printList(queue: string, { report, remarks, errors, messages }: Awaited<ReturnType<typeof listParked>>): void {
  print([
    `${count(report.matched, 'message')} of ${quote(queue)} in ${quote(report.from)}.`,
    ...(report.read < report.inQueue
      ? [`Only ${report.read} of ${report.inQueue} were read. --scan sets how many.`]
      : []),
    ...remarks,
    ...errorTable(errors),
    ...messages.flatMap((each) => [
      '',
      `${each.messageId ?? 'No id'}, sent to ${quote(each.exchange)} with the key ${quote(each.routingKey)}`,
      `  failed: ${each.failedAt ?? 'at an unknown time'}${each.attempts ? `, at attempt ${each.attempts}` : ''}`,
      `  error:  ${clip(each.error, LINE_BYTES)}`,
      ...each.causes.slice(0, CAUSES_SHOWN).map((cause) => `  cause:  ${clip(cause, LINE_BYTES)}`),
      `  body:   ${each.encoding === 'utf8' ? clip(each.body, LINE_BYTES) : (each.unreadable ?? count(each.bytes, 'byte'))}`,
    ]),
    ...(report.matched > messages.length
      ? ['', `And ${report.matched - messages.length} more. --limit sets how many are shown.`]
      : []),
  ]);
}
