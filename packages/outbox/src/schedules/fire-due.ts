import { clip, messageOf } from '#internal';
import { randomUUID } from 'node:crypto';
import { fromText, fromTextOrAsItIs, readDetails, toText, writeDetails } from '../encoding.js';
import type { Row } from '../sql/row.js';
import type { StoredMessage } from '../sql/statements.js';
import type { Work } from '../sql/work.js';
import type { Store } from '../stores/store.js';
import { nextFiring } from './cron.js';

/** Holds the schedule's name. By it, a tracer tells a firing from a message that was just written. */
const SCHEDULE_HEADER = 'x-leveret-schedule';
/** Another relay may be able to read it: one that knows a newer time zone, say. */
const RETRY_INTERVAL = 60_000;
const MAX_ERROR_BYTES = 2000;

export interface Round {
  /** How many due schedules it has come across. */
  readonly seen: number;
  /** How many of them are no longer due. */
  readonly done: number;
  /** Those that it could not read, unless that was known. */
  readonly unreadable: readonly { readonly name: string; readonly error: unknown }[];
}

/** Moves a batch of due schedules into the outbox. It is to be done in one transaction, so that each fires once. */
export function* fireDue({ schedules, sql }: Store, limit: number, skip: number): Work<Round> {
  const { seen, rows } = yield* schedules.lockDue(limit, skip);
  const messages: StoredMessage[] = [];
  const byNextFiring = new Map<number | undefined, Row[]>();
  const unreadable: Round['unreadable'][number][] = [];
  for (const row of rows) {
    const firing = read(row);
    if ('error' in firing) {
      yield* schedules.postpone(row, RETRY_INTERVAL, toText(clip(messageOf(firing.error), MAX_ERROR_BYTES)));
      if (row.isNull('error')) unreadable.push({ name: fromTextOrAsItIs(row.text('label')), error: firing.error });
      continue;
    }
    messages.push(firing.message);
    if (!byNextFiring.has(firing.next)) byNextFiring.set(firing.next, []);
    byNextFiring.get(firing.next)!.push(row);
  }
  yield* sql.insert(messages);
  for (const [next, fired] of byNextFiring)
    yield* next === undefined ? schedules.remove(fired) : schedules.moveTo(next, fired);
  return { seen, done: rows.length, unreadable };
}

function read(row: Row): { message: StoredMessage; next: number | undefined } | { error: unknown } {
  try {
    const [cron, zone, orderingKey] = ['cron', 'zone', 'ordering'].map((name) => fromText(row.textOrNull(name)));
    // From now, so that the firings which were missed become this one.
    const next = cron === null ? undefined : nextFiring(cron!, zone ?? 'UTC', row.integer('now'));
    const messageId = next === undefined ? fromText(row.text('message')) : randomUUID();
    const details = readDetails(row.text('properties'));
    const headers = { ...details.properties.headers, [SCHEDULE_HEADER]: fromText(row.text('label')) };
    const message = {
      messageId: toText(messageId),
      exchange: toText(fromText(row.text('exchange'))),
      routingKey: toText(fromText(row.text('routing'))),
      orderingKey: orderingKey ? toText(orderingKey) : null,
      properties: writeDetails({ ...details, properties: { ...details.properties, messageId, headers } }),
      body: row.bytes('body'),
    };
    return { message, next };
  } catch (error) {
    return { error };
  }
}
