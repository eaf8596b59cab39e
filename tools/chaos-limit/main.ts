import { RabbitApplication } from 'leveret';
import { startBroker } from 'leveret/testing';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { integer, log, readFlags } from '../chaos/command.js';
import { Deadline } from '../chaos/deadline.js';
import { Supervised } from '../chaos/supervised.js';
import { Random } from '../walk/random.js';
import type { Settings } from './worker.js';

const PROCESSES = 4;

const FAULTS = ['kill', 'deploy', 'kill all', 'deploy', 'restart broker', 'kill', 'kill broker'] as const;
/** The seconds of work that are left for the faults. */
const TIME_FOR_FAULTS = 25;

const flags = readFlags(
  'npm run chaos:limit -- [--seed 1] [--rates 1,20,1000] [--calm 20] [--least-use 90] [--seconds 600] [--unshared]',
  {
    rates: { type: 'string', default: '1,20,1000' },
    calm: { type: 'string', default: '20' },
    'least-use': { type: 'string', default: '90' },
    unshared: { type: 'boolean' },
  },
  (values) => ({
    rates: String(values.rates)
      .split(',')
      .map((rates) => integer({ rates }, 'rates', 1, 10_000)),
    calm: integer(values, 'calm', 1, 600),
    leastUse: integer(values, 'least-use', 0, 100) / 100,
    isShared: !('unshared' in values),
  }),
);

const now = () => Number(process.hrtime.bigint()) / 1e6;
const folder = mkdtempSync(join(tmpdir(), 'leveret-chaos-'));
const random = new Random(flags.seed);
const broker = await startBroker();
const failures: string[] = [];
let workers: Supervised[] = [];
const deadline = new Deadline(flags.seconds, () => {
  for (const { crash } of workers) if (crash) throw new Error(`A worker ${crash}`);
});
log(
  `RabbitMQ ${broker.version}, ${PROCESSES} processes${flags.isShared ? '' : ', each with its own limit on purpose'}`,
);

try {
  for (const max of flags.rates) await run(max);
} catch (error) {
  failures.push((error as Error).message);
} finally {
  await Promise.all(workers.map((worker) => worker.kill()));
  await broker.stop();
}
for (const failure of failures) console.log(`FAILED: ${failure}`);
if (failures.length === 0) rmSync(folder, { recursive: true });
process.exit(failures.length === 0 ? 0 : 1);

async function run(max: number): Promise<void> {
  const queue = `calls-${max}`;
  const count = max * (flags.calm + TIME_FOR_FAULTS);
  const file = join(folder, `${queue}.calls`);
  const calls = () =>
    readFileSync(file, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => line.split(' ').map(Number) as [number, number]);
  const settings: Settings = { url: broker.url, folder, queue, max, isShared: flags.isShared };
  const spawn = () => new Supervised(new URL('worker.ts', import.meta.url), settings, join(folder, 'workers.log'));
  const allReady = () => deadline.waitUntil('the workers to start', () => workers.every(({ ready }) => ready));

  writeFileSync(file, '');
  await fill(queue, count);
  workers = Array.from({ length: PROCESSES }, spawn);
  await allReady();
  const calmFrom = now();
  await sleep(1000 * flags.calm);
  const calmTo = now();

  for (const fault of FAULTS) {
    const victim = random.below(PROCESSES);
    const old = workers[victim]!;
    if (fault === 'deploy') {
      workers[victim] = spawn();
      await allReady();
      await old.stop();
    } else if (fault === 'kill' || fault === 'kill all') {
      const victims = fault === 'kill' ? [old] : workers;
      await Promise.all(victims.map((worker) => worker.kill()));
      for (const worker of victims) worker.start();
    } else {
      if (fault === 'kill broker') await broker.kill();
      await broker.restart();
    }
    await allReady();
    const { length } = calls();
    if (length >= count) log(`${fault}: no work was left`);
    await deadline.waitUntil(`calls after "${fault}"`, () => length >= count || calls().length > length, 100);
    await sleep(random.below(1500));
  }
  await deadline.waitUntil('every message', () => new Set(calls().map(([, id]) => id)).size === count, 500);
  await Promise.all(workers.map((worker) => worker.stop()));

  const times = calls()
    .map(([time]) => time)
    .sort((a, b) => a - b);
  const [peak, use] = [fullestSecond(times), rateWithin(times, calmFrom, calmTo, max) / max];
  log(`${max} a second: at most ${peak} in one second, ${(100 * use).toFixed(1)}% used, all ${count} messages handled`);
  if (peak > max + Math.max(2, max / 10)) failures.push(`${peak} calls in one second, at a limit of ${max}.`);
  if (use < flags.leastUse) failures.push(`Only ${(100 * use).toFixed(1)}% of a limit of ${max} was used.`);
}

async function fill(queue: string, count: number): Promise<void> {
  await using rabbit = new RabbitApplication({ url: broker.url, queues: [{ name: queue, type: 'quorum' }], log() {} });
  for (let from = 0; from < count; from += 1000) {
    const ids = Array.from({ length: Math.min(1000, count - from) }, (_, index) => from + index);
    await Promise.all(ids.map((id) => rabbit.template.convertAndSend('', queue, id)));
  }
}

function fullestSecond(times: readonly number[]): number {
  let [first, most] = [0, 0];
  for (const [last, time] of times.entries()) {
    while (time - times[first]! >= 1000) first++;
    most = Math.max(most, last - first + 1);
  }
  return most;
}

/** Calls come in bursts, so this measures from a call to the one that is a whole number of limits later. */
function rateWithin(times: readonly number[], from: number, to: number, max: number): number {
  const within = times.filter((time) => time >= from && time <= to);
  const count = max * Math.floor((within.length - 1) / max);
  return count < 1 ? 0 : (1000 * count) / (within[count]! - within[0]!);
}
