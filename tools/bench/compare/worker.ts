// One library's process: it runs each job that it is sent, and answers with the figures. Any error ends it.
import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { liveBytes } from '../live-bytes.js';
import type { Figures, Job, MessageJob, StartFigures, StartJob, Throughput } from './job.js';
import type { Caller, Library } from './library.js';
import { loadOtherClasses, type Payload, payloadsOf, shapeOf } from './payloads.js';
import { openQueues } from './queues.js';
import { replay } from './replaying.js';

const STALL = 40_000;

type Check<Result> = (result: Result, number: number) => void;

const [moduleName, otherClasses] = process.argv.slice(2);
const library = (await import(`./libraries/${moduleName}.js`)) as Library;
const bytesBefore = liveBytes();
// A global keeps them from being collected.
Object.assign(globalThis, { otherClasses: loadOtherClasses(Number(otherClasses)) });
const classBytes = liveBytes() - bytesBefore;
let progress = 0;

/** Gives a function that stops the clock after `count` messages. The CPU time is that of all the process's threads. */
function startClock(count: number): () => Throughput {
  const cpuBefore = process.cpuUsage();
  const since = performance.now();
  return () => {
    const seconds = (performance.now() - since) / 1000;
    const { user, system } = process.cpuUsage(cpuBefore);
    return { rate: count / seconds, cpu: (user + system) / count };
  };
}

function percentiles(times: Float64Array) {
  times.sort();
  const at = (share: number) => times[Math.ceil(times.length * share) - 1]!;
  return { p50: at(0.5), p99: at(0.99) };
}

/** Keeps `inFlight` calls open, for the orders from `first` on. */
async function drive<Result>(
  job: MessageJob,
  first: number,
  count: number,
  call: Caller<Result>['call'],
  check?: Check<Result>,
) {
  const orderOf = payloadsOf(job);
  const times = new Float64Array(count);
  let next = 0;
  const loop = async () => {
    while (next < count) {
      const n = next++;
      const since = performance.now();
      const result = await call(orderOf(first + n));
      times[n] = performance.now() - since;
      check?.(result, first + n);
      progress++;
    }
  };
  const stop = startClock(count);
  await Promise.all(Array.from({ length: job.inFlight ?? 1 }, loop));
  return { ...stop(), ...percentiles(times) };
}

async function warmAndDrive<Result>(job: MessageJob, call: Caller<Result>['call'], check?: Check<Result>) {
  // One at a time, it would take seconds to make the code hot.
  await drive({ ...job, inFlight: Math.max(job.inFlight ?? 1, 100) }, 0, job.warmUp, call, check);
  return drive(job, job.warmUp, job.count, call, check);
}

/** A message's wait in a preloaded queue says nothing, so latency is from a send to its handler, on the drained queue. */
async function consume(job: MessageJob): Promise<Figures> {
  const { warmUp, count, total, probes, validates } = job;
  const seen = new Uint8Array(total + probes);
  let handled = 0;
  let stop: () => Throughput;
  let figures!: Throughput;
  let notify: (at: number) => void;
  const drained = new Promise<number>((resolve) => (notify = resolve));
  const { isRead } = shapeOf(job);
  const handle = (order: Payload) => {
    // A throw would be taken for a handler's failure, and retried.
    if (validates && !isRead(order as never)) fail('An order was not transformed.');
    if (seen[order.number]!++ !== 0)
      fail(`Order ${order.number} came twice, or was never sent, or is the invalid one.`);
    progress++;
    if (++handled === warmUp) stop = startClock(count);
    if (handled === total) figures = stop();
    if (handled >= total) notify(performance.now());
  };
  const consumer = await library.consumer(
    job,
    job.isAsync ? (order) => setImmediate().then(() => handle(order)) : handle,
  );
  await drained;
  const live = job.measuresMemory ? liveBytes() - seen.byteLength - classBytes : undefined;

  const queues = await openQueues(job.url, { noDelay: true });
  const orderOf = payloadsOf(job);
  const times = new Float64Array(probes);
  for (let n = 0; n < probes; n++) {
    const arrival = new Promise<number>((resolve) => (notify = resolve));
    const since = performance.now();
    queues.put(job.queue, orderOf(total + n));
    times[n] = (await arrival) - since;
    await setImmediate();
  }
  await queues.confirmed();
  await queues.close();
  await consumer.close();
  return { ...figures, ...percentiles(times), live };
}

async function send(job: MessageJob): Promise<Figures> {
  const sender = await library.sender(job);
  const figures = await warmAndDrive(job, sender.call);
  const live = job.measuresMemory ? liveBytes() : undefined;
  await sender.close();
  return { ...figures, live };
}

/** Caller and responder are two clients, each with its own connections. Neither validates. */
async function rpc(job: MessageJob): Promise<Figures> {
  let answered = 0;
  const responder = await library.responder(job, ({ number, note }) => {
    answered++;
    return { number, length: note.length };
  });
  const caller = await library.caller(job);
  const figures = await warmAndDrive(job, caller.call, (reply, number) => assert.equal(reply.number, number));
  assert.equal(answered, job.total);
  const live = job.measuresMemory ? liveBytes() : undefined;
  await setImmediate();
  await responder.close();
  await caller.close();
  return { ...figures, live };
}

async function start(job: StartJob): Promise<StartFigures> {
  const since = performance.now();
  const application = await library.listeners!(job);
  const seconds = (performance.now() - since) / 1000;
  const queues = await openQueues(job.url, { noDelay: true });
  for (const queue of job.queues) await queues.expect(queue, 0, 1);
  await queues.close();
  await application.close();
  return { seconds };
}

function fail(reason: unknown) {
  console.error(reason);
  process.exit(1);
}

async function run(job: Job) {
  let before = progress;
  const watch = setInterval(() => {
    // A replay shows no progress here, and the command has its own deadlines.
    if (progress === before && job.kind !== 'replay')
      fail(`Nothing moved for ${STALL / 1000} s: a message was lost, or the client hangs.`);
    before = progress;
  }, STALL);
  process.send!(await (job.kind === 'start' ? start(job) : { consume, send, rpc, replay }[job.kind](job)));
  clearInterval(watch);
}

process.on('message', (job: Job) => void run(job).catch(fail));
process.on('disconnect', () => process.exit());
process.send!('ready');
