import { setTimeout as sleep } from 'node:timers/promises';
import { TcpProxy } from '../../test/support/tcp-proxy.js';
import { Hang, within } from './deadline.js';
import { FAULTS } from './faults.js';
import type { Breach, Job } from './ledger.js';
import { type Fault, POLICIES, type Scenario } from './scenario.js';
import type { Library } from './service.js';
import type { BrokerHost } from './shared-broker.js';
import { Halt, Stage } from './stage.js';
import { Witness } from './witness.js';

/** Longer than the stage's patience, a stop's timeout and a call of the witness, since those can say more. */
const STEP_LIMIT = 60_000;
/** For a step that waits for all messages, which the stage does for 200 s while handlers make progress. */
const DRAIN_LIMIT = 240_000;
const DRAINING: readonly Fault[] = ['kill broker', 'delete queue', 'delete queue while away'];

export interface Verdict {
  readonly breaches: readonly Breach[];
  readonly confirmed: number;
  readonly log: readonly string[];
}

/** Plays one scenario in a virtual host of its own. */
export function walk(scenario: Scenario, library: Library, host: BrokerHost): Promise<Verdict> {
  return host.during(async (shared) => {
    const witness = new Witness(host.broker);
    const proxy = await TcpProxy.to(witness.url);
    const stage = new Stage({ library, scenario, shared, witness, proxy });
    const { ledger, log } = stage;
    const noteFailure = (error: Error) => {
      if (error instanceof Hang) ledger.breach('every step ends', error.message);
      else if (!(error instanceof Halt)) ledger.breach('calls succeed', error.stack!);
    };
    await witness
      .create(scenario.policy && POLICIES[scenario.policy])
      .then(() => play(stage))
      .catch(noteFailure);
    ledger.close();
    await within('the stop after the walk', STEP_LIMIT, stage.stopAll(0)).catch(noteFailure);
    await within("the proxy's close", STEP_LIMIT, proxy.close()).catch(noteFailure);
    await witness.delete().catch(noteFailure);
    return {
      breaches: ledger.breaches,
      confirmed: ledger.entries.filter(({ isConfirmed }) => isConfirmed).length,
      log,
    };
  });
}

/** Each wait is a step with a deadline, or is made of the witness's calls, which have their own. */
async function play(stage: Stage): Promise<void> {
  const { ledger, witness, proxy, shared } = stage;
  const step = (name: string, work: Promise<void>, limit = STEP_LIMIT) =>
    within(name, limit, work, () => shared.isWaiting);
  const isUp = () => stage.until('comes back by itself', () => stage.service.rabbit.health().status === 'up');
  await step('the first start', stage.startService());
  for (const [index, fault] of stage.scenario.faults.entries()) {
    const name = `fault ${index + 1} (${fault})`;
    await step(`the sends before ${name}`, stage.sendBurst());
    await sleep(stage.random.below(40));
    stage.note(`FAULT: ${fault}`);
    await step(name, FAULTS[fault](stage), DRAINING.includes(fault) ? DRAIN_LIMIT : STEP_LIMIT);
    await isUp();
  }
  await step('the last sends', stage.sendBurst());
  await step('the wait for the last messages', stage.finishes(), DRAIN_LIMIT);
  await isUp();

  await step('a delayed message that matches no binding', stage.keepsUnmatched());
  const hasTemporary = async () =>
    (await witness.queueNames()).some((name) => /^leveret\.(temporary|delay\.probe)\./.test(name));
  await stage.until('no temporary queue left behind', async () => !(await hasTemporary()));
  await step('the last stop', stage.stopAll());
  await stage.until(
    'no connection or consumer left behind',
    async () => proxy.links.size === 0 && !(await stage.isConsumed()),
  );
  await stage.collectParked();
  if (ledger.stream) {
    const stored = (await witness.contentOf('work')).map(({ content, properties }) => ({
      job: JSON.parse(content.toString()) as Job,
      headers: Object.keys(properties.headers ?? {}),
    }));
    ledger.stream.found(stored);
  }
  const { messageCount } = await witness.use((channel) => channel.checkQueue('dead'));
  if (messageCount > 0) ledger.breach('no false dead letter', `the policy's exchange got ${messageCount}`);
}
