// How partitions scale, what they cost, and how soon they start, on a private broker. It fails if a target is missed.
import { RabbitApplication } from 'leveret';
import { startBroker } from 'leveret/testing';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Deadline } from '../../chaos/deadline.js';
import { Supervised } from '../../chaos/supervised.js';
import { record, type Result } from '../results.js';
import type { Settings } from './worker.js';

const broker = await startBroker();
const folder = mkdtempSync(join(tmpdir(), 'leveret-bench-'));
const sender = new RabbitApplication({ url: broker.url, log() {} });
const deadline = new Deadline(900, () => {});
let queues = 0;

interface Load extends Omit<Settings, 'url' | 'queue'> {
  readonly processes: number;
  readonly messages: number;
  readonly keys: number;
  readonly bytes?: number;
}

/** Messages a second, over a backlog that is all in the queue itself at the start. */
async function rateOf({ processes, messages, keys, bytes = 100, ...listener }: Load): Promise<number> {
  const queue = `ledger-${++queues}`;
  const settings: Settings = { url: broker.url, queue, ...listener };
  const spawn = () => new Supervised(new URL('worker.ts', import.meta.url), settings, join(folder, 'log'));
  const workers = Array.from({ length: processes }, spawn);
  try {
    await deadline.waitUntil('the workers', () => workers.every(({ ready }) => ready));
    const text = 'x'.repeat(bytes);
    for (let from = 0; from < messages; from += 500) {
      const ids = Array.from({ length: 500 }, (_, index) => from + index);
      await Promise.all(
        ids.map((id) => sender.template.convertAndSend('', queue, { key: `account ${id % keys}`, text })),
      );
    }
    for (const worker of workers) worker.send('start');
    const handled = () => workers.reduce((sum, { status }) => sum + Number(status ?? 0), 0);
    const timeOf = async (share: number) => {
      await deadline.waitUntil('the handlers', () => handled() >= share * messages, 2);
      return [performance.now(), handled()] as const;
    };
    const [[start, before], [end, after]] = [await timeOf(1 / messages), await timeOf(1)];
    return (1000 * (after - before)) / (end - start);
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
  }
}

async function compare(row: Omit<Result, 'ratios'>, ours: Load, base: Partial<Load>): Promise<void> {
  const theirs = await rateOf({ ...ours, ...base });
  record({ ...row, ratios: [(await rateOf(ours)) / theirs] });
}

try {
  console.log(`RabbitMQ ${broker.version}, Node ${process.version}`);
  await sender.start();
  const slow = { partitions: 8, concurrency: 2, wait: 5, keys: 1000 };
  await compare(
    { work: 'Partitions: four processes, a handler that waits 5 ms', against: 'one process', atLeast: 3.5 },
    { ...slow, processes: 4, messages: 30_000 },
    { processes: 1, messages: 7500 },
  );
  const empty = { partitions: 8, concurrency: 20, wait: 0, processes: 1, messages: 100_000, keys: 1000 };
  const plain = { partitions: undefined };
  const cost = (work: string) => ({ work: `Partitions: ${work}`, against: 'no partitions', atLeast: 0.3 });
  await compare(cost('an empty handler'), empty, plain);
  await compare(cost('an empty handler, one key'), { ...empty, keys: 1, messages: 50_000 }, plain);
  await compare(cost('an empty handler, 64 kB'), { ...empty, bytes: 64_000, messages: 5000 }, plain);

  for (const time of ['first', 'next']) {
    await using rabbit = new RabbitApplication({ url: broker.url, log() {} });
    await rabbit.listen({ queue: { name: 'wide', type: 'quorum' }, orderBy: String, partitions: 256 }, () => {});
    const start = performance.now();
    await rabbit.start();
    const seconds = (performance.now() - start) / 1000;
    record({ work: `The ${time} start of 256 partitions: time`, against: '10 s', ratios: [seconds / 10], atMost: 1 });
  }
} finally {
  await sender.stop();
  await broker.stop();
  rmSync(folder, { recursive: true });
}
