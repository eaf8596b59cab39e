import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { ListenerContainer } from 'leveret';
import { repartition, scaleOutAndIn } from './partition-faults.js';
import { type RealFault, retriesLocally } from './scenario.js';
import { isRunning, READER_QUEUE } from './service.js';
import { LONGEST_WAIT, type Stage } from './stage.js';

const HELPER_EXCHANGES = [
  'work.retry',
  'work.retry.return',
  'leveret.delay.destinations',
  'leveret.delay.guard',
  'leveret.delay.due',
  '~leveret.delay.gate',
  'leveret.delay.64',
  'leveret.delay.handover',
];
const WAYS_OUT = ['leveret.delay.destinations', 'leveret.delay.guard'];
const POSITIONS = `${READER_QUEUE}.position`;
const LONG_WAIT = 1500;

/** Each strikes while there is a backlog, and resolves once the service has been told to run again. */
export const FAULTS: Record<RealFault, (stage: Stage) => Promise<void>> = {
  async stop(stage) {
    await stage.service.listener.stop();
    await stage.service.listener.start();
  },

  async 'many stops'(stage) {
    for (let round = 0; round < 8; round++) {
      await FAULTS.stop(stage);
      await sleep(stage.random.below(25));
    }
  },

  async 'stop while starting'({ service: { listener }, random }) {
    await listener.stop();
    const starting = listener.start();
    for (const end = performance.now() + random.below(30); performance.now() < end;) await setImmediate();
    await Promise.all([listener.stop(), starting]);
    await listener.start();
  },

  pause: (stage) => whilePaused(stage, () => stage.sendBurst()),

  async 'many pauses'(stage) {
    for (let round = 0; round < 8; round++) {
      await whilePaused(stage, () => sleep(stage.random.below(25)));
      await sleep(stage.random.below(25));
    }
  },

  'cut while paused': (stage) => whilePaused(stage, () => FAULTS.cut(stage)),

  async 'stop while paused'(stage) {
    await stage.service.listener.pause();
    await FAULTS.stop(stage);
  },

  async 'dependency down'(stage) {
    stage.ledger.isDependencyDown = true;
    await stage.sendBurst();
    // Longer than all the retries of a message.
    await sleep(LONG_WAIT);
    stage.ledger.isDependencyDown = false;
  },

  async restart(stage) {
    await stage.service.stop();
    await stage.startService();
  },

  async 'rolling deploy'(stage) {
    const old = stage.service;
    await stage.startService();
    await sleep(stage.random.below(100));
    await old.stop();
  },

  repartition,
  'scale out and in': scaleOutAndIn,
  async cut(stage) {
    stage.venue.cut();
    await stage.noticesOutage();
  },

  async 'cut consuming'(stage) {
    stage.service.process.cutConsuming();
    await stage.noticesOutage([stage.service]);
  },

  async 'cut beside a standby'(stage) {
    const old = stage.service;
    await stage.startService();
    await stage.sendBurst();
    await FAULTS.cut(stage);
    await stage.until('both processes are back', () => [old, stage.service].every(isRunning));
    await old.stop();
  },

  async silence(stage) {
    stage.venue.silence();
    await stage.noticesOutage();
  },

  async 'listen during cut'(stage) {
    const { rabbit, process } = stage.service;
    const temporary = () => rabbit.listen({ queue: { bindings: [{ exchange: 'amq.fanout' }] } }, () => {});
    let before: ListenerContainer;
    await process.run(async () => (before = await temporary()));
    const cut = FAULTS.cut(stage);
    const closeSoon = async (each: ListenerContainer | Promise<ListenerContainer>) => {
      const listener = await each;
      await sleep(stage.random.below(80));
      await listener.close();
    };
    const closed = process.run(() =>
      Promise.all([before, temporary(), sleep(stage.random.below(60)).then(temporary)].map(closeSoon)),
    );
    await Promise.all([cut, closed]);
  },

  async 'kill broker'(stage) {
    // A quorum queue that the broker is creating as it is killed can stay broken, so every helper is made first.
    const { behaviours, jitter } = stage.scenario;
    if (jitter) await stage.declareLevels();
    await Promise.all(behaviours.map((behaviour) => stage.send(behaviour, LONGEST_WAIT)));
    await stage.finishes();
    await stage.venue.killBroker(() => stage.sendBurst());
  },

  async 'delete exchange'(stage) {
    const name = stage.random.pick(HELPER_EXCHANGES);
    if (WAYS_OUT.includes(name)) {
      // Each stands in for the other, so the manual excludes losing both at once.
      if (stage.hasLostAWayOut) await stage.until('the way out of the levels is repaired', () => hasWaysOut(stage));
      stage.hasLostAWayOut = await hasWaysOut(stage);
    }
    stage.note(name);
    await stage.witness.deleteExchange(name);
  },

  async 'delete reader helper'(stage) {
    const name = stage.random.pick([READER_QUEUE, `${READER_QUEUE}.lock`, POSITIONS]);
    stage.note(name);
    await (name === POSITIONS ? stage.witness.deleteExchange(name) : stage.witness.deleteQueue(name));
  },

  async 'delete positions'(stage) {
    const { witness, ledger } = stage;
    // After a machine has crashed, the new process stands by for a while.
    const { lastProgress } = ledger;
    await stage.send('good');
    await stage.until('comes back by itself', () => ledger.lastProgress > lastProgress);
    await witness.deleteQueue(POSITIONS);
    // Only this process knows the position now. It saves that at a stop or when it next moves; a cut before then can lose it.
    if (stage.random.percent(50)) return FAULTS.restart(stage);
    await stage.send('good');
    await stage.until('the position is saved again', () =>
      witness.contentOf(POSITIONS).then(
        (records) => records.length > 0,
        () => false,
      ),
    );
  },

  'delete queue': (stage) => deleteQueue(stage, false),
  'delete queue while away': (stage) => deleteQueue(stage, true),
};

