import { expect } from 'vitest';
import { eventually, gate, HeldInbox, range, test } from '../support/index.js';

const queue = { name: 'q' };
const idle = { id: 'q', running: 0, held: 0, handled: 0, retried: 0, parked: 0 };

test('running and held messages show, also during a stop, and the counts outlast it', async ({ start, peer }) => {
  const rabbit = await start();
  const inbox = new HeldInbox();
  const listener = await rabbit.listen({ queue, concurrency: 2, prefetch: 5 }, inbox.handler);
  expect(rabbit.stats().listeners).toEqual([idle]);

  await peer.put('q', ...range(8));
  await eventually(() => expect(rabbit.stats().listeners).toEqual([{ ...idle, running: 2, held: 3 }]));
  const stopped = listener.stop();
  expect(rabbit.stats().listeners).toEqual([{ ...idle, running: 2, held: 3 }]);
  inbox.releaseAll();
  await stopped;
  expect(rabbit.stats().listeners).toMatchObject([{ running: 0, held: 0 }]);
  await listener.start();

  await eventually(() => expect(rabbit.stats().listeners).toEqual([{ ...idle, handled: 8 }]));
});

test.for(['broker', 'local'] as const)(
  'retries in %s mode and parked messages are counted',
  async (mode, { start, peer }) => {
    const rabbit = await start();
    await rabbit.listen({ queue, retry: { delays: [10, 10], mode } }, (failures, { attempt }) => {
      if (attempt <= Number(failures)) throw new Error('no');
    });

    await peer.put('q', 0, 1, 3);

    await eventually(() => expect(rabbit.stats().listeners).toEqual([{ ...idle, handled: 2, retried: 3, parked: 1 }]));
  },
);

test("a batch's members count one by one, and are held until their manual acks", async ({ start, peer }) => {
  const rabbit = await start();
  const inbox = new HeldInbox();
  await rabbit.listen({ queue, acknowledgeMode: 'manual', batch: { size: 3, timeout: '1m' } }, inbox.handler);

  await peer.put('q', ...range(3));
  await eventually(() => expect(rabbit.stats().listeners).toEqual([{ ...idle, running: 3 }]));
  inbox.releaseAll();
  await eventually(() => expect(rabbit.stats().listeners).toEqual([{ ...idle, held: 3 }]));
  inbox.deliveries[0]![1].ack({ multiple: true });

  expect(rabbit.stats().listeners).toEqual([{ ...idle, held: 1, handled: 2 }]);
});

test('sends are in flight until they are confirmed, each once', async ({ start, proxy }) => {
  const rabbit = await start({ url: proxy.url, queues: [queue] });
  const { template } = rabbit;
  const body = Buffer.alloc(100_000);
  const commit = gate();
  proxy.down();

  const sends = Promise.all([
    template.convertAndSend('', 'q', body),
    template.convertAndSend('', 'q', body, { delay: 10 }),
    template.transaction((tx) => tx.convertAndSend('', 'q', body).then(() => commit.opened)),
  ]);

  await eventually(() => expect(rabbit.stats().sending.inFlight).toBe(3));
  expect(Math.floor(rabbit.stats().sending.bufferedBytes / body.length)).toBe(3);
  proxy.resume();
  commit.open();
  await sends;
  expect(rabbit.stats().sending).toEqual({ inFlight: 0, bufferedBytes: 0 });
});
