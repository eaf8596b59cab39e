import { setTimeout as sleep } from 'node:timers/promises';
import { FAULTS, whilePaused } from './faults.js';
import { KEYS } from './ledger.js';
import { breakerDelaysOf, heartbeatOf, retriesLocally, type SimulatedFault } from './scenario.js';
import type { Service } from './service.js';
import type { Stage } from './stage.js';

const MINUTE = 60_000;
const CONSUMER_TIMEOUT = 30 * MINUTE;
/** Twice a quorum queue's delivery limit. */
const MAX_CRASHES = 40;

/** The faults that need the venue's powers, or more time than a real walk has. */
export const SIMULATED_FAULTS: Record<SimulatedFault, (stage: Stage) => Promise<void>> = {
  async crash(stage) {
    await crashSoon(stage, stage.service, 'process');
    await replace(stage);
  },

  async 'many crashes'(stage) {
    await crashSoon(stage, stage.service, 'process');
    for (let round = 0; round < 2; round++) {
      const starting = replace(stage, 0);
      await Promise.all([starting, crashSoon(stage, stage.service, 'process', 600)]);
    }
    await replace(stage);
  },

  async 'crash while stopping'(stage) {
    await Promise.all([stage.service.stop(), crashSoon(stage, stage.service, 'process', 40)]);
    await replace(stage);
  },

  /** The broker has stored none of the copies that the process has made meanwhile. */
  async 'crash under alarm'(stage) {
    await underAlarm(stage, async () => {
      await sleep(stage.random.below(1000));
      await crashSoon(stage, stage.service, 'process');
    });
    await replace(stage);
  },

  async 'machine crash'(stage) {
    await crashSoon(stage, stage.service, 'machine');
    await replace(stage);
  },

  async 'crashing message'(stage) {
    const [culprit] = await Promise.all([stage.send('crashes'), stage.sendBurst()]);
    const crashed = () => stage.replicas.findIndex(({ process }) => process.hasCrashed);
    const promise = 'a message that crashes the process is parked';
    while (culprit.isConfirmed && !(culprit.isParked && crashed() < 0)) {
      await stage.finishes(() => culprit.isParked || crashed() >= 0);
      if (culprit.calls > MAX_CRASHES)
        stage.halt(promise, `message ${culprit.job.id} crashed ${culprit.calls} processes`);
      if (crashed() < 0) continue;
      await sleep(stage.random.below(300));
      await stage.startService(crashed());
    }
  },

  async partition(stage) {
    const heal = stage.venue.powers!.isolate(stage.service.process);
    await stage.sendBurst();
    // Some end before either side notices, and some when only one has.
    await sleep(stage.random.below(5 * heartbeatOf(stage.scenario)));
    heal();
    // The client may already have given up a connection that it has not closed yet.
    await sleep(heartbeatOf(stage.scenario));
  },

  async 'store down'(stage) {
    stage.ledger.bodies.isDown = true;
    await stage.sendBurst();
    await sleep(stage.random.pick([300, 3000, 20_000]));
    stage.ledger.bodies.isDown = false;
  },

  /** The longer one outlasts the timeout of a send. */
  alarm: (stage) => underAlarm(stage, () => sleep(stage.random.pick([300, 3000, 45_000]))),

  async 'restart broker'(stage) {
    await Promise.all([stage.sendBurst(), stage.venue.powers!.restartBroker()]);
  },

  'deploy during outage': (stage) =>
    duringOutage(stage, async () => {
      for (let rounds = 1 + stage.random.below(3); rounds > 0; rounds--) {
        await sleep(stage.random.below(1500));
        stage.chooseVictim();
        await FAULTS[stage.random.pick(['restart', 'rolling deploy'])](stage);
      }
      await sleep(stage.random.below(1500));
    }),

  async 'queue removed and added'({ service: { listener }, random }) {
    await listener.removeQueue();
    await sleep(random.below(100));
    await listener.addQueue();
  },

  async 'concurrency changes'({ service: { listener }, random, scenario }) {
    for (let round = 0; round < 5; round++) {
      await listener.setConcurrency(2 + random.below(scenario.concurrency! - 1));
      await sleep(random.below(50));
    }
  },

  async 'lone poison'(stage) {
    const { ledger, scenario } = stage;
    await stage.finishes();
    // These close the breaker, and push earlier failures out of its window.
    await Promise.all(Array.from({ length: 30 }, () => stage.send('good')));
    await stage.finishes();
    const poison = await stage.send('poison', 0, 0);
    // A success counts only if it begins after the failure.
    await stage.until('a lone message runs', () => !poison.isConfirmed || !!poison.failedAfter);
    await sleep(stage.random.below(5000));
    const good = await stage.send('good', 0, KEYS);
    await sleep(1000);
    if (good.isConfirmed && good.successes === 0)
      ledger.breach('a poison message delays no other', `message ${good.job.id} waits for message ${poison.job.id}`);
    // Only the process that has seen a success knows that the dependency works.
    if (scenario.replicas || !poison.isConfirmed || !good.isConfirmed) return;
    await stage.until('a poison message is parked after one success', async () => {
      await stage.collectParked();
      return poison.isParked;
    });
  },

  async 'long outage'(stage) {
    const { ledger, scenario } = stage;
    const calls = () => ledger.entries.reduce((sum, entry) => sum + entry.calls, 0);
    // The longest outlasts 20 consumer timeouts, and so a quorum queue's delivery limit.
    const [before, duration] = [calls(), stage.random.pick([5, 5, 40, 40, 40, 40, 120, 120, 660]) * MINUTE];
    await duringOutage(stage, () => sleep(duration));
    const allowed = stage.replicas.length * (500 + (8 * duration) / breakerDelaysOf(scenario).maxDelay);
    if (calls() - before > allowed) ledger.breach('an open breaker spares the dependency', `${calls() - before} calls`);
  },

  'long pause': (stage) =>
    whilePaused(stage, async () => {
      await stage.sendBurst();
      await sleep(stage.random.pick([2, 35, 70]) * MINUTE);
    }),

  async 'long waits'(stage) {
    const { random, scenario } = stage;
    const longest = random.pick([5, 5, 35, 90]) * MINUTE;
    const kinds = [
      'delayed',
      'delayed to queue',
      ...(retriesLocally(scenario) ? [] : ['retry after' as const]),
    ] as const;
    await stage.finishes();
    await Promise.all(kinds.map((behaviour) => stage.send(behaviour, longest - random.below(longest / 2))));
    const first = random.below(longest / 2);
    await sleep(first);
    if (scenario.stream !== 'unnamed') await FAULTS.restart(stage);
    await sleep(longest - first);
  },

  async 'consumer timeout'(stage) {
    await stage.finishes();
    const [stuck] = await Promise.all([stage.send('hangs once'), stage.sendBurst()]);
    if (!stuck.isConfirmed) return;
    await sleep(CONSUMER_TIMEOUT + MINUTE);
    await stage.finishes(() => stuck.successes > 0 || stuck.isParked);
  },
};

/** At one of the process's next steps. An idle process takes few, so it crashes after half a second at the latest. */
async function crashSoon(stage: Stage, { process }: Service, what: 'process' | 'machine', steps = 200): Promise<void> {
  const powers = stage.venue.powers!;
  powers.crash(process, what, stage.random.below(steps));
  for (let waited = 0; waited < 500 && !process.hasCrashed; waited += 5) await sleep(5);
  powers.crash(process, what);
}

async function replace(stage: Stage, delay = stage.random.pick([0, 20, 700])): Promise<void> {
  if (delay > 0) await sleep(delay);
  await stage.startService();
}

async function underAlarm(stage: Stage, meanwhile: () => Promise<void>): Promise<void> {
  stage.venue.powers!.setAlarm(true);
  const sending = stage.sendBurst();
  await meanwhile();
  stage.venue.powers!.setAlarm(false);
  await sending;
}

async function duringOutage(stage: Stage, meanwhile: () => Promise<void>): Promise<void> {
  stage.ledger.isDependencyDown = true;
  await stage.sendBurst();
  await meanwhile();
  stage.note('the dependency is back');
  stage.ledger.isDependencyDown = false;
}
