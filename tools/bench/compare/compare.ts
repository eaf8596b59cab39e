import { printTable, record } from '../results.js';
import { interleave, medians, type Harness, type Worker } from './harness.js';
import type { Figures } from './job.js';
import { contenderOf, RELEASE, type Contender, type NamedWorkload, type Row } from './plan.js';
import { whole } from './report.js';

interface CompareOptions {
  readonly workloads: NamedWorkload[];
  readonly libraries: Contender[];
  readonly runs?: number;
}

export async function compare(harness: Harness, { workloads, libraries, runs = 5 }: CompareOptions) {
  const workers = new Map<Contender, Worker>();
  const details: string[][] = [];
  for (const workload of workloads) {
    const ours = contenderOf(workload.ours);
    const rows = [...workload.rows, ...(workload.isInRelease ? [{ peers: [RELEASE.id] }] : [])];
    const peers = libraries.filter(({ id }) => rows.some((row) => row.peers.includes(id)));
    const contenders = [ours, ...peers];
    for (const each of contenders) if (!workers.has(each)) workers.set(each, await harness.spawn(each));
    const results = await interleave(contenders, runs, (contender) =>
      harness.run(workers.get(contender)!, { ...workload, ...contender.overrides }).catch((cause: unknown) => {
        throw new Error(`${contender.name} failed at ${workload.id}.`, { cause });
      }),
    );
    const byId = new Map(contenders.map(({ id }, index) => [id, results[index]!]));
    for (const row of rows)
      if (row.peers.every((id) => byId.has(id))) recordRow(workload, row, results[0]!, byId, !!harness.version);
    for (const [index, { name }] of contenders.entries()) {
      const { rate, cpu, p50, p99 } = medians(results[index]!);
      const costs = [cpu, p50, p99].map((each) => (Number.isNaN(each) ? '' : each.toFixed(2)));
      details.push([index === 0 ? workload.name : '', name, whole(rate), ...costs]);
    }
  }
  printTable(['Work', 'Library', 'Messages/s', 'CPU µs/message', 'p50 ms', 'p99 ms'], details);
}

/** Of several peers, the one whose median is best counts. The targets are for a real broker. */
function recordRow({ name }: NamedWorkload, row: Row, ours: Figures[], byId: Map<string, Figures[]>, isReal: boolean) {
  const { peers, figure = 'rate', target } = row;
  const [best] = peers.toSorted((a, b) => medians(byId.get(b)!).rate - medians(byId.get(a)!).rate);
  const peer = best === RELEASE.id ? RELEASE : contenderOf(best);
  record({
    work: figure === 'cpu' ? `${name}: CPU time` : name,
    against: peers.length > 1 ? `the fastest of ${peers.length} peers, ${peer.name}` : peer.name,
    ratios: ours.map((run, round) => run[figure] / byId.get(best!)![round]![figure]),
    [figure === 'cpu' ? 'atMost' : 'atLeast']: isReal ? target : undefined,
  });
}
