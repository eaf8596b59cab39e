// What a million waiting schedules cost, against a thousand.
import type { SqlStore } from 'leveret/outbox';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, record } from '../results.js';
import {
  type AnyOutbox,
  confirms,
  type Database,
  type DatabaseName,
  DATABASES,
  payload,
  report,
  withOutbox,
} from './stage.js';

const [FEW, MANY] = [1000, 1_000_000];
const [COST_LIMIT, LATE_LIMIT] = [2, 1000];
const [CALLS, FIRINGS, IDLE_TIME] = [500, 15, 5000];

interface Side {
  readonly db: Database;
  readonly outbox: AnyOutbox;
  readonly store: SqlStore<unknown>;
}

export function benchScheduling(database: DatabaseName) {
  const withSide = (count: number, work: (side: Side) => Promise<void>) =>
    withOutbox(DATABASES[database], async (db, outbox, store) => {
      await fill({ db, outbox, store }, count);
      await work({ db, outbox, store });
    });
  return withSide(FEW, (few) => withSide(MANY, (many) => compare(database, few, many)));
}

async function compare(database: DatabaseName, few: Side, many: Side) {
  // In turns, so that a slow moment of the machine meets both.
  const times = [few, many].map(() => ({ scheduling: [] as number[], cancelling: [] as number[] }));
  for (let call = 0; call < CALLS; call++) {
    for (const [index, { db, outbox }] of [few, many].entries()) {
      const [name, message] = [`order ${call} ${randomUUID()}`, await outbox.prepare('', 'q', payload)];
      const after = 86_400_000 + Math.floor(Math.random() * MANY);
      times[index]!.scheduling.push(
        await timed(() => db.transaction((tx) => outbox.schedule(tx, name, message, { after }))),
      );
      times[index]!.cancelling.push(await timed(() => db.transaction((tx) => outbox.cancel(tx, name))));
    }
  }
  const cost = (what: string, [withFew, withMany]: number[]) =>
    record({
      work: `The time of ${what} on ${database}, with a million schedules`,
      against: 'the same with a thousand',
      ratios: [withMany! / withFew!],
      atMost: COST_LIMIT,
    });
  for (const what of ['scheduling', 'cancelling'] as const)
    cost(
      what,
      times.map((each) => median(each[what])),
    );
  cost("an idle relay's queries", [await idleCost(few), await idleCost(many)]);
  const most = Math.max(...(await lateness(many)));
  report(
    most <= LATE_LIMIT,
    `with a million schedules on ${database}, due to confirm: most ${most} ms (limit: ${LATE_LIMIT})`,
  );
}

/** A thousand real ones, and then copies of them, due at all sorts of times from tomorrow on. */
async function fill({ db, outbox }: Side, count: number) {
  const message = await outbox.prepare('', 'q', payload);
  await db.transaction(async (tx) => {
    for (let n = 0; n < FEW; n++) await outbox.schedule(tx, `order ${n}`, message, { after: 86_400_000 + n * 997 });
  });
  if (count === FEW) return;
  const same = 'message_id, exchange, routing_key, properties, body';
  const numbers = Array.from({ length: count / FEW - 1 }, (_, n) => `(${n + 1})`);
  await db.exec(`CREATE TABLE copies (n integer); INSERT INTO copies VALUES ${numbers.join(', ')};
    CREATE TABLE originals AS SELECT * FROM leveret_schedule;
    INSERT INTO leveret_schedule (name, due_at, ${same})
    SELECT concat(name, ' ', n), due_at + n, ${same} FROM originals CROSS JOIN copies ORDER BY 1`);
}

/** The time that the relay spends waiting for the database, which is where the number of schedules could show. */
async function idleCost({ outbox, store }: Side) {
  const relay = await outbox.startRelay();
  await sleep(1000);
  let spent = 0;
  const inner = store as unknown as Record<'run' | 'transact', (job: unknown) => Promise<unknown>>;
  for (const method of ['run', 'transact'] as const) {
    const original = inner[method].bind(store);
    inner[method] = (job) => {
      const start = performance.now();
      return original(job).finally(() => (spent += performance.now() - start));
    };
  }
  await sleep(IDLE_TIME);
  const cost = (spent * 1000) / IDLE_TIME;
  await relay.stop();
  return cost;
}

async function lateness({ db, outbox }: Side) {
  const relay = await outbox.startRelay();
  const late: number[] = [];
  while (late.length < FIRINGS) {
    const [message, confirmed] = [await outbox.prepare('', 'q', payload), confirms(1)];
    const at = new Date(Date.now() + 50 * late.length);
    await db.transaction((tx) => outbox.schedule(tx, 'due', message, { at }));
    await confirmed;
    late.push(Date.now() - at.getTime());
  }
  await relay.stop();
  return late;
}

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
