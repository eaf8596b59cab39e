import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { eventually, events, gate, HeldInbox, Inbox, range, test } from '../support/index.js';

const queue = { name: 'q', type: 'quorum' } as const;
const sorted = (numbers) => numbers.toSorted((a, b) => a - b);

test.for([
  ['one at a time', {}],
  ['a rate limit', { concurrency: 4, rateLimit: { max: 1, per: 10 } }],
  ['batches', { batch: { size: 2, timeout: 10 } }],
  ['manual acks', { acknowledgeMode: 'manual' }],
  ['orderBy', { concurrency: 2, orderBy: (n) => n % 2 }],
  ['a single active consumer', { queue: { ...queue, singleActiveConsumer: true } }],
  ["someone else's queue", { queue: 'q' }],
] as const)(
  'many stops under a delivery limit of 2 cost no message, with %s',
  async ([name, tuning], { start, peer, vhost }) => {
    await vhost.policy('^q$', { 'delivery-limit': 2 });
    if (name.includes('else')) await peer.channel.assertQueue('q', { arguments: { 'x-queue-type': 'quorum' } });
    const handled: number[] = [];
    const listener = await (
      await start()
    ).listen({ queue, ...tuning } as never, async (payload, delivery) => {
      await sleep(15);
      handled.push(...([payload].flat() as number[]));
      if (name === 'manual acks') setTimeout(() => delivery.ack(), 10);
    });
    await listener.stop();
    await peer.put('q', ...range(120));

    for (let stops = 0; stops < 12 && handled.length < 120; stops++) {
      const before = handled.length;
      await listener.start();
      await eventually(() => expect(handled.length).toBeGreaterThan(before));
      await listener.stop();
    }
    await listener.start();

    await eventually(() => expect(sorted(handled)).toEqual(range(120)));
    expect(await peer.payloads('q.dlq')).toEqual([]);
    if (name === 'a single active consumer') expect(handled).toEqual(range(120));
    if (name === 'orderBy')
      for (const key of [0, 1])
        expect(handled.filter((n) => n % 2 === key)).toEqual(range(120).filter((n) => n % 2 === key));
  },
);

test.for([
  ['no order', {}],
  ['orderBy', { orderBy: () => 1 }],
  ["someone else's queue", { queue: 'q' }],
] as const)('stops right after each start cost no message, with %s', async ([name, tuning], { start, peer, vhost }) => {
  await vhost.policy('^q$', { 'delivery-limit': 3 });
  await peer.channel.assertQueue('q', { arguments: { 'x-queue-type': 'quorum' } });
  await peer.put('q', ...range(300));
  const inbox = new Inbox(() => sleep(2));
  const listener = await (await start()).listen({ queue, autoStartup: false, ...tuning }, inbox.handler);

  for (const round of range(14)) {
    const starting = listener.start();
    await (round % 2 ? starting : sleep(round));
    await Promise.all([listener.stop(), starting]);
  }
  await listener.start();

  const handled = await inbox.received(300);
  expect(name === 'orderBy' ? handled : sorted(handled)).toEqual(range(300));
});

test.for(['no permission', 'a userId', 'a full queue'])(
  'stops cost no message that cannot be copied, for %s',
  async (why, { start, peer, vhost }) => {
    await vhost.policy('^q$', { 'delivery-limit': 2 });
    const names = '^(q|q\\.dlq)$';
    const url =
      why === 'no permission'
        ? await vhost.user(vhost.name, 'secret', { configure: names, write: names, read: names })
        : vhost.url;
    const limit = why === 'a full queue' && ({ maxLength: 60, overflow: 'reject-publish' } as const);
    const inbox = new Inbox(() => sleep(10));
    const rabbit = await start({ url, queues: [{ ...queue, ...limit }] });
    const listener = await rabbit.listen({ queue: 'q', retry: false, prefetch: 10, autoStartup: false }, inbox.handler);
    const confirmed: number[] = [];
    let next = 0;
    const options = { contentType: 'application/json', ...(why === 'a userId' && { userId: 'guest' }) };
    const send = (n: number) =>
      new Promise<void>((resolve) =>
        peer.channel.sendToQueue('q', Buffer.from(`${n}`), options, (refusal) => {
          if (!refusal) confirmed.push(n);
          resolve();
        }),
      );
    const fill = () => Promise.all(range(40).map(() => send(next++)));

    for (const _ of range(8)) {
      await fill();
      await listener.start();
      await listener.stop();
    }
    await listener.start();

    await eventually(() => expect(inbox.payloads).toEqual(expect.arrayContaining(confirmed)));
    if (why === 'a userId')
      expect(new Set(inbox.deliveries.map(({ message }) => message.properties.userId))).toEqual(new Set(['guest']));
  },
);

