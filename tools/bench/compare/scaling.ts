import { randomUUID } from 'node:crypto';
import { interleave, medians, type Harness, type Worker } from './harness.js';
import type { Figures, Workload } from './job.js';
import { CONSUME, LIBRARIES, SEND, STREAM } from './plan.js';
import { printTable, times, verdict, whole } from './report.js';

/** What counts as level. */
const MIN_RATE = 0.9;
const MAX_MEMORY = 1.1;
const LISTENERS = 200;
const START_SECONDS = 3;
const COLUMNS = ['Work', 'Messages/s', 'Ratio', 'Result', 'CPU µs/message', 'Live MB', 'Ratio', 'Result'];

const leveret = LIBRARIES.find(({ id }) => id === 'leveret')!;
const bare = LIBRARIES.find(({ id }) => id === 'bare')!;

export async function scaling(harness: Harness, { runs = 3, only }: { runs?: number; only?: string }) {
  const worker = await harness.spawn(leveret);
  const stream = await readStreams(harness, worker);
  if (only === 'stream') return printTable(COLUMNS, [stream]);
  const few = await sendAndConsume(harness, worker, 100_000);
  const many = await sendAndConsume(harness, worker, 1_000_000);
  // A longer queue slows the broker too, and this tells by how much.
  const control = await harness.spawn(bare);
  const controlFew = await sendAndConsume(harness, control, 100_000, { validates: false });
  const controlMany = await sendAndConsume(harness, control, 1_000_000, { validates: false });
  const sizes = `${whole(few.count)} to ${whole(many.count)} messages`;

  const workers = [await harness.spawn(leveret), await harness.spawn(leveret, 299)];
  const [alone, crowded] = await interleave(workers, runs, (each) =>
    harness.run(each, { ...CONSUME, count: 30_000, measuresMemory: true }),
  );
  const [starts] = await interleave([worker], runs, () => startListeners(harness, worker));
  const { seconds } = medians(starts!);

  console.log(
    `\nOne run for each number of messages, and medians of ${runs} for the rest. Live memory is the heap and all ` +
      `Buffers after a collection, before the application stops. Level is at least ${MIN_RATE} × the rate and at ` +
      `most ${MAX_MEMORY} × the memory; what it took to define the other classes is left out.`,
  );
  printTable(COLUMNS, [
    row(`Sending, ${sizes}`, few.sent, many.sent),
    row(`The same by ${bare.name}`, controlFew.sent, controlMany.sent, noVerdict),
    row(`Consuming, ${sizes}`, few.consumed, many.consumed),
    row(`The same by ${bare.name}`, controlFew.consumed, controlMany.consumed, noVerdict),
    stream,
    row('Consuming, 1 to 300 payload classes', medians(alone!), medians(crowded!)),
  ]);
  printTable(
    ['Work', 'Target', 'Leveret reached', 'Result'],
    [
      [
        `Start ${LISTENERS} listeners, declaring their queues`,
        `under ${START_SECONDS} s`,
        `${seconds.toFixed(2)} s`,
        verdict(seconds < START_SECONDS),
      ],
    ],
  );
}

async function readStreams({ run, sized }: Harness, worker: Worker) {
  const [few, many] = [100_000, 1_000_000].map((count) => ({ ...STREAM, count, warmUp: 10_000, measuresMemory: true }));
  const name = `Reading a stream, ${whole(sized(few!).count)} to ${whole(sized(many!).count)} messages`;
  return row(name, await run(worker, few!), await run(worker, many!));
}

/** The sends are the consumer's preload. */
async function sendAndConsume(
  { queues, sized }: Harness,
  worker: Worker,
  count: number,
  overrides?: Pick<Workload, 'validates'>,
) {
  const job = { ...sized({ count, warmUp: 10_000, measuresMemory: true }), queue: await queues.create() };
  const sent = await worker({ ...job, ...SEND });
  await queues.expect(job.queue, job.total);
  const consumed = await worker({ ...job, ...CONSUME, ...overrides });
  await queues.expect(job.queue, 0);
  await queues.remove(job.queue);
  return { count: job.count, sent, consumed };
}

async function startListeners({ queues }: Harness, worker: Worker) {
  const names = Array.from({ length: LISTENERS }, () => randomUUID());
  const figures = await worker({ kind: 'start', queues: names });
  for (const name of names) await queues.remove(name);
  return figures;
}

const noVerdict = () => '';

function row(name: string, small: Figures, large: Figures, judge = verdict) {
  const megabytes = ({ live }: Figures) => (live! / 1e6).toFixed(1);
  return [
    name,
    `${whole(small.rate)} to ${whole(large.rate)}`,
    times(large.rate / small.rate),
    judge(large.rate / small.rate >= MIN_RATE),
    `${small.cpu.toFixed(1)} to ${large.cpu.toFixed(1)}`,
    `${megabytes(small)} to ${megabytes(large)}`,
    `${(large.live! / small.live!).toFixed(2)} ×`,
    judge(large.live! / small.live! <= MAX_MEMORY),
  ];
}
