// What encryption costs small messages, and how much memory large bodies need. It fails if a target is missed.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { RabbitApplication } from 'leveret';
import { directoryStore } from 'leveret/body-stores';
import { startBroker } from 'leveret/testing';
import { record } from '../results.js';

const [MESSAGES, ROUNDS, BODIES, BODY_BYTES] = [40_000, 5, 200, 40e6];

await using broker = await startBroker();
const [folder, key] = [mkdtempSync(join(tmpdir(), 'leveret-bodies-')), randomBytes(32).toString('base64')];
await using rabbit = new RabbitApplication({
  url: broker.url,
  log() {},
  queues: [{ name: 'small' }, { name: 'large' }],
  encryption: { current: 'key', keys: { key } },
  largeBodies: { store: directoryStore(folder) },
});

/** The rates of sending with 500 in flight, and of consuming. */
async function ratesOf(encrypted: boolean, bytes: number, count: number): Promise<[number, number]> {
  const payload = { id: 'order-1', quantity: 2, note: 'x'.repeat(bytes) };
  const timed = async (work: () => Promise<unknown>) => {
    const began = performance.now();
    await work();
    return count / ((performance.now() - began) / 1000);
  };
  let [unsent, unhandled] = [count, count];
  const send = async () => {
    while (unsent-- > 0) await rabbit.template.convertAndSend('', 'small', payload, { encrypted });
  };
  const sending = await timed(() => Promise.all(Array.from({ length: 500 }, send)));
  const consuming = await timed(
    () =>
      new Promise(
        (resolve) =>
          void rabbit.listen({ queue: 'small', prefetch: 250 }, () => (--unhandled === 0 ? resolve(0) : undefined)),
      ),
  );
  await rabbit.listener('small').close();
  return [sending, consuming];
}

try {
  await rabbit.start();
  console.log(`RabbitMQ ${broker.version}, Node ${process.version}`);
  for (const [bytes, count] of [
    [100, MESSAGES],
    [64_000, MESSAGES / 20],
  ] as const) {
    const rounds: [number, number][][] = [];
    for (let round = 0; round <= ROUNDS; round++)
      rounds.push([await ratesOf(true, bytes, count), await ratesOf(false, bytes, count)]);
    for (const [index, name] of ['Send', 'Consume'].entries())
      record({
        work: `${name} ${bytes > 100 ? '64 kB' : '100 bytes'}, encrypted`,
        against: 'plain',
        ratios: rounds.slice(1).map(([ours, plain]) => ours![index]! / plain![index]!),
        atLeast: bytes > 100 ? undefined : 0.7,
      });
  }

  // All messages refer to a few bodies, so that the disk does not need 8 GB.
  const messages = [];
  // One at a time, since a body counts toward the send buffer while it is encrypted and stored.
  while (messages.length < 4)
    messages.push(await rabbit.template.convert(randomBytes(BODY_BYTES), { encrypted: true }));
  for (const isOrdered of [false, true]) {
    for (let n = 0; n < BODIES; n++)
      await rabbit.template.send('', 'large', messages[n % messages.length]!, { messageId: `${n}` });
    const settings = JSON.stringify({ url: broker.url, folder, key, count: BODIES, isOrdered });
    const { stdout } = await promisify(execFile)(process.execPath, [
      '--import',
      'tsx',
      join(import.meta.dirname, 'consumer.ts'),
      settings,
    ]);
    const { peak, seconds, delay } = JSON.parse(stdout) as Record<'peak' | 'seconds' | 'delay', number>;
    console.log(`It took ${seconds.toFixed(0)} s, and the event loop stalled for at most ${Math.round(delay)} ms.`);
    const work = `Consume encrypted bodies of 40 MB from a store${isOrdered ? ', with `orderBy`' : ''}: peak memory`;
    record({ work, against: '500 MB', ratios: [peak / 500e6], atMost: 1 });
  }
} finally {
  rmSync(folder, { recursive: true });
}
