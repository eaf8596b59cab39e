import { ConfigError, TopologyError } from 'leveret';
import { expect } from 'vitest';
import { eventually, HeldInbox, Inbox, range, rejection, test } from '../../support/index.js';

const [a, b] = [{ name: 'a' }, { name: 'b' }];

test('several queues take turns, so that a busy one does not hold up a quiet one', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start(), new HeldInbox()];
  await rabbit.listen({ queue: [a, b] }, inbox.handler);
  await peer.put('a', ...range(100));
  await inbox.received(1);
  await peer.put('b', 'x', 'y');
  await eventually(() => expect(rabbit.stats().listeners[0]!.held).toBe(33));

  inbox.releaseAll();
  const payloads = await inbox.received(102);
  expect(payloads.indexOf('y')).toBeLessThanOrEqual(5);
  expect(payloads.filter((each) => typeof each === 'number')).toEqual(range(100));
});

test.for([
  ['its definition', b],
  ['its name', 'b'],
] as const)('addQueue() takes %s, and parks in a queue of its own', async ([, queue], { start, peer }) => {
  if (queue === 'b') await peer.channel.assertQueue('b');
  const [rabbit, inbox] = [await start(), new Inbox((n) => n === 'bad' && Promise.reject(new Error('no')))];
  const listener = await rabbit.listen({ queue: a, retry: { delays: [5] } }, inbox.handler);

  await listener.addQueue(queue);
  expect([await peer.consumers('b'), listener.queues, rabbit.health().listeners[0]!.queues]).toEqual([
    1,
    ['a', 'b'],
    ['a', 'b'],
  ]);
  await peer.put('b', 'good', 'bad');
  await peer.take('b.dlq');
  expect(inbox.payloads).toEqual(['good', 'bad', 'bad']);
});

test.for(['pause', 'stop'] as const)(
  'a queue that is added after a %s waits for the start',
  async (how, { start, peer }) => {
    const [rabbit, inbox] = [await start(), new Inbox()];
    const listener = await rabbit.listen({ queue: a }, inbox.handler);
    await listener[how]();
    await listener.addQueue(b);
    await peer.put('b', 1);
    expect([await peer.consumers('b'), inbox.payloads]).toEqual([0, []]);

    await listener.start();
    expect(await inbox.received(1)).toEqual([1]);
  },
);

test('a queue that is added to an ordered listener gets a lock, which removeQueue() passes on', async ({
  start,
  peer,
}) => {
  const [first, second, inbox] = [await start(), await start(), new Inbox()];
  const holder = await first.listen({ queue: a, orderBy: String }, () => {});
  await holder.addQueue(b);
  await second.listen({ queue: b, orderBy: String }, inbox.handler);
  expect(second.health().listeners[0]!.role).toBe('standby');

  await holder.removeQueue('b');
  await peer.put('b', 1);
  expect(await inbox.received(1)).toEqual([1]);
});

test('an added queue is consumed after a reconnect, and a removed one is not', async ({ start, peer, proxy }) => {
  const [rabbit, inbox] = [await start({ url: proxy.url }), new Inbox()];
  const listener = await rabbit.listen({ queue: a }, inbox.handler);
  await listener.addQueue(b);
  await listener.removeQueue('a');

  await new Promise((resolve) => (rabbit.on('disconnected', resolve), proxy.cut()));
  await peer.put('b', 1);
  expect([await inbox.received(1), await peer.consumers('a')]).toEqual([[1], 0]);
});

test('removeQueue() finishes the running handler and gives the rest back, while the others go on', async ({
  start,
  peer,
}) => {
  const [rabbit, inbox] = [await start(), new HeldInbox()];
  const listener = await rabbit.listen({ queue: [a, b] }, inbox.handler);
  await peer.put('a', ...range(5));
  await inbox.received(1);
  await peer.put('b', 'x');

  const removed = listener.removeQueue('a');
  inbox.releaseAll();
  await removed;
  expect([await inbox.received(2), listener.queues, rabbit.health().status]).toEqual([[0, 'x'], ['b'], 'up']);

  await listener.addQueue('a');
  expect(await inbox.received(6)).toEqual([0, 'x', 1, 2, 3, 4]);
});

