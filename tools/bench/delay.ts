// How late a delayed message reaches its handler on an idle, private broker. It fails if one is early or past the limit.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { RabbitApplication } from 'leveret';
import { startBroker } from 'leveret/testing';

const COUNT = 200;
const LONGEST = 5000;
const LIMIT = 250;

const broker = await startBroker();
const rabbit = new RabbitApplication({ url: broker.url });
try {
  const arrivals = new Map<number, (at: number) => void>();
  await rabbit.listen({ queue: { name: 'q' } }, (id) => arrivals.get(id as number)!(performance.now()));
  await rabbit.start();
  const latenessOf = async (delay: number) => {
    const id = arrivals.size;
    const arrival = new Promise<number>((resolve) => arrivals.set(id, resolve));
    const due = performance.now() + delay;
    await rabbit.template.convertAndSend('', 'q', id, { delay });
    const giveUp = sleep(delay + 30_000, Infinity, { ref: false });
    return (await Promise.race([arrival, giveUp])) - due;
  };

  const first = await latenessOf(LONGEST);
  const delayed: Promise<number>[] = [];
  const plain: Promise<number>[] = [];
  for (let n = 0; n < COUNT; n++) {
    delayed.push(latenessOf(randomInt(100, LONGEST)));
    await sleep(50);
    plain.push(latenessOf(0));
    await sleep(50);
  }

  const late = (await Promise.all(delayed)).sort((a, b) => a - b);
  const baseline = (await Promise.all(plain)).sort((a, b) => a - b);
  const spread = (sorted: number[]) =>
    `least ${sorted[0]!.toFixed()}, median ${sorted[COUNT / 2]!.toFixed()}, most ${sorted.at(-1)!.toFixed()} ms`;
  const isMet = late[0]! >= 0 && late.at(-1)! <= LIMIT;
  console.log(`RabbitMQ ${broker.version}, Node ${process.version}`);
  console.log(`     The first, which declares the levels: ${first.toFixed()} ms late`);
  console.log(`     ${COUNT} with no delay: ${spread(baseline)}`);
  console.log(`${isMet ? 'ok  ' : 'MISS'} ${COUNT} with a delay: ${spread(late)} late (limit: 0 to ${LIMIT})`);
  if (!isMet) process.exitCode = 1;
} finally {
  await rabbit.stop();
  await broker.stop();
}
