import { expect } from 'vitest';
import { eventually, HeldInbox, Inbox, range, rejection, test } from '../../support/index.js';

const queue = { name: 'q' };

test("a listener's id is its queue's name", async ({ start }) => {
  const rabbit = await start();

  const listener = await rabbit.listen({ queue }, () => {});

  expect([listener.id, listener.queues]).toEqual(['q', ['q']]);
  expect(rabbit.listener('q')).toBe(listener);
  expect(() => rabbit.listener('nobody')).toThrow('nobody');
});

test('two listeners may share a default id, but it cannot be used', async ({ start, peer }) => {
  const rabbit = await start({ queues: [queue] });

  await rabbit.listen({ queue: 'q' }, () => {});
  await rabbit.listen({ queue: 'q' }, () => {});

  expect(await peer.consumers('q')).toBe(2);
  expect(() => rabbit.listener('q')).toThrow(/"q".*\bid\b/s);
});

test('autoStartup: false waits to be started, and is not down meanwhile', async ({ create, peer }) => {
  const inbox = new Inbox();
  const rabbit = create();
  await rabbit.listen({ queue, autoStartup: false }, inbox.handler);
  await rabbit.start();
  await peer.put('q', 1);
  expect(await peer.consumers('q')).toBe(0);
  expect(rabbit.health()).toMatchObject({ status: 'up', listeners: [{ id: 'q', status: 'stopped' }] });

  await rabbit.listener('q').start();

  expect(await inbox.received(1)).toEqual([1]);
  expect(rabbit.health().listeners).toMatchObject([{ id: 'q', queues: ['q'], status: 'up' }]);
});

test('stop() finishes the running handler and requeues the rest; start() goes on', async ({ start, peer, vhost }) => {
  const inbox = new HeldInbox();
  const listener = await (await start()).listen({ queue }, inbox.handler);
  await peer.put('q', ...range(4));
  await inbox.received(1);

  const stopping = listener.stop();
  inbox.releaseAll();
  await stopping;
  await vhost.reaches('q', { ready: 3, unacked: 0 });

  await listener.start();
  expect(await inbox.received(4)).toEqual(range(4));
});

test('the last of many start() and stop() calls wins, with one consumer at most', async ({ start, peer }) => {
  const listener = await (await start()).listen({ queue }, () => {});

  await Promise.all([listener.stop(), listener.start(), listener.start(), listener.stop(), listener.start()]);
  expect(await peer.consumers('q')).toBe(1);

  await Promise.all([listener.stop(), listener.start(), listener.stop()]);
  expect(await peer.consumers('q')).toBe(0);
});

test('a handler can stop its own listener', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  await rabbit.listen({ queue }, () => rabbit.listener('q').stop());

  await peer.put('q', 1, 2, 3);

  await vhost.reaches('q', { ready: 2, unacked: 0 });
  expect(await peer.payloads('q')).toEqual([2, 3]);
});

test('each unnamed queue gets its own copy, and close() removes it', async ({ start, peer, vhost }) => {
  const [first, second] = [new Inbox(), new Inbox()];
  const rabbit = await start({ exchanges: [{ name: 'news', type: 'fanout' }] });
  const options = { queue: { bindings: [{ exchange: 'news' }] } };
  const closed = await rabbit.listen(options, first.handler);
  const open = await rabbit.listen(options, second.handler);

  await peer.publish('news', '', 1);
  expect([await first.received(1), await second.received(1)]).toEqual([[1], [1]]);
  await closed.close();

  expect(await vhost.queueNames()).toEqual(open.queues);
  expect(await vhost.queue(open.queues[0]!)).toMatchObject({ exclusive: true });
  expect(rabbit.health().listeners).toHaveLength(1);
});

test('close() keeps a durable queue, and frees the id', async ({ start, peer }) => {
  const inbox = new Inbox();
  const rabbit = await start();

  await (await rabbit.listen({ id: 'billing', queue }, () => {})).close();
  await peer.put('q', 1);
  await rabbit.listen({ id: 'billing', queue }, inbox.handler);

  expect(await inbox.received(1)).toEqual([1]);
});

test('an exclusive listener keeps others out, and one that is refused is not registered', async ({ start }) => {
  await (await start()).listen({ queue, exclusive: true }, () => {});
  const rival = await start();

  const error = await rejection(rival.listen({ queue: 'q' }, () => {}));

  expect(error.message).toMatch(/exclusive/);
  expect(rival.health()).toMatchObject({ status: 'up', listeners: [] });
});

test('consumerTag names the consumer at the broker', async ({ start, vhost }) => {
  await (await start()).listen({ queue, consumerTag: 'billing-1' }, () => {});

  await eventually(async () => {
    expect(await vhost.api('GET', `consumers/${vhost.name}`)).toMatchObject([{ consumer_tag: 'billing-1' }]);
  });
});

test('listeners.<id> beats the listener, which beats the defaults', async ({ create, peer, vhost }) => {
  const rabbit = create({ listener: { prefetch: 2, acknowledgeMode: 'manual' }, listeners: { c: { prefetch: 4 } } });
  await rabbit.listen({ queue: { name: 'a' } }, () => {});
  await rabbit.listen({ queue: { name: 'b' }, prefetch: 3 }, () => {});
  await rabbit.listen({ queue: { name: 'c' }, prefetch: 3 }, () => {});
  await rabbit.start();

  for (const [name, unacked] of Object.entries({ a: 2, b: 3, c: 4 })) {
    await peer.put(name, ...range(5));
    await vhost.reaches(name, { ready: 5 - unacked, unacked });
  }
});
