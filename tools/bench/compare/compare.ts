import { LIBRARIES, TARGETS, WORKLOADS } from './plan.mjs';
import { printTable, times, verdict, whole } from './report.mjs';
import { interleave } from './rig.mjs';

export async function compare(rig, { workloads, libraries, runs = 5 }) {
  const processes = [];
  for (const library of libraries) processes.push({ ...library, worker: await rig.spawn(library) });

  const rows = [];
  for (const workload of workloads) {
    const since = performance.now();
    const entrants = processes.filter(({ isBare }) => !isBare || workload.kind === 'consume');
    const medians = await interleave(entrants, runs, ({ name, worker, isBare }) =>
      rig.run(worker, { ...workload, validates: !isBare }).catch((cause) => {
        throw new Error(`${name} failed at ${workload.id}.`, { cause });
      }),
    );
    rows.push(...entrants.map((library, index) => ({ workload, library, ...medians[index] })));
    console.error(`${workload.id} took ${whole((performance.now() - since) / 1000)} s`);
  }

  console.log(
    `\nMedians of ${runs} interleaved runs. Latency is to the confirm or the reply; for consuming, it is from a send ` +
      'to its handler, one at a time on an empty queue. The CPU time of RPC covers caller and responder.',
  );
  printTable(
    ['Work', 'Library', 'Messages/s', 'Slowest to fastest run', 'CPU µs/message', 'p50 ms', 'p99 ms'],
    rows.map(({ workload, library, rate, slowest, fastest, cpu, p50, p99 }, index) => [
      rows[index - 1]?.workload === workload ? '' : `${workload.name} (${whole(rig.sized(workload).count)} messages)`,
      library.name,
      whole(rate),
      `${whole(slowest)} to ${whole(fastest)}`,
      cpu.toFixed(1),
      p50.toFixed(2),
      p99.toFixed(2),
    ]),
  );
  printTable(
    ['Work', 'Target', 'Leveret reached', 'Result'],
    TARGETS.map((target) => judge(target, rows)),
  );
}

function judge({ workload, ratio, peers, against }, rows) {
  const rateOf = (id) => rows.find((row) => row.workload.id === workload && row.library.id === id)?.rate;
  const cells = [WORKLOADS.find(({ id }) => id === workload).name, `${ratio} × ${against}`];
  if (!['leveret', ...peers].every(rateOf)) return [...cells, '', 'not measured'];
  const [fastest] = peers.toSorted((a, b) => rateOf(b) - rateOf(a));
  const reached = rateOf('leveret') / rateOf(fastest);
  const { name } = LIBRARIES.find(({ id }) => id === fastest);
  return [...cells, `${times(reached)} ${name}`, verdict(reached >= ratio)];
}
