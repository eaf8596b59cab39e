import { setTimeout as sleep } from 'node:timers/promises';
import { bodiesIn } from './batches.js';
import { Hang, within } from './deadline.js';
import { FAULTS } from './faults.js';
import type { Breach } from './ledger.js';
import { type Fault, isLong } from './scenario.js';
import { SIMULATED_FAULTS } from './simulated-faults.js';
import { Halt, type Stage } from './stage.js';

const ALL_FAULTS = { ...FAULTS, ...SIMULATED_FAULTS };
/** In units of the stage's patience. Longer than a stop's timeout and a call of the witness, since those can say more. */
const STEP_LIMIT = 2.4;
/** For a step that waits for all messages, which the stage does for 8 units while handlers make progress. */
const DRAIN_LIMIT = 9.6;
const LONG_LIMIT = 1000;
const DRAINING: readonly Fault[] = [
  'kill broker',
  'delete queue',
  'delete queue while away',
  'crashing message',
  'lone poison',
];

export interface Verdict {
  readonly breaches: readonly Breach[];
  readonly confirmed: number;
  readonly log: readonly string[];
}

/** Plays the stage's scenario, and closes its ledger. */
export async function play(stage: Stage): Promise<void> {
  await playSteps(stage).catch((error: Error) => noteFailure(stage, error));
  stage.ledger.close();
}

export function noteFailure({ ledger }: Stage, error: Error): void {
  if (error instanceof Hang) ledger.breach('every step ends', error.message);
  else if (!(error instanceof Halt)) ledger.breach('calls succeed', error.stack!);
}

/** Its log has the history of the messages that the breaches name. */
export function verdictOf({ ledger: { breaches, entries, journal } }: Stage): Verdict {
  const offenders = breaches.flatMap(({ detail }) =>
    [...detail.matchAll(/message (\d+)/g)].slice(0, 2).map(([, id]) => Number(id)),
  );
  return { breaches, confirmed: entries.filter(({ isConfirmed }) => isConfirmed).length, log: journal.read(offenders) };
}

/** Each wait is a step with a deadline, or is made of the witness's calls, which have their own. */
async function playSteps(stage: Stage): Promise<void> {
  const { ledger, witness, venue } = stage;
  const step = (name: string, work: Promise<void>, limit = STEP_LIMIT) =>
    within(name, limit * stage.patience, work, () => venue.isWaiting);
  const isUp = () =>
    stage.until('comes back by itself', () => stage.replicas.every(({ rabbit }) => rabbit.health().status === 'up'));
  await step('the first start', stage.startAll());
  for (const [index, fault] of stage.scenario.faults.entries()) {
    const name = `fault ${index + 1} (${fault})`;
    await step(`the sends before ${name}`, stage.sendBurst());
    await sleep(stage.random.below(40));
    stage.chooseVictim();
    stage.note(`FAULT: ${fault}, at ${stage.service.process.name}`);
    const limit = isLong(fault) ? LONG_LIMIT : DRAINING.includes(fault) ? DRAIN_LIMIT : STEP_LIMIT;
    await step(name, ALL_FAULTS[fault](stage), limit);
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
    async () => venue.openConnections === 0 && !(await stage.isConsumed()),
  );
  await stage.collectParked();
  if (ledger.stream) {
    const stored = (await witness.contentOf('work')).flatMap((found) =>
      bodiesIn(found).map((body) => ({ job: ledger.jobIn(body, true), headers: Object.keys(found.headers) })),
    );
    ledger.stream.found(stored);
  }
  const { messageCount } = (await witness.countsOf('dead'))!;
  if (messageCount > 0) ledger.breach('no false dead letter', `the policy's exchange got ${messageCount}`);
}
