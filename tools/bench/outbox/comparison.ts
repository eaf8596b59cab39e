// Times some work against its baseline, or against ten times as much of itself.
import { liveBytes } from '../live-bytes.js';
import { record } from '../results.js';
import { type DatabaseName, rabbit } from './stage.js';

/** Sets `count` messages up, and passes to `time` what starts the work. The work calls `done` for each message. */
export type Workload = (count: number, time: (start: (done: () => void) => unknown) => Promise<void>) => Promise<void>;

export interface Comparison {
  readonly work: string;
  readonly against: string;
  readonly database: DatabaseName;
  readonly atLeast?: number;
  /** Whether `--quick` and `--scaling` have it. */
  readonly isHeadline?: boolean;
  /** The usual number of messages, as a share of `--messages`. */
  readonly share: number;
  readonly run: Workload;
  readonly baseline: Workload;
}

/** "No slower" and "no larger", less what two runs of the same thing differ by. */
export const [FLAT_RATE, FLAT_MEMORY] = [0.9, 1.1];
const MEMORY_SAMPLES = 4;

export async function compare(comparison: Comparison, messages: number, rounds: number) {
  const { work, against, atLeast, share, run, baseline } = comparison;
  const count = Math.ceil(messages * share);
  for (const workload of [baseline, run]) await measure(workload, Math.ceil(count / 4));
  const ratios: number[] = [];
  while (ratios.length < rounds) {
    const [base, own] = [await measure(baseline, count), await measure(run, count)];
    ratios.push(own.rate / base.rate);
  }
  record({ work, against, ratios, atLeast });
}

export async function compareWithTenTimes({ work, share, run }: Comparison, messages: number, rounds: number) {
  const count = Math.ceil(messages * share);
  await measure(run, count);
  const [rates, sizes]: [number[], number[]] = [[], []];
  while (rates.length < rounds) {
    const [usual, large] = [await measure(run, count, MEMORY_SAMPLES), await measure(run, 10 * count, MEMORY_SAMPLES)];
    rates.push(large.rate / usual.rate);
    sizes.push(large.bytes / usual.bytes);
  }
  const against = 'the usual backlog';
  record({ work: `${work}: rate at ten times the backlog`, against, ratios: rates, atLeast: FLAT_RATE });
  record({ work: `${work}: live memory at ten times the backlog`, against, ratios: sizes, atMost: FLAT_MEMORY });
}

/** The rate of all `count` messages, and the largest of some samples of the live memory. Sampling is not timed. */
async function measure(workload: Workload, count: number, samples = 0) {
  let [millis, bytes, left] = [0, 0, count];
  const interval = Math.ceil(count / (samples + 1));
  await workload(count, async (start) => {
    const began = performance.now();
    await new Promise<void>((resolve, reject) => {
      const done = () => {
        if (--left === 0) resolve();
        if (left <= 0 || left % interval !== 0) return;
        const paused = performance.now();
        bytes = Math.max(bytes, liveBytes());
        millis -= performance.now() - paused;
      };
      Promise.resolve(start(done)).catch(reject);
    });
    millis += performance.now() - began;
  });
  await rabbit.admin.purgeQueue('q');
  return { rate: (count * 1000) / millis, bytes };
}
