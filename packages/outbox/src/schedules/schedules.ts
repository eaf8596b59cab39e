import { checkArguments, is, messageOf, quote, toMillis } from '#internal';
import { ConfigError, type Duration } from 'leveret';
import { randomUUID } from 'node:crypto';
import { types } from 'node:util';
import { fromText, fromTextOrAsItIs, readDetails, readRow, toText } from '../encoding.js';
import { type OutboxMessage, outboxMessageSchema } from '../prepare.js';
import type { Row } from '../sql/row.js';
import type { Work } from '../sql/work.js';
import type { Store } from '../stores/store.js';
import { nextFiring } from './cron.js';
import type { ScheduledMessage, SchedulePage, ScheduleTime } from './schedule-types.js';

interface AnyTime {
  readonly after?: Duration;
  readonly at?: Date;
  readonly cron?: string;
  readonly timeZone?: string;
}

const nameSchema = { ...is.shortText, empty: false };
const isDate = (value: unknown) => types.isDate(value) && !Number.isNaN(value.getTime());
const timeSchema = is.object<AnyTime>({
  after: is.duration(0, '36600d'),
  at: is.code('a valid Date', isDate),
  cron: nameSchema,
  timeZone: nameSchema,
});
const pageSchema = is.object<SchedulePage>({
  limit: is.integer(1, 10_000),
  after: is.code('a schedule from the previous page', (value) => {
    const { name, dueAt } = (value ?? {}) as Partial<ScheduledMessage>;
    return typeof name === 'string' && isDate(dueAt);
  }),
});
const namedSchema = is.object<{ name: string }>({ name: nameSchema }, { required: ['name'] });

export function schedule(
  store: Store,
  transaction: unknown,
  name: string,
  message: OutboxMessage,
  time: ScheduleTime,
): void | Promise<void> {
  const call = 'outbox.schedule()';
  checkArguments(call, [namedSchema, { name }], [outboxMessageSchema, message], [timeSchema, time]);
  const refuse = (problem: string) => new ConfigError(`${call} of ${quote(name)}: ${problem}`);
  const { after, at, cron: given, timeZone }: AnyTime = time;
  if ([after, at, given].filter((each) => each !== undefined).length !== 1)
    throw refuse('set exactly one of after, at and cron.');
  if (timeZone !== undefined && given === undefined) throw refuse('timeZone applies only to cron.');
  const details = readDetails(message.row.properties);
  const virtualHost = details.virtualHost && decodeURIComponent(details.virtualHost);
  if (details.delay)
    throw refuse('its message has a delay, which cannot be cancelled. Add that time to the schedule instead.');

  const cron = given?.trim().replaceAll(/\s+/g, ' ') ?? null;
  const zone = cron === null ? null : (timeZone ?? 'UTC');
  const fixed = at?.getTime();
  const dueAfter = (now: number) => {
    if (cron === null) return now + Math.ceil(toMillis(after!));
    try {
      return nextFiring(cron, zone!, now);
    } catch (error) {
      throw refuse(messageOf(error));
    }
  };
  // An inbox would treat two messages with the same id as duplicates.
  const { isUsed } = message;
  const row = message.use();
  const messageId = isUsed ? randomUUID() : row.messageId;
  const { schedules } = store;
  return store.within(call, transaction, function* () {
    yield* schedules.expectTable(call);
    const dueAt = fixed ?? dueAfter(yield* schedules.now());
    yield* schedules.upsert({ ...row, messageId, name: toText(name), dueAt, cron, timeZone: zone }, virtualHost);
    yield* expectOwn(store, call, name, virtualHost);
  });
}

export function cancel(
  store: Store,
  transaction: unknown,
  name: string,
  virtualHost: string | undefined,
): boolean | Promise<boolean> {
  const call = 'outbox.cancel()';
  checkArguments(call, [namedSchema, { name }]);
  return store.within(call, transaction, function* () {
    yield* store.schedules.expectTable(call);
    if (yield* store.schedules.cancel(toText(name), virtualHost)) return true;
    yield* expectOwn(store, call, name, virtualHost);
    return false;
  });
}

/** It follows the write, since only then has a concurrent transaction that takes the same name ended. */
function* expectOwn(store: Store, call: string, name: string, virtualHost: string | undefined): Work<void> {
  const owner = yield* store.schedules.otherOwner(toText(name), virtualHost);
  if (owner === undefined) return;
  throw new ConfigError(
    `${call} of ${quote(name)}: that schedule belongs to the virtual host ${quote(owner)}, which shares the table ` +
      `${store.tables.schedule}. Use another name, or give each application's store its own prefix. If this application ` +
      'has moved from there, update the virtual host in its rows.',
  );
}

export async function scheduled(store: Store, page: SchedulePage): Promise<ScheduledMessage[]> {
  const call = 'outbox.scheduled()';
  checkArguments(call, [pageSchema, page]);
  const { limit = 100, after } = page;
  const rows = await store.run(function* () {
    yield* store.schedules.expectTable(call);
    return yield* store.schedules.page(limit, after && { name: toText(after.name), dueAt: after.dueAt.getTime() });
  });
  return rows.map(toScheduledMessage);
}

export async function findSchedule(store: Store, name: string): Promise<ScheduledMessage | undefined> {
  const call = 'outbox.findSchedule()';
  checkArguments(call, [namedSchema, { name }]);
  const [row] = await store.run(function* () {
    yield* store.schedules.expectTable(call);
    return yield* store.schedules.find(toText(name));
  });
  return row && toScheduledMessage(row);
}

function toScheduledMessage(row: Row): ScheduledMessage {
  const text = (name: string) => fromTextOrAsItIs(row.textOrNull(name));
  const known = {
    name: text('label')!,
    dueAt: new Date(row.integer('due')),
    cron: text('cron'),
    timeZone: text('zone'),
    exchange: text('exchange')!,
    routingKey: text('routing')!,
    orderingKey: text('ordering'),
  };
  try {
    const { message } = readRow(row);
    message.properties.messageId = fromText(row.text('message'));
    return { ...known, message, error: text('error') };
  } catch (error) {
    return { ...known, message: null, error: `Its message cannot be read: ${messageOf(error)}` };
  }
}
