import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RabbitApplication } from 'leveret';
import { TcpProxy } from '../../test/support/tcp-proxy.js';
import { log } from '../chaos/command.js';
import { Deadline } from '../chaos/deadline.js';
import { Supervised } from '../chaos/supervised.js';
import { Random } from '../walk/random.js';
import { type Job, KEYS, POISON, type Settings, type Variant, VARIANTS } from './workload.js';

const SENDS_AT_ONCE = 2000;
const POLL = 200;

export interface Options {
  readonly url: string;
  readonly folder: string;
  readonly seed: number;
  readonly seconds: number;
  readonly messages: number;
  /** In seconds. */
  readonly outage: number;
  readonly circuitBreaker: boolean;
}

/** Queues the messages, starts two processes on them, and takes their dependency down when a tenth is handled. */
export async function runOutage(variant: Variant, options: Options) {
  const { url, folder, messages, outage, circuitBreaker } = options;
  const random = new Random(options.seed);
  const poison = new Set<number>();
  while (poison.size < POISON) poison.add(random.below(messages));

  await using rabbit = new RabbitApplication({
    url,
    log: () => {},
    queues: [{ name: variant, ...VARIANTS[variant].queue }],
  });
  let sent = 0;
  const sendNext = (id = sent++) =>
    rabbit.template.convertAndSend('', variant, { id, ...(poison.has(id) && { isPoison: true }) } satisfies Job);
  while (sent < messages)
    await Promise.all(Array.from({ length: Math.min(SENDS_AT_ONCE, messages - sent) }, () => sendNext()));

  const proxy = await TcpProxy.to(url);
  const [journal, outageFlag] = [join(folder, `${variant}.journal`), join(folder, `${variant}.down`)];
  writeFileSync(journal, '');
  const lines = () => readFileSync(journal, 'latin1').split('\n').slice(0, -1);
  const handled = () => new Set(lines().flatMap((line) => (line === 'down' ? [] : Number(line))));
  const countParked = async () => (await rabbit.admin.queueInfo(`${variant}.dlq`))?.ready ?? 0;
  const settings: Settings = { url: proxy.url, variant, circuitBreaker, journal, outageFlag };
  const programs = [1, 2].map(
    (n) => new Supervised(new URL('consumer.ts', import.meta.url), settings, join(folder, `${variant}-${n}.log`)),
  );
  const deadline = new Deadline(options.seconds, () => {
    for (const { crash } of programs) if (crash) throw new Error(`A consumer ${crash}`);
  });
  const pass = (seconds: number, end = performance.now() + 1000 * seconds) =>
    deadline.waitUntil('the outage', () => performance.now() >= end, POLL);

  try {
    await deadline.waitUntil('the first tenth', () => lines().length >= messages / 10, 50);
    writeFileSync(outageFlag, '');
    log(`${variant}: the dependency is down, with ${handled().size} messages handled`);
    await pass(outage / 2);
    if (variant === 'reconnect') proxy.cut();
    await pass(outage / 2);
    rmSync(outageFlag);
    const isDone = async () => {
      const parked = await countParked();
      if (handled().size + parked >= sent) return true;
      // A poison message is parked only after another has succeeded, so a little traffic goes on until then. If it went on
      // for longer, its latest message could be waiting for a batch to fill at every look.
      if (parked < POISON) await sendNext();
      return false;
    };
    await deadline.waitUntil('every message', isDone, POLL);
    log(`${variant}: every message is handled or parked`);
    await deadline.waitFor('the consumers to stop', Promise.all(programs.map((each) => each.stop())));
  } finally {
    await Promise.all(programs.map((each) => each.kill()));
    await proxy.close();
  }

  const parked = new Set<number>();
  const inParking = await countParked();
  await rabbit.listen(
    { queue: `${variant}.dlq`, type: Object, prefetch: 1000 },
    (job) => void parked.add((job as Job).id),
  );
  await rabbit.start();
  await deadline.waitUntil('the parked messages', () => rabbit.stats().listeners[0]!.handled >= inParking);
  const done = handled();
  return {
    sent,
    handled: done.size,
    'poison parked': [...parked].filter((id) => poison.has(id)).length,
    'good parked': [...parked].filter((id) => !poison.has(id)).length,
    lost: Array.from({ length: sent }, (_, id) => id).filter((id) => !done.has(id) && !parked.has(id)).length,
    'calls in the outage': lines().filter((line) => line === 'down').length,
    'out of order': variant === 'ordered' ? countOutOfOrder(done) : undefined,
  };
}

function countOutOfOrder(ids: Iterable<number>): number {
  const latest = new Map<number, number>();
  return [...ids].filter((id) => {
    const before = latest.get(id % KEYS) ?? -1;
    latest.set(id % KEYS, id);
    return id < before;
  }).length;
}
