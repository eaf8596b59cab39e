import { RabbitApplication } from 'leveret';
import { startBroker } from 'leveret/testing';
import { join } from 'node:path';
import { openStore } from '../../test/outbox/open-store.js';
import { startMysql } from '../../test/outbox/start-mysql.js';
import { startPostgres } from '../../test/outbox/start-postgres.js';
import { Deadline } from '../chaos/deadline.js';
import { Supervised } from '../chaos/supervised.js';
import { Cancelled, draw, fateOf, Placed, type Settings, TABLES, TIME_TO_PAY } from './workload.js';

const ROLES = ['orders', 'payments', 'shipping'];
const PROCESSES = ['orders 1', 'orders 2', 'payments', 'shipping'];
const VICTIMS = [...PROCESSES, 'broker', 'database'];
const QUEUES = ['saga.order', 'charges', 'refunds', 'shipments'];
const ORDERS_PER_ROUND = 2500;

interface Options extends Pick<Settings, 'library' | 'without' | 'seed'> {
  readonly orders: number;
  readonly seconds: number;
  readonly folder: string;
  readonly log: (line: string) => void;
}

/** Places orders while it kills everyone once in each round, lets everything drain, and counts in the database. */
export async function runChaos({ seed, orders, seconds, library, without, folder, log }: Options) {
  const programs = new Map<string, Supervised>();
  const deadline = new Deadline(seconds, () => {
    for (const [name, { crash }] of programs) if (crash) throw new Error(`${name} ${crash}`);
  });
  const [broker, server] = await Promise.all([startBroker(), library === 'mysql2' ? startMysql() : startPostgres()]);
  const db = await openStore(library, server.url);
  const shop = new RabbitApplication({ url: broker.url, log() {} });
  const count = async (from: string) => Number((await db.query(`SELECT count(*) AS total FROM ${from}`))[0]!.total);
  const reaches = (from: string, least: number) =>
    deadline.waitUntil(`${least} of ${from}`, async () => (await count(from).catch(() => -1)) >= least, 100);
  const allReady = () => deadline.waitUntil('the processes', () => [...programs.values()].every(({ ready }) => ready));

  /** In a shuffled order, so that a cancellation can come first, and with duplicates. */
  async function place(from: number, to: number) {
    const sends = Array.from({ length: to - from }, (_, index) => from + index)
      .flatMap((id) => [Placed, ...(fateOf(seed, id).cancels ? [Cancelled] : [])].map((contract) => ({ id, contract })))
      .flatMap((send) => (draw(seed, send.id, 'twice') < 0.2 ? [send, send] : [send]))
      .map((send, index) => ({ ...send, rank: index + 200 * draw(seed, send.id, index) }))
      .sort((a, b) => a.rank - b.rank);
    await Promise.all(
      sends.map(({ id, contract }) =>
        shop.template.publish(contract, { id }, { messageId: `${contract.key} ${id}`, timeout: '5m' }),
      ),
    );
  }

  try {
    for (const table of TABLES) await db.query(`CREATE TABLE ${table} (id bigint NOT NULL)`);
    for (const name of PROCESSES) {
      const settings = {
        brokerUrl: broker.url,
        databaseUrl: server.url,
        library,
        seed,
        without,
        role: name.split(' ')[0],
      };
      programs.set(name, new Supervised(new URL('service.ts', import.meta.url), settings, join(folder, `${name}.log`)));
    }
    log(`RabbitMQ ${broker.version} and the database are up, and the stores are on ${library}`);

    const rounds = Array.from({ length: Math.ceil(orders / ORDERS_PER_ROUND) }, (_, round) => round);
    const kills = rounds.flatMap((round) => VICTIMS.toSorted((a, b) => draw(seed, round, a) - draw(seed, round, b)));
    for (const [index, victim] of kills.entries()) {
      const [from, to] = [index, index + 1].map((each) => Math.round((each * orders) / kills.length)) as [
        number,
        number,
      ];
      await allReady();
      await place(from, to);
      await reaches("orders_saga WHERE status <> 'waiting'", from + (to - from) * (0.3 + 0.4 * draw(seed, index)));
      log(`killing the ${victim} at ${to} orders, of which ${await count('ends')} have ended`);
      const program = programs.get(victim);
      if (program) await program.kill().then(() => program.start());
      else if (victim === 'broker') await broker.kill().then(() => broker.restart());
      else await server.crash().then(() => server.start());
    }

    await allReady();
    const ready = async (queue: string) => (await shop.admin.queueInfo(queue))?.ready ?? 0;
    const sum = async (numbers: Promise<number>[]) =>
      (await Promise.all(numbers)).reduce((total, each) => total + each);
    // A late payment waits in the broker, where nothing counts it.
    let [last, since] = ['', 0];
    await deadline.waitUntil(
      'everything to drain',
      async () => {
        const waiting = await sum([
          ...ROLES.map((role) => count(`${role}_outbox WHERE status NOT IN ('sent', 'failed')`)),
          ...QUEUES.map(ready),
        ]).catch(() => 1);
        const now =
          waiting > 0
            ? ''
            : (await Promise.all([...TABLES, ...ROLES.map((role) => `${role}_outbox`)].map(count))).join();
        if (now === '' || now !== last) [last, since] = [now, performance.now()];
        return performance.now() - since > 2 * TIME_TO_PAY;
      },
      500,
    );
    await Promise.all(
      [...programs.values()].map((program) => deadline.waitFor('the processes to stop', program.stop())),
    );

    const twice = (table: string) => count(`(SELECT 1 FROM ${table} GROUP BY id HAVING count(*) > 1) AS twice`);
    const settlements = '(SELECT id FROM shipments UNION SELECT id FROM refunds) AS settled';
    const outcomes = await db.query(
      'SELECT outcome, count(*) AS total FROM orders_saga GROUP BY outcome ORDER BY outcome',
    );
    return {
      kills: kills.length,
      outcomes: outcomes.map(({ outcome, total }) => `${String(outcome)} ${String(total)}`).join(', '),
      totals: Object.fromEntries(await Promise.all(TABLES.map(async (table) => [table, await count(table)] as const))),
      faults: {
        'orders that have not ended': orders - (await count('(SELECT DISTINCT id FROM ends) AS ended')),
        'rows that are there twice': await sum(TABLES.map(twice)),
        'payments neither shipped nor refunded': await count(
          `payments LEFT JOIN ${settlements} ON settled.id = payments.id WHERE settled.id IS NULL`,
        ),
        'payments both shipped and refunded': await count('shipments JOIN refunds ON refunds.id = shipments.id'),
        'shipments and refunds with no payment': await count(
          `${settlements} LEFT JOIN payments ON payments.id = settled.id WHERE payments.id IS NULL`,
        ),
        'timers and held messages left': await count('orders_schedule'),
        'messages parked or left': await sum([...QUEUES, ...QUEUES.map((queue) => `${queue}.dlq`)].map(ready)),
      },
    };
  } finally {
    await Promise.all([...programs.values()].map((program) => program.kill()));
    await Promise.all([shop.stop({ timeout: 0 }), db.close()]);
    await Promise.all([broker.stop(), server.stop()]);
  }
}
