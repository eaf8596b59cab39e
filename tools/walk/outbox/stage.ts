import { setTimeout as sleep } from 'node:timers/promises';
import type * as Leveret from 'leveret';
import type * as Outboxes from 'leveret/outbox';
import type * as SagaModule from 'leveret/sagas';
import type { TcpProxy } from '../../../test/support/tcp-proxy.js';
import type { Breach } from '../ledger.js';
import { Random } from '../random.js';
import { Halt } from '../stage.js';
import type { Commit } from './audit.js';
import { type Client, type Database, openClient, type Server } from './databases.js';
import type { OutboxScenario } from './scenario.js';

export interface OutboxLibrary {
  readonly core: typeof Leveret;
  readonly outbox: typeof Outboxes;
  /** Leveret 0.2 has none. */
  readonly sagas: typeof SagaModule | undefined;
  /** For each SqlStore. */
  readonly storeOptions: object;
}

interface Setting {
  readonly library: OutboxLibrary;
  readonly scenario: OutboxScenario;
  readonly database: Database;
  readonly server: Server | undefined;
  readonly brokerProxy: TcpProxy;
  /** SQLite has none. */
  readonly databaseProxy: TcpProxy | undefined;
}

/** An application with a pool of its own. */
export interface Process {
  readonly rabbit: Leveret.RabbitApplication;
  readonly client: Client;
  readonly store: Outboxes.SqlStore<unknown>;
  readonly outbox: Outboxes.Outbox<Outboxes.SqlStore<unknown>>;
}

const PATIENCE = 40_000;
const SERIAL = { PostgreSQL: 'serial', MySQL: 'integer AUTO_INCREMENT', SQLite: 'integer' };

/** All messages belong to one instance, whose history overflows. The first ones are held until the third has started it. */
async function addSaga(
  { rabbit, client, outbox }: Process,
  core: typeof Leveret,
  { defineSaga, Sagas }: typeof SagaModule,
  retry: Leveret.RetryOptions,
) {
  const Work = core.defineMessage({ exchange: '', key: 'work', type: Number });
  const Begin = core.defineMessage({ exchange: 'amq.direct', key: 'begin', type: Number });
  const sagas = new Sagas(outbox);
  const key = () => 'all';
  sagas
    .add(defineSaga({ name: 'walk', state: Object }), { queue: 'work', concurrency: 1, retry })
    .start(Begin, { key }, () => ({}))
    .on(Work, { key }, (n, saga) =>
      saga.onCommit((transaction) => client.execute(transaction, `INSERT INTO effects (n) VALUES (${n})`)),
    );
  let seen = 0;
  rabbit
    .use(sagas)
    .on(
      'settled',
      ({ delivery }) => delivery.routingKey === 'work' && ++seen >= 3 && rabbit.template.publish(Begin, 0),
    );
  await outbox.store.migrate();
}

/** The processes of one walk: relays, of which the first also consumes, and one that reaches the database directly. */
export class OutboxStage {
  readonly setting: Setting;
  readonly random: Random;
  readonly poolSize: number;
  readonly breaches: Breach[] = [];
  readonly log: string[] = [];
  readonly relays: Process[] = [];
  direct!: Process;
  readonly #all = new Set<Process>();
  readonly #began = performance.now();

  constructor(setting: Setting) {
    this.setting = setting;
    this.random = new Random(setting.scenario.seed);
    this.poolSize = setting.scenario.smallPool ? 2 : 6;
  }

  async start(): Promise<void> {
    const { database, scenario } = this.setting;
    await database.exec(`CREATE TABLE commits (n integer, kind varchar(10), lane integer);
      CREATE TABLE effects (place ${SERIAL[scenario.database]} PRIMARY KEY, n integer);
      CREATE TABLE lanes (lane integer PRIMARY KEY, latest integer); INSERT INTO lanes VALUES (0, 0), (1, 0), (2, 0)`);
    this.direct = await this.open(6, database.url);
    await this.direct.store.migrate();
    await this.startRelay(0);
    if (scenario.secondRelay) await this.startRelay(1);
  }

  async open(max: number, url = this.setting.databaseProxy?.url ?? ''): Promise<Process> {
    const { library, scenario, database, brokerProxy } = this.setting;
    const client = await openClient(scenario, database, { url, max, leveret: library.outbox });
    const note = (line: string) => this.note(line);
    const logger = { info: note, warn: note, error: note };
    const rabbit = new library.core.RabbitApplication({ url: brokerProxy.url, logger, queues: [{ name: 'work' }] });
    const store = client.newStore(library.storeOptions);
    const opened = { rabbit, client, store, outbox: new library.outbox.Outbox(store, rabbit.template) };
    this.#all.add(opened);
    return opened;
  }

  async startRelay(index: number): Promise<void> {
    const relay = (this.relays[index] = await this.open(this.poolSize));
    const batchSize = this.setting.scenario.smallBatches ? 3 : undefined;
    relay.rabbit.use(relay.outbox.relayPlugin({ lease: '3s', batchSize }));
    if (index === 0) await this.#consume(relay);
    await relay.rabbit.start();
  }

  async close(closing: Process): Promise<void> {
    this.#all.delete(closing);
    await closing.rabbit.stop({ timeout: '1s' });
    // Not awaited: a pool from which the library has lost a connection never ends.
    closing.client.close().catch(() => {});
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#all].map((each) => this.close(each)));
  }

  async commits(): Promise<Commit[]> {
    return (await this.setting.database.rows('SELECT n, kind, lane FROM commits')) as unknown as Commit[];
  }

  async effects(): Promise<number[]> {
    return (await this.setting.database.rows('SELECT n FROM effects ORDER BY place')).map(({ n }) => n as number);
  }

  note(line: string): void {
    this.log.push(`${((performance.now() - this.#began) / 1000).toFixed(2).padStart(7)} ${line}`);
  }

  /** Ends the walk if the condition does not come true. One that throws, as after a restart, is asked again. */
  async until(promise: string, condition: () => boolean | Promise<boolean>): Promise<void> {
    for (const deadline = performance.now() + PATIENCE; performance.now() < deadline; await sleep(50))
      if (await Promise.resolve(condition()).catch(() => false)) return;
    const health = this.relays.map(({ rabbit }) => rabbit.health().reason ?? 'up');
    this.breaches.push({ promise, detail: `health: ${health.join('; ')}` });
    throw new Halt();
  }

  async #consume(process: Process): Promise<void> {
    const { rabbit, client, store } = process;
    const { library, scenario } = this.setting;
    const inbox = new library.outbox.Inbox(store, { consumer: 'walk' });
    const retry = { mode: 'local', attempts: 10_000, delay: 100, multiplier: 1 } as const;
    if (scenario.saga && library.sagas) return addSaga(process, library.core, library.sagas, retry);
    await rabbit.listen({ queue: 'work', type: Number, concurrency: 1, retry }, async (n, delivery) => {
      const work = async (transaction: unknown) => client.execute(transaction, `INSERT INTO effects (n) VALUES (${n})`);
      if (this.setting.databaseProxy) await inbox.once(n, delivery, work);
      else
        await client.transaction(
          async (transaction) => (await inbox.record(transaction, n, delivery)) && work(transaction),
        );
    });
  }
}
