import { RabbitApplication } from 'leveret';
import { MemoryBroker } from 'leveret/testing';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { eventually, gate, range, test } from '../support/index.js';
import { byKey, entries, keyIn, ledger, partitionOf, shareOf, sharesBecome } from './support.js';

async function worker(start, options, handler, application = {}): Promise<RabbitApplication> {
  const rabbit = await start(application);
  await rabbit.listen(options, handler);
  return rabbit;
}

test('processes that join and stop share the partitions evenly, and keep the order', async ({ start, peer, log }) => {
  const [seen, running, overlaps, workers] = [[], new Set(), [], new Set()];
  const join = async () => {
    const rabbit = await worker(start, ledger(8, { concurrency: 4 }), async (entry, { partition }) => {
      if (running.has(entry.key) || partition !== partitionOf(entry.key, 8)) overlaps.push(entry);
      running.add(entry.key);
      workers.add(rabbit);
      await sleep(2);
      running.delete(entry.key);
      seen.push(entry);
    });
    return rabbit;
  };
  const rabbits = [await join()];
  expect(rabbits[0]!.health().listeners).toEqual([{ id: 'q', queues: ['q'], status: 'up', partitions: range(8) }]);
  let sent = 0;
  const change = async (action: () => Promise<unknown>, sizes: number[]) => {
    await peer.put('q', ...entries(300, 40, sent));
    await action();
    await sharesBecome(rabbits, sizes);
    await peer.put('q', ...entries(100, 40, sent + 300));
    sent += 400;
    await eventually(() => expect(seen).toHaveLength(sent));
  };

  for (const sizes of [
    [4, 4],
    [2, 3, 3],
    [2, 2, 2, 2],
  ])
    await change(async () => rabbits.push(await join()), sizes);
  await change(() => rabbits.shift()!.stop(), [2, 3, 3]);

  expect(byKey(seen)).toEqual(byKey(entries(sent, 40)));
  expect([overlaps, workers.size, log.complaints]).toEqual([[], 4, []]);
});

test('a partition is given up only once its handler has returned, which is not aborted', async ({ start, peer }) => {
  const [seen, signals, { opened, open }] = [[], [], gate()];
  const options = ledger(2, { concurrency: 2 });
  const first = await worker(start, options, (_entry, { signal }) => (signals.push(signal), opened));
  await peer.put('q', ...[0, 1, 2, 3].map((n) => ({ key: keyIn(n % 2, 2), n })));
  await eventually(() => expect(signals).toHaveLength(2));

  const second = await worker(start, options, (entry) => void seen.push(entry.n));
  await sharesBecome([first, second], [1, 1]);
  expect([seen, first.health().status, second.health().status]).toEqual([[], 'up', 'up']);
  open();

  await eventually(() => expect(seen).toEqual([2 + shareOf(second)[0]!]));
  expect(signals.some(({ aborted }) => aborted)).toBe(false);
});

test('a paused process leaves its partitions to the others, and goes on moving messages', async ({ start, peer }) => {
  const [here, there] = [[], []];
  const first = await worker(start, ledger(4), (entry) => void here.push(entry));
  const second = await worker(start, ledger(4), (entry) => void there.push(entry));

  await first.listener('q').pause();
  await sharesBecome([first, second], [0, 4]);
  await peer.put('q', ...entries(20, 20));
  await eventually(() => expect(there).toHaveLength(20));
  expect(here).toEqual([]);

  await first.listener('q').resume();
  await sharesBecome([first, second], [2, 2]);
});

test('the others take over from a process that is cut off, and give its share back', async ({ start, peer, proxy }) => {
  const seen = [];
  const cut = await worker(start, ledger(4), (entry) => void seen.push(entry), { url: proxy.url });
  const other = await worker(start, ledger(4), (entry) => void seen.push(entry));
  await sharesBecome([cut, other], [2, 2]);

  proxy.down();
  await peer.put('q', ...entries(100, 20));
  await eventually(() => expect(byKey(seen)).toEqual(byKey(entries(100, 20))));
  expect([shareOf(other), cut.health().status]).toEqual([range(4), 'down']);

  proxy.resume();
  await sharesBecome([cut, other], [2, 2]);
});

test('the concurrency is that of the process, and the prefetch that of each partition', async ({ start, peer }) => {
  const { opened, open } = gate();
  const rabbit = await worker(start, ledger(4, { concurrency: 3, prefetch: 5 }), () => opened);

  await peer.put('q', ...entries(200, 200));

  await eventually(() => expect(rabbit.stats().listeners[0]).toMatchObject({ running: 3, held: 17 }));
  open();
});

test('a key that waits for a retry holds up no other partition, even with one slot', async ({ start, peer }) => {
  const seen = [];
  await worker(start, ledger(2, { retry: { delay: '10m' } }), ({ n }) => {
    if (seen.push(n) === 1) throw new Error('Later');
  });
  await peer.put('q', { key: keyIn(0, 2), n: 0 });
  await eventually(() => expect(seen).toEqual([0]));

  await peer.put('q', { key: keyIn(0, 2), n: 1 }, { key: keyIn(1, 2), n: 2 });

  await eventually(() => expect(seen).toEqual([0, 2]));
});

test('processes that have lost each other through a deleted exchange meet again', async ({ start, peer }) => {
  const rabbits = [await worker(start, ledger(4), () => {}), await worker(start, ledger(4), () => {})];
  await peer.channel.deleteExchange('q.partition');

  rabbits.push(await worker(start, ledger(4), () => {}));

  await sharesBecome(rabbits, [1, 1, 2]);
});

test('a broker in memory is idle only when every partition is done, also after a restart', async () => {
  await using broker = new MemoryBroker();
  const start = async () => {
    const rabbit = new RabbitApplication({ url: broker.url, log() {} });
    return rabbit.start().then(() => rabbit);
  };
  const seen = [];
  const { template } = await worker(start, ledger(8), (entry) => void seen.push(entry));
  await worker(start, ledger(8), (entry) => void seen.push(entry));

  for (const round of [0, 1]) {
    for (const entry of entries(50, 10, 50 * round)) await template.convertAndSend('', 'q', entry);
    await broker.idle();
    expect(byKey(seen)).toEqual(byKey(entries(50 * (round + 1), 10)));
    broker.restart();
  }
  expect(broker.sent).toHaveLength(100);
});
