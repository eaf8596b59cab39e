import { randomUUID } from 'node:crypto';
import { record } from '../results.js';
import { interleave, type Harness } from './harness.js';
import type { Figures } from './job.js';
import { CONSUME, contenderOf, type NamedWorkload } from './plan.js';

/** What counts as level. */
const [MIN_RATE, MAX_MEMORY] = [0.9, 1.1];
const [LISTENERS, START_SECONDS] = [200, 3];

/** Live memory is the heap and all Buffers after a collection, without what it takes to define the other classes. */
export async function scaling(
  harness: Harness,
  { workloads, runs = 3 }: { workloads: NamedWorkload[]; runs?: number },
) {
  for (const workload of workloads) {
    const worker = await harness.spawn(contenderOf(workload.ours));
    // Both sizes get a process that is warm.
    await harness.run(worker, workload);
    const { warmUp } = harness.sized(workload);
    const [few, many] = await interleave([1, 10], runs, (times) =>
      harness.run(worker, { ...workload, warmUp, count: times * workload.count, measuresMemory: true }),
    );
    recordBoth(`${workload.name}, ten times as many`, 'the usual number', many!, few!);
  }

  const workers = [await harness.spawn(contenderOf()), await harness.spawn(contenderOf(), 299)];
  const [alone, crowded] = await interleave(workers, runs, (each) =>
    harness.run(each, { ...CONSUME, count: 30_000, measuresMemory: true }),
  );
  recordBoth('Consume, with 300 payload classes', 'one class', crowded!, alone!);

  const [starts] = await interleave([workers[0]!], runs, async (worker) => {
    const queues = Array.from({ length: LISTENERS }, () => randomUUID());
    const { seconds } = await worker({ kind: 'start', queues });
    for (const name of queues) await harness.queues.remove(name);
    return seconds / START_SECONDS;
  });
  record({ work: `Start ${LISTENERS} listeners: time`, against: `${START_SECONDS} s`, ratios: starts!, atMost: 1 });
}

function recordBoth(work: string, against: string, ours: Figures[], base: Figures[]): void {
  const ratiosOf = (figure: 'rate' | 'live') => ours.map((run, round) => run[figure]! / base[round]![figure]!);
  record({ work, against, ratios: ratiosOf('rate'), atLeast: MIN_RATE });
  record({ work: `${work}: memory`, against, ratios: ratiosOf('live'), atMost: MAX_MEMORY });
}
