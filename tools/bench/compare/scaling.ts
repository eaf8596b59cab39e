import { randomUUID } from 'node:crypto';
import { CONSUME, LIBRARIES, SEND } from './plan.mjs';
import { printTable, times, verdict, whole } from './report.mjs';
import { interleave } from './rig.mjs';

/** What counts as level. */
const LEAST_RATE = 0.9;
const MOST_MEMORY = 1.1;
const LISTENERS = 200;
const START_SECONDS = 3;

const [leveret, bare] = ['leveret', 'bare'].map((wanted) => LIBRARIES.find(({ id }) => id === wanted));

export async function scaling(rig, { runs = 3 }) {
  const worker = await rig.spawn(leveret);
  const few = await sendAndConsume(rig, worker, 100_000);
  const many = await sendAndConsume(rig, worker, 1_000_000);
  // A longer queue slows the broker too, and this tells by how much.
  const control = await rig.spawn(bare);
  const controlFew = await sendAndConsume(rig, control, 100_000, { validates: false });
  const controlMany = await sendAndConsume(rig, control, 1_000_000, { validates: false });
  const sizes = `${whole(few.count)} to ${whole(many.count)} messages`;

  const workers = [await rig.spawn(leveret), await rig.spawn(leveret, 299)];
  const [alone, crowded] = await interleave(workers, runs, (each) =>
    rig.run(each, { ...CONSUME, count: 30_000, weighs: true }),
  );
  const [{ seconds }] = await interleave([worker], runs, () => startListeners(rig, worker));

  console.log(
    `\nOne run for each number of messages, and medians of ${runs} for the rest. Live memory is the heap and all ` +
      `Buffers after a collection, before the application stops. Level is at least ${LEAST_RATE} × the rate and at ` +
      `most ${MOST_MEMORY} × the memory; what it took to define the other classes is left out.`,
  );
  printTable(
    ['Work', 'Messages/s', 'Ratio', 'Result', 'CPU µs/message', 'Live MB', 'Ratio', 'Result'],
    [
      row(`Sending, ${sizes}`, few.sent, many.sent),
      row(`The same by ${bare.name}`, controlFew.sent, controlMany.sent, noVerdict),
      row(`Consuming, ${sizes}`, few.consumed, many.consumed),
      row(`The same by ${bare.name}`, controlFew.consumed, controlMany.consumed, noVerdict),
      row('Consuming, 1 to 300 payload classes', alone, crowded),
    ],
  );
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

/** The sends are the consumer's preload. */
async function sendAndConsume({ queues, sized }, worker, count, overrides) {
  const job = { ...sized({ count, warmUp: 10_000, weighs: true }), queue: await queues.create() };
  const sent = await worker({ ...job, ...SEND });
  await queues.expect(job.queue, job.total);
  const consumed = await worker({ ...job, ...CONSUME, ...overrides });
  await queues.expect(job.queue, 0);
  await queues.remove(job.queue);
  return { count: job.count, sent, consumed };
}

async function startListeners({ queues }, worker) {
  const names = Array.from({ length: LISTENERS }, () => randomUUID());
  const figures = await worker({ kind: 'start', queues: names });
  for (const name of names) await queues.remove(name);
  return figures;
}

const noVerdict = () => '';

function row(name, small, large, judge = verdict) {
  const megabytes = ({ live }) => (live / 1e6).toFixed(1);
  return [
    name,
    `${whole(small.rate)} to ${whole(large.rate)}`,
    times(large.rate / small.rate),
    judge(large.rate / small.rate >= LEAST_RATE),
    `${small.cpu.toFixed(1)} to ${large.cpu.toFixed(1)}`,
    `${megabytes(small)} to ${megabytes(large)}`,
    `${(large.live / small.live).toFixed(2)} ×`,
    judge(large.live / small.live <= MOST_MEMORY),
  ];
}