test('a message that a stop copied to the back looks as it did', async ({ start, peer }) => {
  const rabbit = await start();
  const inbox = new HeldInbox();
  const listener = await rabbit.listen(
    { queue: { ...queue, bindings: [{ exchange: 'amq.topic', key: '#' }] } },
    inbox.handler,
  );
  await listener.stop();
  for (const n of range(3))
    await peer.publish('amq.topic', `key.${n}`, n, { headers: { own: n }, expiration: 600_000 });

  for (const round of range(3)) {
    await listener.start();
    await inbox.received(round + 1);
    // Its window is filled by the time that the queue has nothing ready.
    await eventually(async () => expect((await peer.channel.checkQueue('q')).messageCount).toBe(0));
    const stopped = listener.stop();
    inbox.release(round);
    await stopped;
  }

  expect(inbox.deliveries[2]).toMatchObject({
    exchange: 'amq.topic',
    routingKey: 'key.2',
    attempt: 1,
    redelivered: true,
  });
  expect(inbox.deliveries[2]!.message.properties).toMatchObject({ expiration: 600_000 });
  expect(inbox.deliveries[2]!.headers).toEqual({ own: 2 });
});

test.for([
  ['no order', {}],
  ['orderBy', { orderBy: (n) => n }],
  ['a single active consumer', { queue: { ...queue, singleActiveConsumer: true } }],
] as const)('a burst of acks just before a stop is not lost, with %s', async ([, tuning], { start, peer }) => {
  const finish = gate();
  // The first finishes last, so that each of the others needs an ack of its own.
  const inbox = new Inbox((n) => finish.opened.then(() => n === 0 && new Promise(setImmediate)));
  const rabbit = await start();
  await rabbit.listen({ queue, concurrency: 500, ...tuning }, inbox.handler);
  await peer.put('q', ...range(500));
  await inbox.received(500);

  const stopped = rabbit.stop();
  finish.open();
  await stopped;

  await eventually(async () => expect(await peer.consumers('q')).toBe(0));
  await peer.put('q', 'last');
  const next = new Inbox();
  await (await start()).listen({ queue: 'q' }, next.handler);
  expect(await next.received(1)).toEqual(['last']);
});

test('a stop waits for a manual ack that comes after the handler has returned', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const inbox = new Inbox();
  await rabbit.listen({ queue: { name: 'q' }, acknowledgeMode: 'manual' }, inbox.handler);
  await peer.put('q', 1);
  const delivery = await inbox.delivery();

  const stopped = rabbit.stop();
  await eventually(async () => expect(await peer.consumers('q')).toBe(0));
  delivery.ack();
  await stopped;

  await vhost.empties('q');
});

test('under no-ack, what a stop has no time for goes back to the queue', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const settled = events(rabbit, 'settled');
  const inbox = new HeldInbox();
  await rabbit.listen({ queue: { name: 'q' }, acknowledgeMode: 'none' }, inbox.handler);
  await peer.put('q', ...range(20));
  await vhost.empties('q');

  await rabbit.stop({ timeout: 500 });

  expect(await peer.payloads('q')).toEqual(range(20));
  expect(inbox.deliveries.map(({ signal }) => signal.aborted)).toEqual([true]);
  expect(settled).toMatchObject([{ status: 'requeued' }]);
});

test('under no-ack, a stop at any moment of a start loses nothing', async ({ start, peer }) => {
  const inbox = new Inbox();
  const listener = await (
    await start()
  ).listen({ queue: { name: 'q' }, acknowledgeMode: 'none', autoStartup: false }, inbox.handler);

  for (const round of range(30)) {
    await peer.put('q', ...range(10).map((n) => 10 * round + n));
    const starting = listener.start();
    await sleep(round);
    await Promise.all([listener.stop(), starting]);
  }

  expect(sorted([...inbox.payloads, ...(await peer.payloads('q'))])).toEqual(range(300));
});
