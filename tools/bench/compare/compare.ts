import { interleave, medians, type Harness } from './harness.js';
import type { Figures } from './job.js';
import { RELEASE, TARGETS, type Contender, type NamedWorkload, type Target } from './plan.js';
import { printTable, times, verdict, whole } from './report.js';

interface CompareOptions {
  readonly workloads: NamedWorkload[];
  readonly libraries: Contender[];
  readonly runs?: number;
}

interface Row extends Figures {
  readonly workload: NamedWorkload;
  readonly library: Contender;
  readonly runs: readonly Figures[];
  readonly slowest: number;
  readonly fastest: number;
}

export async function compare(harness: Harness, { workloads, libraries, runs = 5 }: CompareOptions) {
  const processes = [];
  for (const library of libraries) processes.push({ ...library, worker: await harness.spawn(library) });

  const rows: Row[] = [];
  for (const workload of workloads) {
    const since = performance.now();
    const contenders = processes.filter(({ id }) => id === 'leveret' || workload.peers.includes(id));
    const results = await interleave(contenders, runs, ({ name, worker, overrides }) =>
      harness.run(worker, { ...workload, ...overrides }).catch((cause: unknown) => {
        throw new Error(`${name} failed at ${workload.id}.`, { cause });
      }),
    );
    for (const [index, figures] of results.entries()) {
      const rates = figures.map(({ rate }) => rate);
      const range = { slowest: Math.min(...rates), fastest: Math.max(...rates) };
      rows.push({ workload, library: contenders[index]!, runs: figures, ...medians(figures), ...range });
    }
    console.error(`${workload.id} took ${whole((performance.now() - since) / 1000)} s`);
  }

  console.log(
    `\nMedians of ${runs} interleaved runs. Latency is to the confirm or the reply; for consuming, it is from a send ` +
      'to its handler, one at a time on an empty queue. The CPU time of RPC covers caller and responder.',
  );
  printTable(
    ['Work', 'Library', 'Messages/s', 'Slowest to fastest run', 'CPU µs/message', 'p50 ms', 'p99 ms'],
    rows.map(({ workload, library, rate, slowest, fastest, cpu, p50, p99 }, index) => [
      rows[index - 1]?.workload === workload
        ? ''
        : `${workload.name} (${whole(harness.sized(workload).count)} messages)`,
      library.name,
      whole(rate),
      `${whole(slowest)} to ${whole(fastest)}`,
      cpu.toFixed(1),
      p50.toFixed(2),
      p99.toFixed(2),
    ]),
  );
  // The targets are for a real broker.
  if (harness.version)
    printTable(
      ['Work', 'Target', 'Leveret reached', 'Range of the rounds', 'Result'],
      TARGETS.flatMap((target) => judge(target, rows)),
    );
  if (libraries.some(({ id }) => id === RELEASE.id)) {
    printTable(
      ['Work', 'Messages/s, release', 'Working tree', 'Ratio', 'CPU µs/message, release', 'Working tree', 'Ratio'],
      workloads.filter(({ peers }) => peers.includes(RELEASE.id)).map((workload) => compareWithRelease(workload, rows)),
    );
  }
}

function compareWithRelease(workload: NamedWorkload, rows: Row[]) {
  const rowOf = (id: string) => rows.find((row) => row.workload === workload && row.library.id === id)!;
  const [release, current] = [rowOf(RELEASE.id), rowOf('leveret')];
  return [
    workload.name,
    whole(release.rate),
    whole(current.rate),
    times(current.rate / release.rate),
    release.cpu.toFixed(1),
    current.cpu.toFixed(1),
    `${(current.cpu / release.cpu).toFixed(2)} ×`,
  ];
}

/** Each round gives a ratio of two runs that were close in time, so the machine's changes of pace cancel out. */
function judge({ workload, figure, ratio, peer }: Target, rows: Row[]) {
  const [ours, theirs] = ['leveret', peer].map((id) =>
    rows.find((row) => row.workload.id === workload && row.library.id === id),
  );
  if (!ours || !theirs) return [];
  const ratios = ours.runs.map((run, round) => run[figure] / theirs.runs[round]![figure]);
  const { reached } = medians(ratios.map((each) => ({ reached: each })));
  const isCost = figure === 'cpu';
  return [
    [
      ours.workload.name,
      `${isCost ? 'CPU at most' : 'rate'} ${ratio} × ${theirs.library.name}`,
      times(reached, isCost ? 'up' : 'down'),
      `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`,
      verdict(isCost ? reached <= ratio : reached >= ratio),
    ],
  ];
}
