import { fork } from 'node:child_process';
import { once } from 'node:events';
import { startBroker } from 'leveret/testing';
import { openQueues } from './queues.mjs';

const WARM_UP_SHARE = 0.4;
const PROBES = 200;

/** Runs `measure` on a private broker, and then ends the broker and the libraries' processes. */
export async function withRig({ scale, profiles }, measure) {
  const broker = await startBroker();
  const exits = [];
  const children = [];

  /** Gives a function that runs a job in a new, long-lived process. */
  async function spawn({ name, module }, otherClasses = 0) {
    const profiling = profiles && module === 'leveret' ? ['--cpu-prof', `--cpu-prof-dir=${profiles}`] : [];
    const child = fork(new URL('worker.mjs', import.meta.url), [module, String(otherClasses)], {
      execArgv: ['--expose-gc', ...profiling],
    });
    const exit = once(child, 'exit');
    children.push(child);
    exits.push(exit);
    const answer = async () => {
      const [message] = await Promise.race([once(child, 'message'), exit.then(() => [])]);
      if (!message) throw new Error(`The process of ${name} ended.`);
      return message;
    };
    await answer();
    return (job) => {
      child.send({ url: broker.url, ...job });
      return answer();
    };
  }

  function sized(workload) {
    const count = Math.ceil(workload.count * scale);
    const warmUp = Math.ceil(workload.warmUp ?? count * WARM_UP_SHARE);
    return { ...workload, count, warmUp, total: warmUp + count, probes: Math.ceil(PROBES * Math.min(scale, 1)) };
  }

  try {
    const queues = await openQueues(broker.url, { noDelay: true });

    /** One run on a new queue, checked against what the broker then holds. */
    async function run(worker, workload) {
      const job = { ...sized(workload), queue: await queues.create(workload.queueType) };
      if (job.kind === 'consume') await queues.preload(job.queue, job);
      const figures = await worker(job);
      await queues.expect(job.queue, job.kind === 'send' ? job.total : 0);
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

/** The median of each figure over `runs` rounds, for each entrant. Each round begins with the next one. */
export async function interleave(entrants, runs, measure) {
  const results = entrants.map(() => []);
  for (let round = 0; round < runs; round++) {
    for (let place = 0; place < entrants.length; place++) {
      const index = (round + place) % entrants.length;
      results[index].push(await measure(entrants[index], round));
    }
  }
  return results.map(summarise);
}

function summarise(results) {
  const sorted = (key) => results.map((figures) => figures[key]).sort((a, b) => a - b);
  const median = (values) => (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
  const medians = Object.fromEntries(Object.keys(results[0]).map((key) => [key, median(sorted(key))]));
  return { ...medians, slowest: sorted('rate')[0], fastest: sorted('rate').at(-1) };
}
