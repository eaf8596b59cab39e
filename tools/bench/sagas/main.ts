// A saga's step on PostgreSQL, against the same work written by hand. It fails if a target is missed.
import { ConflictError, defineMessage, RabbitApplication } from 'leveret';
import { Inbox, Outbox, PostgresStore } from 'leveret/outbox';
import { defineSaga, Sagas } from 'leveret/sagas';
import { startBroker } from 'leveret/testing';
import { z } from 'zod';
import { postgresDatabase } from '../../../test/outbox/databases.js';
import { startPostgres } from '../../../test/outbox/start-postgres.js';
import { record, type Result } from '../results.js';

const [STEPS, ROUNDS, CONCURRENCY] = [4000, 3, 10];

const exchange = { name: 'bench', type: 'topic' } as const;
const type = z.object({ id: z.string() });
const [Began, Moved, Told] = ['began', 'moved', 'told'].map((key) => defineMessage({ exchange, key, type })) as [
  Contract,
  Contract,
  Contract,
];
type Contract = ReturnType<typeof defineMessage<typeof type>>;
const Counter = defineSaga({ name: 'counter', state: z.object({ steps: z.number(), text: z.string() }) });

const [broker, server] = await Promise.all([startBroker(), startPostgres()]);

/** Resolves to a function that gives the steps a second for messages to `keys` instances, out of `instances`. */
async function stage(kind: 'saga' | 'by hand', instances: number, stateBytes = 0) {
  const db = await postgresDatabase(server.url);
  const store = new PostgresStore(db.handle);
  const rabbit = new RabbitApplication({ url: broker.url, log() {} });
  const outbox = new Outbox(store, rabbit.template);
  const options = {
    id: 'steps',
    queue: { name: 'steps', type: 'quorum' },
    concurrency: CONCURRENCY,
    retry: false,
    autoStartup: false,
  } as const;
  const state = JSON.stringify({ steps: 0, text: 'x'.repeat(stateBytes) });
  const series = `generate_series(0, ${instances - 1}) AS n`;

  if (kind === 'saga') {
    const sagas = new Sagas(outbox);
    rabbit.use(sagas);
    sagas
      .add(Counter, options)
      .start(Began, { key: 'id' }, () => ({ steps: 0, text: '' }))
      .on(Moved, { key: 'id' }, (payload, saga) => {
        saga.state.steps++;
        saga.publish(Told, payload);
      });
    await store.migrate();
    await db.exec(`INSERT INTO leveret_saga (saga, saga_key, id, revision, status, state, state_version, details, updated_at)
      SELECT 'counter', n, n, 1, 'running', '${state}', 1, '{"timers":[],"held":[],"history":[]}', n FROM ${series}`);
  } else {
    const inbox = new Inbox(store, { consumer: 'steps' });
    await store.migrate();
    await db.exec(
      `CREATE TABLE counters (id text PRIMARY KEY, state text); INSERT INTO counters SELECT n, '${state}' FROM ${series}`,
    );
    await rabbit.listen({ ...options, message: Moved }, (payload, delivery) =>
      inbox.once(payload, delivery, async (tx) => {
        const { rows } = await tx.query('SELECT state FROM counters WHERE id = $1 FOR UPDATE', [payload.id]);
        const own = JSON.parse((rows[0] as { state: string }).state) as { steps: number };
        await tx.query('UPDATE counters SET state = $2 WHERE id = $1', [
          payload.id,
          JSON.stringify({ ...own, steps: own.steps + 1 }),
        ]);
        await outbox.publish(tx, Told, payload, { orderingKey: payload.id });
      }),
    );
  }
  await db.exec('VACUUM ANALYZE');
  await db.exec('CHECKPOINT');
  await rabbit.start();

  const listener = rabbit.listener('steps');
  async function measure(steps = STEPS, keys = instances) {
    await Promise.all(
      Array.from({ length: steps }, (_, n) => rabbit.template.publish(Moved, { id: String((n * 7919) % keys) })),
    );
    const began = performance.now();
    await new Promise<void>((resolve, reject) => {
      let left = steps;
      const off: () => void = rabbit.on('settled', ({ status, error }) => {
        if (error instanceof ConflictError) return;
        if (status !== 'handled') reject(error as Error);
        if (--left > 0) return;
        off();
        resolve();
      });
      listener.start().catch(reject);
    });
    const rate = steps / ((performance.now() - began) / 1000);
    await listener.stop();
    return rate;
  }
  return { measure, [Symbol.asyncDispose]: () => rabbit.stop().then(() => db.close()) };
}

/** The two take turns, after a round to warm up. */
async function compare(row: Omit<Result, 'ratios'>, ours: () => Promise<number>, theirs: () => Promise<number>) {
  const ratios: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) ratios.push((await ours()) / (await theirs()));
  record({ ...row, ratios: ratios.slice(1) });
}

try {
  console.log(
    `RabbitMQ ${broker.version}, Node ${process.version}, concurrency ${CONCURRENCY}, median of ${ROUNDS} rounds`,
  );
  await using small = await stage('saga', 1000);
  await using byHand = await stage('by hand', 1000);
  const against = 'a handler with the inbox, a locked row and the outbox';
  await compare({ work: 'Saga steps on PostgreSQL', against, atLeast: 0.7 }, small.measure, byHand.measure);
  await compare(
    { work: 'Saga steps, 100 at once for one instance', against },
    () => small.measure(100, 1),
    () => byHand.measure(100, 1),
  );
  {
    await using ours = await stage('saga', 1000, 32_000);
    await using theirs = await stage('by hand', 1000, 32_000);
    await compare(
      { work: 'Saga steps with a state of 32 kB', against },
      () => ours.measure(1500),
      () => theirs.measure(1500),
    );
  }
  await using few = await stage('saga', 1000);
  await using many = await stage('saga', 1_000_000);
  await compare(
    { work: 'Saga steps among a million instances', against: 'a thousand', atLeast: 0.85 },
    many.measure,
    few.measure,
  );
} finally {
  await Promise.all([broker.stop(), server.stop()]);
}
