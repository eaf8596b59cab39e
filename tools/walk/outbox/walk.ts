import { setTimeout as sleep } from 'node:timers/promises';
import { TcpProxy } from '../../../test/support/tcp-proxy.js';
import { BrokerWitness } from '../broker-witness.js';
import { Hang, within } from '../deadline.js';
import type { BrokerHost } from '../shared-broker.js';
import { Halt } from '../stage.js';
import type { Verdict } from '../walk.js';
import { audit, expectedOf } from './audit.js';
import type { DatabaseHost } from './databases.js';
import { OUTBOX_FAULTS } from './faults.js';
import type { OutboxScenario } from './scenario.js';
import { type OutboxLibrary, OutboxStage } from './stage.js';
import { Writer } from './writer.js';

/** Longer than two of the stage's waits, which can say more. */
const STEP_LIMIT = 120_000;

/** Plays one scenario in a virtual host and a database of its own. */
export function walkOutbox(
  scenario: OutboxScenario,
  library: OutboxLibrary,
  { broker }: BrokerHost,
  databases: DatabaseHost,
): Promise<Verdict> {
  return databases.during(scenario.database, async (database, server) => {
    const witness = new BrokerWitness(broker);
    await witness.create(undefined);
    const brokerProxy = await TcpProxy.to(witness.url);
    const databaseProxy = server && (await TcpProxy.to(database.url));
    const stage = new OutboxStage({ library, scenario, database, server, brokerProxy, databaseProxy });
    const { breaches, log } = stage;
    const noteFailure = (error: Error) => {
      if (error instanceof Hang) breaches.push({ promise: 'every step ends', detail: error.message });
      else if (!(error instanceof Halt)) breaches.push({ promise: 'calls succeed', detail: error.stack! });
    };

    await play(stage).catch(noteFailure);
    await within('the stop after the walk', STEP_LIMIT, stage.closeAll()).catch(noteFailure);
    const commits = await stage.commits();
    breaches.push(...audit(commits, await stage.effects()));
    await Promise.all([brokerProxy.close(), databaseProxy?.close(), witness.delete()]);
    // After a restart, its own connections are broken.
    await database.close().catch(() => {});
    return { breaches, log, confirmed: expectedOf(commits).size };
  });
}

async function play(stage: OutboxStage): Promise<void> {
  const { database, scenario } = stage.setting;
  const writer = new Writer(stage);
  await within('the start', STEP_LIMIT, stage.start());
  for (const [index, fault] of scenario.faults.entries()) {
    const via = await stage.open(10);
    const writing = writer.burst(via);
    await sleep(stage.random.below(250));
    stage.note(`FAULT: ${fault}`);
    await within(`fault ${index + 1} (${fault})`, STEP_LIMIT, OUTBOX_FAULTS[fault](stage, writer));
    await within(`the transactions during fault ${index + 1}`, STEP_LIMIT, writing);
    await stage.close(via);
    await stage.until('comes back by itself', () =>
      stage.relays.every(({ rabbit }) => rabbit.health().status === 'up'),
    );
  }
  await within('the last transactions', STEP_LIMIT, writer.burst(stage.direct));

  const waiting = "SELECT 1 FROM leveret_outbox WHERE status <> 'sent' UNION SELECT 1 FROM leveret_schedule";
  await stage.until('every row is sent', async () => (await database.rows(waiting)).length === 0);
  // The one consumer has handled every copy once it has reached a message behind them.
  const last = await stage.direct.client.transaction((transaction) => writer.add(stage.direct, transaction, null));
  await stage.until('every message is handled', async () => (await stage.effects()).includes(last));
}
