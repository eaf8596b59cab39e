import { isUtf8 } from 'node:buffer';
import { clip, fromWire, quote } from '#internal';
import { count, print, printJson, table } from '../terminal.js';
import { DeadLetters, type DlqOptions } from './dead-letters.js';
import type { ParkedMessage } from './parked-message.js';

const MAX_ERRORS = 1000;
const ERRORS_SHOWN = 20;
const LINE_BYTES = 300;
const BODY_BYTES = 64 * 1024;

export async function list(queue: string, options: DlqOptions & { limit: number; scan: number }): Promise<number> {
  await using letters = await DeadLetters.open(queue, options);
  const counts = new Map<string, number>();
  const messages: ReturnType<typeof describe>[] = [];
  const note = (message: ParkedMessage) => {
    const own = clip(message.error, LINE_BYTES);
    // Errors that each hold an id would have no end.
    const error = counts.has(own) || counts.size < MAX_ERRORS ? own : 'other errors';
    counts.set(error, (counts.get(error) ?? 0) + 1);
    if (messages.length < options.limit) messages.push(describe(message));
    return 'keep' as const;
  };
  const { report, remarks, code } = await letters.sweep(note, { scan: options.scan });
  const errors = [...counts].map(([error, count]) => ({ error, count })).sort((a, b) => b.count - a.count);
  if (options.json) {
    printJson({ ...report, errors, messages });
    return code;
  }
  const rows = errors.slice(0, ERRORS_SHOWN).map((each) => [each.count, each.error]);
  print([
    `${count(report.matched, 'message')} of ${quote(queue)} in ${quote(report.from)}.`,
    ...(report.read < report.inQueue
      ? [`Only ${report.read} of ${report.inQueue} were read. --scan sets how many.`]
      : []),
    ...remarks,
    ...(rows.length > 0 ? ['', ...table(['count', 'error'], rows)] : []),
    ...(errors.length > rows.length
      ? [`And ${count(errors.length - rows.length, 'more error')}, which --json shows.`]
      : []),
    ...messages.flatMap((each) => [
      '',
      `${each.messageId ?? 'No id'}, sent to ${quote(each.exchange)} with the key ${quote(each.routingKey)}`,
      `  failed: ${each.failedAt ?? 'at an unknown time'}${each.attempts ? `, at attempt ${each.attempts}` : ''}`,
      `  error:  ${clip(each.error, LINE_BYTES)}`,
      `  body:   ${each.encoding === 'utf8' ? clip(each.body, LINE_BYTES) : count(each.bytes, 'byte')}`,
    ]),
    ...(report.matched > messages.length
      ? ['', `And ${report.matched - messages.length} more. --limit sets how many are shown.`]
      : []),
  ]);
  return code;
}

function describe({ wire: { content, properties }, exchange, routingKey, error, failedAt, attempts }: ParkedMessage) {
  const encoding = isUtf8(content) ? 'utf8' : 'base64';
  const { headers, messageId = null, ...rest } = fromWire(content, properties, properties.headers).properties;
  const body = content.toString(encoding, 0, BODY_BYTES);
  const facts = { messageId, exchange, routingKey, error, failedAt: failedAt ?? null, attempts: attempts ?? null };
  return {
    ...facts,
    properties: rest,
    headers,
    bytes: content.length,
    encoding,
    body,
    truncated: content.length > BODY_BYTES,
  };
}
