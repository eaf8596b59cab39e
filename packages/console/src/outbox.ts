// Reading an application's outbox.
import { messageOf } from '#internal';
import { bodyTextOf, masked } from '#operations';
import type { Message } from 'leveret';
import type { ConsoleOutbox } from './console-outbox.js';
import { HttpError } from './request.js';
import type { Subject } from './subject.js';

const ROWS = 100;
const [PREVIEW_BYTES, PAYLOAD_BYTES] = [300, 16 * 1024 * 1024];

export function needOutbox({ outbox }: Subject): ConsoleOutbox {
  if (outbox) return outbox;
  throw new HttpError(404, 'This console has no outbox. Pass the outbox option to createConsole().');
}

export async function outboxRows(subject: Subject) {
  const outbox = needOutbox(subject);
  const limit = ROWS + 1;
  // The table of schedules may be missing, while all else works.
  const [stats, failed, retrying, [schedules]] = await Promise.all([
    outbox.stats(),
    outbox.failed({ limit }),
    outbox.retrying({ limit: ROWS }),
    Promise.allSettled([outbox.scheduled({ limit })]),
  ]);
  const described = async ({ message, ...row }: (typeof failed)[number]) => ({
    ...row,
    error: masked(row.error),
    ...(await previewOf(message, subject)),
  });
  const waiting = schedules.status === 'fulfilled' ? schedules.value : [];
  return {
    stats,
    failed: await Promise.all(failed.slice(0, ROWS).map(described)),
    retrying: await Promise.all(retrying.map(described)),
    hasMoreFailed: failed.length > ROWS,
    schedules: await Promise.all(
      waiting.slice(0, ROWS).map(async ({ message, ...row }) => ({ ...row, ...(await previewOf(message, subject)) })),
    ),
    hasMoreSchedules: waiting.length > ROWS,
    schedulesProblem: schedules.status === 'rejected' ? masked(messageOf(schedules.reason)) : null,
  };
}

/** The whole body of a listed row, or of the schedule with this name. Null if it is gone, or cannot be read. */
export async function payloadOf(subject: Subject, id: number | string) {
  const outbox = needOutbox(subject);
  const rowsFrom = async (page: { after: number; limit: number }) => [
    ...(await outbox.failed(page)),
    ...(await outbox.retrying(page)),
  ];
  const row =
    typeof id === 'string'
      ? (await outbox.scheduled({ limit: ROWS })).find(({ name }) => name === id)
      : (await rowsFrom({ after: id - 1, limit: 1 })).find((each) => each.id === id);
  if (!row?.message) return null;
  return bodyTextOf(row.message, { bodies: subject.bodies, maxBytes: PAYLOAD_BYTES, fetches: true });
}

async function previewOf(message: Message | null, { bodies }: Subject) {
  if (!message) return { messageId: null, preview: null };
  const { messageId = null } = message.properties;
  const body = await bodyTextOf(message, { bodies, maxBytes: PREVIEW_BYTES });
  return { messageId, preview: body.kind !== 'binary' ? body.text : null };
}
