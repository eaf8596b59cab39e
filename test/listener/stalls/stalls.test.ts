import { expect } from 'vitest';
import { eventually, events, HeldInbox, Inbox, range, test } from '../../support/index.js';

const queue = { name: 'q', type: 'quorum' } as const;
const failing = () => Promise.reject(new Error('no'));
const reasonOf = (rabbit, pattern: RegExp) => eventually(() => expect(rabbit.health().reason).toMatch(pattern));
const isUp = (rabbit) => eventually(() => expect(rabbit.health().status).toBe('up'));

test('a message that hangs and keeps coming back does not hold up the others', async ({ start, peer, proxy }) => {
  const [hanging, others] = [new HeldInbox(), new Inbox()];
  const rabbit = await start({ url: proxy.url });
  await rabbit.listen({ queue, concurrency: 8 }, (payload, delivery) =>
    (payload === 'hangs' ? hanging : others).handler(payload, delivery),
  );
  await peer.put('q', 'hangs');
  for (const calls of [1, 2]) await hanging.received(calls).then(() => proxy.cut());
  await hanging.received(3);

  await peer.put('q', ...range(10));

  expect(await others.received(10)).toEqual(range(10));
});

test('a key that waits for a stuck handler makes the listener down, until that returns', async ({
  start,
  peer,
  proxy,
}) => {
  const inbox = new HeldInbox();
  const rabbit = await start({ url: proxy.url });
  await rabbit.listen({ queue, concurrency: 8, orderBy: () => 'one' }, inbox.handler);
  await peer.put('q', 1);
  await inbox.received(1);

  proxy.cut();

  await reasonOf(rabbit, /keys wait for handlers that are stuck/);
  inbox.releaseAll();
  expect(await inbox.received(2)).toEqual([1, 1]);
  await isUp(rabbit);
});

test('a key that waits for a forgotten ack makes the listener down, until it comes', async ({ start, peer }) => {
  const inbox = new Inbox();
  const rabbit = await start();
  await rabbit.listen({ queue, acknowledgeMode: 'manual', timeout: 100, orderBy: () => 'one' }, inbox.handler);

  await peer.put('q', 1, 2);

  await reasonOf(rabbit, /its handler has not acked/);
  for (const index of [0, 1]) (await inbox.delivery(index)).ack();
  await isUp(rabbit);
});

test('under no-ack, a handler that hangs past its channel makes the listener down', async ({ start, peer, proxy }) => {
  const inbox = new HeldInbox();
  const rabbit = await start({ url: proxy.url });
  await rabbit.listen({ queue, acknowledgeMode: 'none' }, inbox.handler);
  await peer.put('q', 1);
  await inbox.received(1);

  proxy.cut();

  await reasonOf(rabbit, /stuck/);
  inbox.releaseAll();
  await isUp(rabbit);
});

test('a long local retry gives up its slot with its channel', async ({ start, peer, proxy }) => {
  const inbox = new Inbox(() => inbox.payloads.length === 1 && failing());
  const rabbit = await start({ url: proxy.url });
  const retries = events(rabbit, 'retry');
  await rabbit.listen({ queue, retry: { mode: 'local', delays: ['10m'] } }, inbox.handler);
  await peer.put('q', 1, 2);
  await eventually(() => expect(retries).toHaveLength(1));

  proxy.cut();

  expect(await inbox.received(3)).toEqual([1, 1, 2]);
});

test('recoverers that fill the window make the listener down, until they return', async ({ start, peer }) => {
  const recovery = new HeldInbox();
  const rabbit = await start();
  await rabbit.listen({ queue, prefetch: 2, timeout: 100, retry: false, recoverer: recovery.handler }, failing);

  await peer.put('q', 1, 2, 3);

  await reasonOf(rabbit, /recoverer that has not returned/);
  recovery.releaseAll();
  await recovery.received(3);
  await isUp(rabbit);
});

test.for(['stop', 'close'] as const)(
  'health is up after %s() of a listener whose queue is gone',
  async (end, { start, peer, proxy }) => {
    await peer.channel.assertQueue('theirs');
    const rabbit = await start({ url: proxy.url });
    const inbox = new Inbox((_, { attempt }) => attempt === 1 && failing());
    const listener = await rabbit.listen({ queue: 'theirs', retry: { delay: 10 } }, inbox.handler);
    await peer.put('theirs', 1);
    await inbox.received(2);
    await peer.channel.deleteQueue('theirs');
    await reasonOf(rabbit, /theirs/);
    const connected = events(rabbit, 'connected');
    proxy.cut();
    await eventually(() => expect(connected).toHaveLength(2));

    await listener[end]();

    await isUp(rabbit);
  },
);
