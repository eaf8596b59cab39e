import { setImmediate } from 'node:timers/promises';
import { expect } from 'vitest';
import { HeldInbox, Inbox, range, test } from '../../support/index.js';

const queue = { name: 'q' };

test('prefetch is a sliding window: each ack lets one more in', async ({ start, peer, vhost }) => {
  const inbox = new HeldInbox();
  await (await start()).listen({ queue, prefetch: 3 }, inbox.handler);
  await peer.put('q', ...range(10));
  await vhost.reaches('q', { ready: 7, unacked: 3 });

  for (const n of range(3)) {
    await inbox.received(n + 1);
    inbox.release(n);
    await vhost.reaches('q', { ready: 6 - n, unacked: 3 });
  }
});

test.for([
  { concurrency: 1, window: 32 },
  { concurrency: 20, window: 40 },
])('at concurrency $concurrency the window is $window', async ({ concurrency, window }, { start, peer, vhost }) => {
  const inbox = new HeldInbox();
  const rabbit = await start({ queues: [queue] });
  await peer.put('q', ...range(50));

  await rabbit.listen({ queue: 'q', concurrency }, inbox.handler);

  await vhost.reaches('q', { ready: 50 - window, unacked: window });
  expect(await inbox.received(concurrency)).toEqual(range(concurrency));
});

test('a handler starts when a slot is free, and no sooner', async ({ start, peer, vhost }) => {
  const inbox = new HeldInbox();
  await (await start()).listen({ queue, concurrency: 3 }, inbox.handler);
  await peer.put('q', ...range(10));
  await vhost.reaches('q', { ready: 0, unacked: 10 });
  expect(await inbox.received(3)).toEqual([0, 1, 2]);

  inbox.release(1);

  await vhost.reaches('q', { ready: 0, unacked: 9 });
  expect(await inbox.received(4)).toEqual([0, 1, 2, 3]);
});

test("by default handlers run one at a time, in the queue's order", async ({ start, peer, vhost }) => {
  const steps: unknown[] = [];
  const rabbit = await start();
  await rabbit.listen({ queue }, async (n) => {
    steps.push(n);
    await setImmediate();
    steps.push(n);
  });

  await peer.put('q', ...range(200));

  await vhost.empties('q');
  expect(steps).toEqual(range(200).flatMap((n) => [n, n]));
});

test.for([
  { dispatch: 'round-robin gives a stuck listener half', prefetch: 100, stuck: 5 },
  { dispatch: 'fair dispatch gives a stuck listener one', prefetch: 1, stuck: 1 },
])('$dispatch', async ({ prefetch, stuck }, { start, peer, vhost }) => {
  const [slow, fast] = [new HeldInbox(), new Inbox()];
  const rabbit = await start({ queues: [queue] });
  await rabbit.listen({ id: 'slow', queue: 'q', prefetch }, slow.handler);
  await rabbit.listen({ id: 'fast', queue: 'q', prefetch }, fast.handler);

  await peer.put('q', ...range(10));

  await vhost.reaches('q', { ready: 0, unacked: stuck });
  expect(fast.payloads).toHaveLength(10 - stuck);
});

test('a listener with priority gets messages until its window is full', async ({ start, peer }) => {
  const [low, high] = [new Inbox(), new HeldInbox()];
  const rabbit = await start({ queues: [queue] });
  await rabbit.listen({ id: 'low', queue: 'q' }, low.handler);
  await rabbit.listen({ id: 'high', queue: 'q', priority: 10, prefetch: 3 }, high.handler);

  await peer.put('q', ...range(5));

  expect(await low.received(2)).toEqual([3, 4]);
});

test('one listener serves several queues from the same slots', async ({ start, peer, vhost }) => {
  const inbox = new HeldInbox();
  const rabbit = await start({ queues: [{ name: 'a' }] });
  const listener = await rabbit.listen({ queue: ['a', { name: 'b' }] }, inbox.handler);

  await peer.put('a', 1);
  await inbox.received(1);
  await peer.put('b', 2);
  await vhost.reaches('b', { ready: 0, unacked: 1 });
  expect(inbox.payloads).toEqual([1]);
  inbox.releaseAll();

  await inbox.received(2);
  expect(inbox.deliveries.map((delivery) => delivery.queue)).toEqual(['a', 'b']);
  expect(listener.queues).toEqual(['a', 'b']);
});

test('a delivery tells where the message came from, and its properties', async ({ start, peer }) => {
  const inbox = new Inbox();
  const rabbit = await start({ exchanges: [{ name: 'orders', type: 'topic' }] });
  await rabbit.listen({ queue: { name: 'q', bindings: [{ exchange: 'orders', key: '#' }] } }, inbox.handler);
  const properties = { messageId: 'm', correlationId: 'c', priority: 3, appId: 'shop', headers: { tenant: 'acme' } };

  await peer.publish('orders', 'order.placed', 1, { ...properties, timestamp: 1000, expiration: 60_000 });

  const { exchange, routingKey, queue, redelivered, attempt, headers, signal, message } = await inbox.delivery();
  expect([exchange, routingKey, queue, redelivered, attempt]).toEqual(['orders', 'order.placed', 'q', false, 1]);
  expect(headers).toEqual({ tenant: 'acme' });
  expect(signal.aborted).toBe(false);
  expect(message.body.toString()).toBe('1');
  expect(message.properties).toMatchObject({ ...properties, timestamp: new Date(1_000_000), expiration: 60_000 });
});
