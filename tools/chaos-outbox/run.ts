import { connect } from 'amqplib';
import { startBroker } from 'leveret/testing';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { Deadline } from '../chaos/deadline.js';
import { Supervised } from '../chaos/supervised.js';
import { openStore } from '../../test/outbox/open-store.js';
import { startMysql } from '../../test/outbox/start-mysql.js';
import { startPostgres } from '../../test/outbox/start-postgres.js';
import { QUEUE, type Settings, tables } from './workload.js';

const ORDERS_PER_ROUND = 5000;
const VICTIMS = ['producer', 'relay', 'consumer', 'broker'] as const;
/** The orders whose first effect came before that of their customer's order before. */
const OUT_OF_ORDER = `(
    SELECT effect < lag(effect) OVER (PARTITION BY customer ORDER BY sequence) AS is_early
    FROM orders JOIN (SELECT order_id, min(sequence) AS effect FROM effects GROUP BY order_id) AS firsts ON order_id = id
    WHERE customer IS NOT NULL
  ) AS keyed WHERE is_early`;

interface Options extends Pick<Settings, 'library' | 'without'> {
  readonly seed: number;
  readonly orders: number;
  readonly seconds: number;
  readonly folder: string;
  readonly log: (line: string) => void;
}

/** Each round kills everyone once. A kill is due at a count of orders, so that it meets traffic on any machine. */
function schedule(seed: number, orders: number) {
  let draws = 0;
  const random = () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const round = () => VICTIMS.map((victim) => ({ victim, rank: random() })).sort((a, b) => a.rank - b.rank);
  const kills = Array.from({ length: Math.ceil(orders / ORDERS_PER_ROUND) }, round).flat();
  const share = orders / kills.length;
  return kills.map(({ victim }, index) => ({
    victim,
    at: Math.floor((index + 0.2 + 0.4 * random()) * share),
    allowed: Math.round((index + 1) * share),
  }));
}

/** Places orders while it kills, lets everything drain, and counts in the database. */
export async function runChaos({ seed, orders, seconds, library, without, folder, log }: Options) {
  const programs = new Map<string, Supervised>();
  const deadline = new Deadline(seconds, () => {
    for (const [name, { crash }] of programs) if (crash) throw new Error(`${name} ${crash}`);
  });
  const [product, startDatabase] = library === 'mysql2' ? ['MySQL', startMysql] : ['PostgreSQL', startPostgres];
  const [broker, server] = await deadline.waitFor('the servers', Promise.all([startBroker(), startDatabase()]));
  const db = await openStore(library, server.url);
  const count = async (from: string) => Number((await db.query(`SELECT count(*) AS total FROM ${from}`))[0]!.total);
  const allReady = () => deadline.waitUntil('the processes', () => [...programs.values()].every(({ ready }) => ready));
  try {
    for (const statement of tables(library)) await db.query(statement);
    await db.store.migrate();
    const settings: Settings = { brokerUrl: broker.url, databaseUrl: server.url, library, without };
    for (const name of ['producer', 'relay 1', 'relay 2', 'consumer']) {
      const script = new URL(`${name.split(' ')[0]}.ts`, import.meta.url);
      programs.set(name, new Supervised(script, settings, join(folder, `${name}.log`)));
    }
    log(`RabbitMQ ${broker.version} and ${product} are up, and the store is on ${library}`);

    const kills = Object.fromEntries(VICTIMS.map((victim) => [victim, 0]));
    for (const { victim, at, allowed } of schedule(seed, orders)) {
      await allReady();
      const effects = await count('effects');
      programs.get('producer')!.send(allowed);
      await deadline.waitUntil(`order ${at}`, async () => (await count('orders')) >= at);
      await deadline.waitUntil('messages to flow', async () => (await count('effects')) > effects);
      const name = victim === 'relay' ? `relay ${1 + (kills.relay! % 2)}` : victim;
      const program = programs.get(name);
      await (program ?? broker).kill();
      kills[victim]!++;
      log(`killed the ${name} at ${await count('orders')} orders and ${await count('effects')} effects`);
      if (program) program.start();
      else await deadline.waitFor('the broker', broker.restart());
    }
    await allReady();
    programs.get('producer')!.send(orders);
    await deadline.waitUntil('the last order', async () => (await count('orders')) >= orders, 100);
    const unsent = "leveret_outbox WHERE status NOT IN ('sent', 'failed')";
    await deadline.waitUntil('the outbox to empty', async () => (await count(unsent)) === 0, 100);
    const stop = (name: string) => deadline.waitFor(`the ${name} to stop`, programs.get(name)!.stop());
    await Promise.all(['producer', 'relay 1', 'relay 2'].map(stop));

    // The broker's count leaves out what a consumer holds, so only a count with no consumer is final.
    const connection = await connect(broker.url);
    const channel = await connection.createChannel();
    const isEmpty = async () => (await channel.checkQueue(QUEUE)).messageCount === 0;
    for (;;) {
      // A consumer that is stopped at work requeues what it has prefetched, and might never get to it.
      let handled = -1;
      const isIdle = async () => handled === (handled = (await count('effects')) + (await count('copies')));
      await deadline.waitUntil('the queue to empty', async () => (await isIdle()) && isEmpty(), 1000);
      await stop('consumer');
      await deadline.waitUntil('no consumer', async () => (await channel.checkQueue(QUEUE)).consumerCount === 0);
      if (await isEmpty()) break;
      programs.get('consumer')!.start();
      await deadline.waitUntil('the consumer', () => programs.get('consumer')!.ready);
    }
    await connection.close();

    return {
      kills,
      copies: await count('copies'),
      invented: await count('effects LEFT JOIN orders ON id = order_id WHERE id IS NULL'),
      keyed: await count('orders WHERE customer IS NOT NULL'),
      early: await count(OUT_OF_ORDER),
      committed: await count('orders'),
      missing: await count('orders LEFT JOIN effects ON id = order_id WHERE order_id IS NULL'),
      doubled: await count('(SELECT 1 FROM effects GROUP BY order_id HAVING count(*) > 1) AS doubled'),
    };
  } finally {
    await Promise.all([...programs.values()].map((program) => program.kill()));
    await db.close();
    await Promise.all([broker.stop(), server.stop()]);
  }
}
