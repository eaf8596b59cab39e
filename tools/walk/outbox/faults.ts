import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from './databases.js';
import type { OutboxFault } from './scenario.js';
import type { OutboxStage } from './stage.js';
import type { Writer } from './writer.js';

/** Each begins while transactions are running, and has ended when it resolves. */
export const OUTBOX_FAULTS: Record<OutboxFault, (stage: OutboxStage, writer: Writer) => Promise<void>> = {
  async restart(stage) {
    const server = stage.setting.server!;
    await server.crash();
    await stage.until('no stall while health is up', () => areAllDown(stage)).finally(() => server.start());
  },

  async reset({ setting, random }) {
    for (let left = 1 + random.below(15); left > 0; left--) {
      setting.databaseProxy!.cut();
      await sleep(random.below(120));
    }
  },

  async silence(stage, writer) {
    const proxy = stage.setting.databaseProxy!;
    proxy.silence();
    await expectSentOrDown(stage, writer).finally(() => {
      proxy.resume();
      proxy.cut();
    });
  },

  async 'full pool'(stage, writer) {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    let held = 0;
    const hold = async (client: Client): Promise<void> => {
      let hasBegun = false;
      await client.transaction(() => ((hasBegun = true), held++, released)).catch(() => sleep(50));
      // An earlier fault may have broken the connection.
      if (!hasBegun) return hold(client);
    };
    const holding = stage.relays.flatMap(({ client }) => Array.from({ length: stage.poolSize }, () => hold(client)));
    try {
      await stage.until('the application can use its whole pool', () => held >= holding.length);
      await expectSentOrDown(stage, writer);
    } finally {
      release();
    }
    await Promise.all(holding);
  },

  /** It has a snapshot, and perhaps a message that it commits after many later ones. */
  async 'long transaction'(stage, writer) {
    const { direct, random, setting } = stage;
    await direct.client.transaction(async (transaction) => {
      if (setting.scenario.database === 'PostgreSQL')
        await direct.client.execute(transaction, 'SET TRANSACTION ISOLATION LEVEL REPEATABLE READ');
      await direct.client.execute(transaction, 'SELECT count(*) FROM leveret_outbox');
      if (random.percent(60)) await writer.add(direct, transaction, null);
      // SQLite has one writer at a time.
      if (!setting.server) return sleep(1500);
      for (const until = performance.now() + 2500; performance.now() < until;) await writer.burst(direct);
      await expectSentOrDown(stage, writer);
    });
  },

  async 'broker cut'({ setting }) {
    setting.brokerProxy.cut();
  },

  async deploy(stage) {
    const index = stage.random.below(stage.relays.length);
    await stage.close(stage.relays[index]!);
    await stage.startRelay(index);
  },
};

function areAllDown({ relays }: OutboxStage): boolean {
  return relays.every(({ rabbit }) => rabbit.health().status === 'down');
}

/** Commits a message from outside. Either a relay sends it, or each says that it cannot. */
async function expectSentOrDown(stage: OutboxStage, writer: Writer): Promise<void> {
  const { direct, setting } = stage;
  await direct.client.transaction((transaction) => writer.add(direct, transaction, null));
  const isSent = async () =>
    (await setting.database.rows("SELECT 1 FROM leveret_outbox WHERE status <> 'sent'")).length === 0;
  await stage.until('no stall while health is up', async () => areAllDown(stage) || isSent());
}
