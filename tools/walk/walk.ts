import { setTimeout as sleep } from 'node:timers/promises';
import { TcpProxy } from '../../test/support/tcp-proxy.js';
import { FAULTS } from './faults.js';
import type { Breach } from './ledger.js';
import { POLICIES, type Scenario } from './scenario.js';
import type { Library } from './service.js';
import type { SharedBroker } from './shared-broker.js';
import { Halt, Stage } from './stage.js';
import { Witness } from './witness.js';

export interface Verdict {
  readonly breaches: readonly Breach[];
  readonly confirmed: number;
  readonly log: readonly string[];
}

/** Plays one scenario in a virtual host of its own. */
export function walk(scenario: Scenario, library: Library, shared: SharedBroker): Promise<Verdict> {
  return shared.during(async () => {
    const witness = new Witness(shared.broker);
    await witness.create(scenario.policy && POLICIES[scenario.policy]);
    const proxy = await TcpProxy.to(witness.url);
    const stage = new Stage({ library, scenario, shared, witness, proxy });
    const { ledger, log } = stage;
    try {
      await play(stage);
    } catch (error) {
      if (!(error instanceof Halt)) ledger.breach('calls succeed', (error as Error).stack!);
    }
    ledger.close();
    await stage.stopAll(0);
    await proxy.close();
    await witness.delete();
    return {
      breaches: ledger.breaches,
      confirmed: ledger.entries.filter(({ isConfirmed }) => isConfirmed).length,
      log,
    };
  });
}

async function play(stage: Stage): Promise<void> {
  const { ledger, witness, proxy } = stage;
  const isUp = () => stage.until('comes back by itself', () => stage.service.rabbit.health().status === 'up');
  await stage.startService();
  for (const fault of stage.scenario.faults) {
    await stage.sendBurst();
    await sleep(stage.random.below(40));
    stage.note(`FAULT: ${fault}`);
    await FAULTS[fault](stage);
    await isUp();
  }
  await stage.sendBurst();
  await stage.finishes();
  await isUp();

  const hasTemporary = async () =>
    (await witness.queueNames()).some((name) => /^leveret\.(temporary|delay\.probe)\./.test(name));
  await stage.until('no temporary queue left behind', async () => !(await hasTemporary()));
  await stage.stopAll();
  await stage.until(
    'no connection or consumer left behind',
    async () => proxy.links.size === 0 && !(await stage.isConsumed()),
  );
  await stage.collectParked();
  const { messageCount } = await witness.use((channel) => channel.checkQueue('dead'));
  if (messageCount > 0) ledger.breach('no false dead letter', `the policy's exchange got ${messageCount}`);
}
