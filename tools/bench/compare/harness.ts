import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { startBroker } from 'leveret/testing';
import { median } from '../results.js';
import type { Figures, MessageJob, Sizes, StartFigures, StartJob, Workload } from './job.js';
import type { Contender } from './plan.js';
import { openQueues, type Queues } from './queues.js';
import { startReplayServer } from './replay-server.js';

const WARM_UP_SHARE = 0.4;
const PROBES = 200;

/** Runs a job in a library's process. */
export interface Worker {
  (job: Omit<MessageJob, 'url'>): Promise<Figures>;
  (job: Omit<StartJob, 'url'>): Promise<StartFigures>;
}

export interface Harness {
  /** The broker's. There is none under `--replay`. */
  readonly version: string | undefined;
  readonly queues: Queues;
  /** Starts a long-lived process. */
  readonly spawn: (contender: Contender, otherClasses?: number) => Promise<Worker>;
  readonly sized: <T extends Pick<Workload, 'count' | 'warmUp'>>(workload: T) => T & Sizes;
  /** One run on a new queue, checked against what the broker then holds. */
  readonly run: (worker: Worker, workload: Workload) => Promise<Figures>;
}

interface HarnessOptions {
  /** Multiplies the number of messages. */
  readonly scale: number;
  /** The folder for CPU profiles. */
  readonly profiles?: string;
  readonly replay?: boolean;
  readonly quick?: boolean;
}

/** Runs `measure` on a private broker, and then ends the broker and the libraries' processes. */
export async function withHarness(
  { scale, profiles, replay, quick }: HarnessOptions,
  measure: (harness: Harness) => Promise<void>,
) {
  const broker = await (replay ? startReplayServer() : startBroker());
  const exits: Promise<unknown>[] = [];
  const children: ChildProcess[] = [];

  async function spawn({ id, name, module, packageFolder }: Contender, otherClasses = 0) {
    const profiling =
      profiles && (id === 'leveret' || id === 'traced') ? ['--cpu-prof', `--cpu-prof-dir=${profiles}`] : [];
    const child = fork(new URL('worker.js', import.meta.url), [module, String(otherClasses)], {
      execArgv: ['--expose-gc', ...profiling],
      env: { ...process.env, LEVERET_PACKAGE_FOLDER: packageFolder },
    });
    const exit = once(child, 'exit');
    children.push(child);
    exits.push(exit);
    const answer = async () => {
      const [message]: unknown[] = await Promise.race([once(child, 'message'), exit.then(() => [])]);
      if (!message) throw new Error(`The process of ${name} ended.`);
      return message;
    };
    await answer();
    const worker = (job: object) => {
      child.send({ url: broker.url, ...job });
      return answer();
    };
    return worker as Worker;
  }

  const sized: Harness['sized'] = (workload) => {
    const count = Math.ceil(workload.count * scale);
    const warmUp = Math.ceil(workload.warmUp ?? count * WARM_UP_SHARE);
    return {
      ...workload,
      count,
      warmUp,
      total: warmUp + count,
      probes: quick ? 1 : Math.ceil(PROBES * Math.min(scale, 1)),
    };
  };

  try {
    const queues = await openQueues(broker.url, { noDelay: true });

    async function run(worker: Worker, workload: Workload) {
      const job = { ...sized(workload), queue: await queues.create(workload.queueType) };
      if (job.kind === 'consume') await queues.preload(job.queue, job);
      if (job.kind === 'replay') await queues.park(job.queue, job);
      const figures = await worker(job);
      // A stream keeps its messages.
      if (job.kind === 'send' && job.isBatched) await queues.expectMembers(job.queue, job.total);
      else if (job.queueType !== 'stream')
        await queues.expect(job.queue, ['send', 'replay'].includes(job.kind) ? job.total : 0);
      if (job.fails) await queues.expect(`${job.queue}.dlq`, job.total + job.probes + 1);
      await queues.remove(job.queue);
      return figures;
    }

    try {
      return await measure({ version: broker.version, queues, spawn, sized, run });
    } finally {
      await queues.close();
    }
  } finally {
    for (const child of children) if (child.connected) child.disconnect();
    await Promise.all(exits);
    await broker.stop();
  }
}

/** The results of `runs` rounds, for each contender. Each round begins with the next contender. */
export async function interleave<T, Result>(contenders: T[], runs: number, measure: (contender: T) => Promise<Result>) {
  const results = contenders.map((): Result[] => []);
  for (let round = 0; round < runs; round++) {
    for (let offset = 0; offset < contenders.length; offset++) {
      const index = (round + offset) % contenders.length;
      results[index]!.push(await measure(contenders[index]!));
    }
  }
  return results;
}

/** The median of each figure. */
export function medians<Result extends Record<string, number | undefined>>(results: Result[]) {
  const medianOf = (key: string) => median(results.map((figures) => figures[key] ?? NaN));
  return Object.fromEntries(Object.keys(results[0]!).map((key) => [key, medianOf(key)])) as Result;
}
