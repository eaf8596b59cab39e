import { setTimeout as sleep } from 'node:timers/promises';
import type { Commit } from './audit.js';
import type { OutboxStage, Process } from './stage.js';

const LANES = [0, 1, 2, null];

/** The application's own transactions. Any of them may fail: the table `commits` says which have committed. */
export class Writer {
  readonly #stage: OutboxStage;
  #count = 0;

  constructor(stage: OutboxStage) {
    this.#stage = stage;
  }

  async burst(via: Process): Promise<void> {
    const { random, setting } = this.#stage;
    const write = async (lane: number | null) => {
      for (let left = 3 + random.below(5); left > 0; left--) {
        const rollBack = random.percent(15);
        const add = async (transaction: unknown) => {
          await this.add(via, transaction, lane);
          if (rollBack) throw new Error('rolled back on purpose');
        };
        await via.client.transaction(add).catch(() => {});
      }
    };
    const schedules = Array.from({ length: setting.scenario.schedules ? 5 : 0 }, () => this.#schedule(via));
    await Promise.allSettled([...LANES.map(write), ...schedules]);
  }

  /** Resolves to the message's number. */
  async add(via: Process, transaction: unknown, lane: number | null): Promise<number> {
    // The lock defines the order, also behind a transaction whose client has given up.
    if (lane !== null)
      await via.client.execute(transaction, `UPDATE lanes SET latest = latest + 1 WHERE lane = ${lane}`);
    const n = ++this.#count;
    await via.outbox.add(
      transaction,
      await via.outbox.prepare('', 'work', n, lane === null ? {} : { orderingKey: `${lane}` }),
    );
    await record(via, transaction, { n, kind: 'message', lane });
    return n;
  }

  /** Most are cancelled at about the time when they are due. */
  async #schedule(via: Process): Promise<void> {
    const { random } = this.#stage;
    const [n, after] = [++this.#count, random.below(600)];
    const message = await via.outbox.prepare('', 'work', n);
    await via.client.transaction(async (transaction) => {
      await via.outbox.schedule(transaction, `${n}`, message, { after });
      await record(via, transaction, { n, kind: 'schedule', lane: null });
    });
    if (random.percent(25)) return;
    await sleep(random.below(700));
    await via.client.transaction(async (transaction) => {
      const kind = (await via.outbox.cancel(transaction, `${n}`)) ? 'cancelled' : 'too late';
      await record(via, transaction, { n, kind, lane: null });
    });
  }
}

async function record({ client }: Process, transaction: unknown, { n, kind, lane }: Commit): Promise<void> {
  await client.execute(transaction, `INSERT INTO commits VALUES (${n}, '${kind}', ${lane})`);
}