export async function whilePaused({ service }: Stage, meanwhile: () => Promise<void>): Promise<void> {
  await service.listener.pause();
  service.isPaused = true;
  await meanwhile();
  service.isPaused = false;
  await service.listener.resume();
}

/** AMQP shows no consumers of a stream. Its reader skips nothing once it is bound again, however late it comes. */
async function isBack(stage: Stage): Promise<boolean> {
  if (!stage.scenario.stream) return stage.isConsumed();
  return (await stage.witness.bindings()).some(({ source }) => source === 'orders');
}

async function hasWaysOut({ witness }: Stage): Promise<boolean> {
  const bindings = await witness.bindings();
  const between = bindings.filter(
    ({ source, destination }) => WAYS_OUT.includes(destination) && [...WAYS_OUT, 'leveret.delay.due'].includes(source),
  );
  return between.length === 3;
}

/** What is in a queue goes with it, so this waits until the only messages left are in a retry or a delay. */
async function deleteQueue(stage: Stage, isAway: boolean): Promise<void> {
  const { ledger, scenario } = stage;
  await stage.finishes();
  // Under a policy that cuts waits short, a message is in the queue at any moment.
  const kinds = scenario.policy?.startsWith('short')
    ? []
    : retriesLocally(scenario)
      ? (['delayed to queue'] as const)
      : (['delayed to queue', 'retry after'] as const);
  let retries = 0;
  const subscriptions = stage.replicas.map(({ rabbit }) => rabbit.on('retry', () => retries++));
  const entries = await Promise.all([...kinds, ...kinds].map((behaviour) => stage.send(behaviour, LONG_WAIT)));
  const expected = entries.filter(({ job, isConfirmed }) => isConfirmed && job.behaviour === 'retry after').length;
  await stage.until('the retries wait', () => retries >= expected);
  for (const unsubscribe of subscriptions) unsubscribe();
  if (isAway) await Promise.all(stage.replicas.map((each) => each.stop()));
  await stage.witness.deleteQueue('work');
  for (const entry of ledger.open) entry.isExcused = Math.max(...entry.notBefore.values()) <= Date.now();
  if (!isAway) return stage.until('the queue is back', () => isBack(stage));
  await sleep(stage.random.pick([0, LONG_WAIT + 300]));
  await stage.startAll();
}