test('a handler can remove its own queue, also the last one', async ({ start, peer, vhost }) => {
  const rabbit = await start({ queues: [a] });
  await peer.put('a', 0, 1);
  const inbox = new Inbox((n) => n === 0 && rabbit.listener('a').removeQueue('a'));
  const listener = await rabbit.listen({ queue: 'a' }, inbox.handler);
  await inbox.received(1);
  await vhost.reaches('a', { ready: 1, unacked: 0 });

  await listener.addQueue(b);
  await peer.put('b', 'x');
  expect(await inbox.received(2)).toEqual([0, 'x']);
});

test('calls that overlap leave one consumer, or none', async ({ start, peer }) => {
  const rabbit = await start({ queues: [b] });
  const listener = await rabbit.listen({ queue: a }, () => {});
  await Promise.allSettled([listener.addQueue('b'), listener.addQueue('b')]);
  expect([listener.queues, await peer.consumers('b')]).toEqual([['a', 'b'], 1]);

  await Promise.all([listener.removeQueue('b'), listener.addQueue('b')]);
  expect([listener.queues, await peer.consumers('b')]).toEqual([['a', 'b'], 1]);

  await listener.removeQueue('b');
  await Promise.all([listener.addQueue('b'), listener.removeQueue('b')]);
  expect([listener.queues, await peer.consumers('b')]).toEqual([['a'], 0]);

  await Promise.all([listener.addQueue('b'), listener.stop()]);
  expect([await peer.consumers('a'), await peer.consumers('b')]).toEqual([0, 0]);
});

test('setConcurrency() starts more handlers at once, and fewer as the running ones end', async ({ start, peer }) => {
  const running: number[] = [];
  const [rabbit, inbox] = [await start(), new HeldInbox()];
  const listener = await rabbit.listen({ queue: a }, (n, delivery) => {
    running.push(rabbit.stats().listeners[0]!.running);
    return inbox.handler(n, delivery);
  });
  await peer.put('a', ...range(8));
  await inbox.received(1);

  await listener.setConcurrency(4);
  await inbox.received(4);
  await listener.setConcurrency(1);
  inbox.releaseAll();
  expect([await inbox.received(8), running]).toEqual([range(8), [1, 2, 3, 4, 1, 1, 1, 1]]);
});

test.for<[string, unknown, RegExp, (typeof ConfigError | typeof TopologyError)?]>([
  ['setConcurrency', 9, /prefetch of 8/],
  ['setConcurrency', 0, /setConcurrency/],
  ['setConcurrency', 1.5, /setConcurrency/],
  ['setConcurrency', '2', /setConcurrency/],
  ['setConcurrency', undefined, /setConcurrency/],
  ['addQueue', 'a', /"a"/],
  ['addQueue', undefined, /addQueue/],
  ['addQueue', 7, /addQueue/],
  ['addQueue', { name: 'b', typ: 'quorum' }, /typ/],
  ['addQueue', { name: 'b', type: 'stream' }, /stream/],
  ['addQueue', 'missing', /"missing"/, TopologyError],
  ['addQueue', { name: 'other', messageTtl: 5 }, /"other"/, TopologyError],
  ['removeQueue', 'b', /does not consume "b"/],
  ['removeQueue', undefined, /removeQueue/],
])(
  '%s(%j) is refused, and changes nothing',
  async ([method, argument, message, type = ConfigError], { start, peer }) => {
    await peer.channel.assertQueue('other');
    const [rabbit, inbox] = [await start(), new Inbox()];
    const listener = await rabbit.listen({ queue: a, prefetch: 8 }, inbox.handler);

    const error = await rejection(listener[method](argument));
    expect(error).toBeInstanceOf(type);
    expect(error.message).toMatch(message);
    await rabbit.stop();
    await rabbit.start();
    await peer.put('a', 1);
    expect([await inbox.received(1), listener.queues, rabbit.health().status]).toEqual([[1], ['a'], 'up']);
  },
);

test('a closed listener takes no queue', async ({ start }) => {
  const listener = await (await start()).listen({ queue: a }, () => {});
  await listener.close();
  expect(await rejection(listener.addQueue(b))).toBeInstanceOf(ConfigError);
});
