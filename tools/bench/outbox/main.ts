// The relay against the template, on a private broker and a private PostgreSQL. It fails if a limit is missed.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { RabbitApplication } from 'leveret';
import { Outbox, type PostgresStore, type Relay, type SqliteStore } from 'leveret/outbox';
import { startBroker } from 'leveret/testing';
import { postgresDatabase, sqliteDatabase } from '../../../test/outbox/databases.js';
import { startPostgres } from '../../../test/outbox/start-postgres.js';

type Store = PostgresStore | SqliteStore;
type Transaction = Parameters<Outbox<Store>['add']>[0];

/** What the benchmark needs of either database. */
interface Database {
  newStore(): Store;
  transaction<T>(work: (tx: Transaction) => T): Promise<T | Awaited<T>>;
  rows(sql: string): Promise<unknown[]>;
  close(): Promise<void>;
}

type OpenDatabase = () => Promise<Database>;
type Round = Record<'direct' | 'plain' | 'deep' | 'stuck' | 'keyed', number>;

const { values } = parseArgs({
  options: { messages: { type: 'string', default: '20000' }, rounds: { type: 'string', default: '3' } },
});
const [COUNT, ROUNDS] = [Number(values.messages), Number(values.rounds)];
if (![COUNT, ROUNDS].every((n) => Number.isInteger(n) && n > 0)) throw new Error('Give whole numbers from 1 up.');
/** As many as a relay has under way. */
const IN_FLIGHT = 1000;
/** "No slower", less what two runs of the same thing differ by. */
const FLAT = 0.9;
const WAKE_LIMIT = 100;
const payload = { text: 'x'.repeat(200) };

const [broker, postgres] = await Promise.all([startBroker(), startPostgres()]);
const logger = { info() {}, warn: console.warn, error: console.error };
const rabbit = new RabbitApplication({ url: broker.url, logger, queues: [{ name: 'q' }] });
const stores: Record<'PostgreSQL' | 'SQLite', OpenDatabase> = {
  PostgreSQL: () => postgresDatabase(postgres.url),
  SQLite: sqliteDatabase,
};

const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]!;
const confirms = (count: number) =>
  new Promise<void>((resolve) => {
    const off: () => void = rabbit.on('confirm', () => --count === 0 && resolve(off()));
  });

function report(isMet: boolean, line: string) {
  console.log(`${isMet ? 'ok  ' : 'MISS'} ${line}`);
  if (!isMet) process.exitCode = 1;
}

async function rate(work: () => Promise<unknown>) {
  await rabbit.admin.purgeQueue('q');
  const start = performance.now();
  await work();
  return (COUNT * 1000) / (performance.now() - start);
}

function direct() {
  let left = COUNT;
  const loop = async () => {
    while (left-- > 0) await rabbit.template.convertAndSend('', 'q', payload);
  };
  return rate(() => Promise.all(Array.from({ length: IN_FLIGHT }, loop)));
}

async function withOutbox<T>(open: OpenDatabase, work: (db: Database, outbox: Outbox<Store>) => Promise<T>) {
  const db = await open();
  const store = db.newStore();
  await store.migrate();
  try {
    return await work(db, new Outbox(store, rabbit.template));
  } finally {
    await db.close();
  }
}

/** The rate of the first COUNT messages of a backlog, behind `stuck` rows of a key whose first is set aside. */
function relayed(open: OpenDatabase, { backlog = COUNT, keys = 0, stuck = 0 }) {
  return withOutbox(open, async (db, outbox) => {
    async function fill(count: number, routingKey: string, keyOf: (n: number) => string | undefined) {
      for (let done = 0; done < count; done += 1000) {
        const prepare = (_: unknown, n: number) =>
          outbox.prepare('', routingKey, payload, { orderingKey: keyOf(done + n) });
        const messages = await Promise.all(Array.from({ length: Math.min(1000, count - done) }, prepare));
        await db.transaction((tx) => outbox.add(tx, messages));
      }
    }
    if (stuck > 0) {
      await fill(stuck, 'nobody', () => 'stuck');
      const relay = await outbox.startRelay({ retry: false, logger: { ...logger, error() {} } });
      while ((await db.rows("SELECT 1 FROM leveret_outbox WHERE status = 'new' LIMIT 1")).length > 0) await sleep(100);
      await relay.stop();
    }
    await fill(backlog, 'q', (n) => (keys ? `key ${n % keys}` : undefined));
    let relay!: Relay;
    const result = await rate(() => Promise.all([confirms(COUNT), outbox.startRelay().then((it) => (relay = it))]));
    await relay.stop();
    return result;
  });
}

/** From just before COMMIT is sent until the broker's confirm. */
function wakeTimes() {
  return withOutbox(stores.PostgreSQL, async (db, outbox) => {
    const relay = await outbox.startRelay();
    const times: number[] = [];
    while (times.length < 100) {
      await sleep(50);
      const message = await outbox.prepare('', 'q', payload);
      const confirmed = confirms(1);
      const start = await db.transaction(async (tx) => {
        await outbox.add(tx, message);
        return performance.now();
      });
      await confirmed;
      times.push(performance.now() - start);
    }
    await relay.stop();
    return times;
  });
}

try {
  await rabbit.start();
  console.log(`RabbitMQ ${broker.version}, Node ${process.version}, ${COUNT} messages, median of ${ROUNDS} rounds`);
  await direct();
  for (const [name, open] of Object.entries(stores)) {
    const rounds: Round[] = [];
    while (rounds.length < ROUNDS) {
      console.error(`${name}, round ${rounds.length + 1} of ${ROUNDS}`);
      rounds.push({
        direct: await direct(),
        plain: await relayed(open, {}),
        deep: await relayed(open, { backlog: 10 * COUNT }),
        stuck: await relayed(open, { stuck: 10 * COUNT }),
        keyed: await relayed(open, { keys: 1000 }),
      });
    }
    const of = (kind: keyof Round) => median(rounds.map((round) => round[kind]));
    const line = (what: string, kind: keyof Round, base: keyof Round, whose: string) =>
      `${what}: ${of(kind).toFixed()}/s, ${(of(kind) / of(base)).toFixed(2)} of ${whose}`;
    const compare = (limit: number, what: string, kind: keyof Round, base: keyof Round, whose: string) =>
      report(of(kind) / of(base) >= limit, `${line(what, kind, base, whose)} (limit: ${limit})`);
    console.log(`${name}\n     the template: ${of('direct').toFixed()}/s`);
    compare(0.5, 'the relay', 'plain', 'direct', "the template's");
    compare(FLAT, 'with ten times the backlog', 'deep', 'plain', "the relay's");
    compare(FLAT, 'with as many behind a set-aside row', 'stuck', 'plain', "the relay's");
    console.log(`     ${line('with 1,000 ordering keys', 'keyed', 'direct', "the template's")}`);
  }
  const times = await wakeTimes();
  const most = Math.max(...times);
  const spread = `median ${median(times).toFixed()}, most ${most.toFixed()} ms`;
  report(most <= WAKE_LIMIT, `commit to confirm on PostgreSQL, idle: ${spread} (limit: ${WAKE_LIMIT})`);
} finally {
  await rabbit.stop();
  await Promise.all([broker.stop(), postgres.stop()]);
}
