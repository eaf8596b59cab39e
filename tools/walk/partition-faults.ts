import { setTimeout as sleep } from 'node:timers/promises';
import { partsOf } from '../../packages/core/dist/internal.js';
import { applyPlan, Broker, planDeploy, setUpOf } from '../../packages/operations/dist/index.js';
import type { Service } from './service.js';
import type { Stage } from './stage.js';

const BALANCE_TIME = 15_000;

export async function scaleOutAndIn(stage: Stage): Promise<void> {
  const extras = Array.from({ length: 1 + stage.random.below(3) }, () => stage.newService());
  await Promise.all([stage.sendBurst(), ...extras.map((each) => each.start())]);
  await balances(stage, [...stage.replicas, ...extras]);
  await Promise.all([stage.sendBurst(), ...extras.map((each) => each.stop())]);
  await balances(stage, stage.replicas);
}

async function balances(stage: Stage, services: readonly Service[]): Promise<void> {
  const count = stage.partitions!;
  const shares = () => services.map(({ rabbit }) => rabbit.health().listeners[0]?.partitions ?? []);
  const isEven = () =>
    new Set(shares().flat()).size === count &&
    shares().flat().length === count &&
    shares().every(({ length }) => length <= Math.ceil(count / services.length));
  const start = performance.now();
  await stage.until('partitions are shared evenly', isEven);
  // On a real broker, the time depends on the other walks.
  if (stage.scenario.version && performance.now() - start > BALANCE_TIME)
    stage.ledger.breach('partitions are shared within 15 s', JSON.stringify(shares()));
}

/** An `apply` is killed on its way to one number of partitions, and the next goes on to the same or another. */
export async function repartition(stage: Stage): Promise<void> {
  const { random, replicas } = stage;
  await Promise.all(replicas.map(({ listener }) => listener.pause()));
  await stage.sendBurst();
  await sleep(random.below(100));
  await Promise.all(replicas.map((each) => each.stop()));
  // The broker may not have given up a silent connection yet.
  const queues = [
    'work',
    ...Array.from({ length: stage.partitions! }, (_, partition) => `work.partition.${partition}`),
  ];
  await stage.until('no consumer is left', async () => {
    const counts = await Promise.all(queues.map((queue) => stage.witness.countsOf(queue)));
    return counts.every((each) => !each?.consumerCount);
  });
  const others = [2, 3, 4, 5].filter((count) => count !== stage.partitions);
  stage.partitions = random.pick(others);
  await Promise.all([apply(stage, 1 + random.below(8)), stage.sendBurst()]);
  if (random.percent(30)) stage.partitions = random.pick([2, 3, 4, 5]);
  await apply(stage, Infinity);
  await stage.startAll();
}

/** It dies soon after it has reported progress so many times. */
async function apply(stage: Stage, reports: number): Promise<void> {
  const { venue, witness, random } = stage;
  const service = stage.newService();
  const { process } = service;
  let isKilled = false;
  const report = (text: unknown) => {
    if (typeof text === 'string') stage.note(`apply: ${text}`);
    if (--reports !== 0) return;
    isKilled = true;
    if (venue.powers) venue.powers.crash(process, 'process', random.below(40));
    else venue.cut();
  };
  await process.run(async () => {
    await service.listen();
    const setUp = await setUpOf(partsOf.get(service.rabbit)!.model);
    await using broker = new Broker(setUp.checked, witness.managementUrl);
    const management = witness.management ?? (await broker.management([]))!;
    const target = { setUp, broker, management, session: await broker.connect() };
    const watch = { signal: new AbortController().signal, onStep: report, onProgress: report };
    await applyPlan(await planDeploy(target, { prune: false }), target, watch).catch((error: unknown) => {
      if (!isKilled) throw error;
    });
  });
}
