// A process that plays one scenario after another in virtual time, as its parent asks.
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import type { Scenario } from '../walk/scenario.js';
import type { Library } from '../walk/service.js';
import { Stage } from '../walk/stage.js';
import { play, type Verdict, verdictOf } from '../walk/walk.js';
import { Scheduler } from './scheduler.js';
import { SimulatedVenue } from './simulated-venue.js';
import { useVirtualGlobals } from './virtual-globals.js';

/** Several times what the longest scenario takes. */
const MAX_STEPS = 5_000_000;

export interface Order {
  readonly scenario: Scenario;
  /** What the log holds: the history of the messages that a breach names, or of all. Without it, the log is empty. */
  readonly log?: 'offenders' | 'all';
}

export interface Result extends Verdict {
  /** A hash of the time of every step, and of what happened to each message. */
  readonly trace: string;
  readonly virtualMillis: number;
  readonly steps: number;
  readonly cpuMillis: number;
}

const library = createRequire(import.meta.url)('leveret') as Library;
let onUncaught: (error: unknown) => void;

process.on('unhandledRejection', (error) => onUncaught(error));
process.on('uncaughtException', (error) => onUncaught(error));
process.on('disconnect', () => process.exit());
process.on('message', (order: Order) => {
  simulate(order).then(
    (result) => process.send!(result),
    (error: unknown) => {
      console.error(error);
      process.exit(1);
    },
  );
});

async function simulate({ scenario, log }: Order): Promise<Result> {
  const cpuBefore = process.cpuUsage();
  const scheduler = new Scheduler(scenario.seed);
  useVirtualGlobals(scheduler);
  const venue = new SimulatedVenue(scenario, scheduler);
  const stage = new Stage(library, scenario, venue);
  const { ledger } = stage;
  venue.reportTo(ledger.journal, log !== undefined);
  onUncaught = (error) => {
    if (!scheduler.owner?.hasCrashed) ledger.breach('nothing is uncaught', (error as Error)?.stack ?? String(error));
  };
  scheduler.onBusyWait = () => ledger.breach('no busy wait', 'a process sets one immediate after another');

  let isOver = false;
  scheduler.at(0, undefined, () => void play(stage).finally(() => (isOver = true)));
  await scheduler.runUntil(() => isOver || scheduler.steps > MAX_STEPS, onUncaught);
  if (!isOver) ledger.breach('the simulation ends', `${scheduler.steps} steps in ${scheduler.now.toFixed()} ms`);

  const verdict = verdictOf(stage);
  const fates = ledger.entries.map(({ calls, successes, isParked, isConfirmed }) => [
    calls,
    successes,
    isParked,
    isConfirmed,
  ]);
  const { user, system } = process.cpuUsage(cpuBefore);
  return {
    ...verdict,
    log: log === 'all' ? ledger.journal.read('all') : log ? verdict.log : [],
    trace: createHash('sha256')
      .update(JSON.stringify([scheduler.checksum, scheduler.steps, fates]))
      .digest('hex')
      .slice(0, 16),
    virtualMillis: scheduler.now,
    steps: scheduler.steps,
    cpuMillis: (user + system) / 1000,
  };
}
