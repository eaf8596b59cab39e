import { RetryAfterError } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, Inbox, range, test } from '../support/index.js';

const exchanges = [
  { name: 'orders', type: 'topic' as const },
  { name: 'dlx', type: 'fanout' as const },
];
const queue = { name: 'q', type: 'quorum', bindings: [{ exchange: 'orders', key: 'order.*' }] } as const;
const topology = { exchanges, queues: [queue, { name: 'dead', bindings: [{ exchange: 'dlx' }] }] };
const HELPERS = '^(leveret\\.delay\\.[0-9]|q\\.retry\\.)';
const failing = () => Promise.reject(new Error('no'));

test.for([
  { 'dead-letter-exchange': 'dlx' },
  { 'dead-letter-exchange': 'dlx', 'dead-letter-strategy': 'at-least-once', overflow: 'reject-publish' },
  { overflow: 'reject-publish', 'max-length': 1_000_000 },
])('delayed messages arrive once, and leave no dead letter, under %j', async (definition, { start, peer, vhost }) => {
  await vhost.policy('.*', definition);
  const rabbit = await start(topology);
  const inbox = new Inbox();
  await rabbit.listen({ queue: 'q' }, inbox.handler);

  await Promise.all(range(100).map((n) => rabbit.template.convertAndSend('orders', 'order.late', n, { delay: 100 })));
  await inbox.received(100);
  await rabbit.template.convertAndSend('orders', 'order.late', 'last', { delay: 200 });

  expect(new Set(await inbox.received(101))).toEqual(new Set([...range(100), 'last']));
  expect(await peer.payloads('dead')).toEqual([]);
});

test('under dead-letter-routing-key, retries and delays to a queue keep their key', async ({ start, vhost }) => {
  await vhost.policy('.*', { 'dead-letter-exchange': 'dlx', 'dead-letter-routing-key': 'dead' });
  const rabbit = await start(topology);
  const inbox = new Inbox(
    (payload, { attempt }) =>
      payload === 'fails' && attempt < 3 && Promise.reject(attempt === 1 ? new Error('no') : new RetryAfterError(300)),
  );
  await rabbit.listen({ queue: 'q', retry: { delay: 10 } }, inbox.handler);

  await rabbit.template.convertAndSend('orders', 'order.placed', 'fails');
  await inbox.received(3);
  await rabbit.template.convertAndSend('', 'q', 'late', { delay: 300 });
  await inbox.received(4);

  expect(inbox.deliveries.map(({ routingKey }) => routingKey)).toEqual([
    'order.placed',
    'order.placed',
    'order.placed',
    'q',
  ]);
  expect(rabbit.health().status).toBe('up');
});

test('under dead-letter-routing-key, a delayed send that needs its key is refused, until the policy goes', async ({
  start,
  peer,
  vhost,
}) => {
  const remove = await vhost.policy('.*', { 'dead-letter-exchange': 'dlx', 'dead-letter-routing-key': 'dead' });
  const rabbit = await start(topology);
  const send = () => rabbit.template.convertAndSend('orders', 'order.late', 1, { delay: 100 });

  await expect(send()).rejects.toMatchObject({
    outcome: 'refused',
    message: expect.stringContaining('dead-letter-routing-key "dead"'),
  });
  expect(rabbit.health()).toMatchObject({ status: 'down', reason: expect.stringContaining('policy') });
  await remove();

  await eventually(() => expect(rabbit.health().status).toBe('up'));
  await send();
  expect((await peer.take('q')).fields.routingKey).toBe('order.late');
});

test.for([{ 'message-ttl': 50 }, { 'max-length': 1, overflow: 'drop-head' }])(
  'no retry or delay is early under %j',
  async (definition, { start, vhost }) => {
    await vhost.policy(HELPERS, definition);
    const rabbit = await start(topology);
    const due = new Map<unknown, number>();
    const arrivals: object[] = [];
    await rabbit.listen({ queue: 'q', retry: { delays: [2000] } }, (payload, { attempt, exchange }) => {
      if (due.has(payload)) return void arrivals.push({ isEarly: Date.now() < due.get(payload)!, attempt, exchange });
      due.set(payload, Date.now() + 2000);
      return failing();
    });

    for (const n of range(4)) {
      await rabbit.template.convertAndSend('orders', 'order.placed', `retry ${n}`);
      due.set(n, Date.now() + 2000);
      await rabbit.template.convertAndSend('orders', 'order.late', n, { delay: 2000 });
    }

    await eventually(() => expect(arrivals).toHaveLength(8));
    for (const attempt of [1, 2])
      expect(arrivals.filter((each) => each.attempt === attempt)).toEqual(
        Array(4).fill({ isEarly: false, attempt, exchange: 'orders' }),
      );
    expect(rabbit.health()).toMatchObject({ status: 'up', warnings: [expect.stringMatching(/early.*policy/)] });
  },
);

test('an early message waits in the process if its listener may not use the levels', async ({ start, vhost }) => {
  await vhost.policy(HELPERS, { 'message-ttl': 50 });
  const sender = await start(topology);
  const rabbit = await start({
    url: await vhost.user(vhost.name, 'secret', { configure: '^q', write: '^q', read: '^q' }),
  });
  const inbox = new Inbox();
  await rabbit.listen({ queue: 'q', retry: false }, inbox.handler);
  const due = Date.now() + 3000;

  await sender.template.convertAndSend('', 'q', 1, { delay: 3000 });

  await inbox.received(1);
  expect([Date.now() >= due, rabbit.health().status]).toEqual([true, 'up']);
});

test('a helper queue that expires is reported', async ({ start, peer, vhost }) => {
  await vhost.policy(HELPERS, { expires: 500 });
  const rabbit = await start(topology);
  await rabbit.listen({ queue: 'q', retry: { delays: ['1h'] } }, failing);

  await peer.put('q', 1);

  await eventually(
    () => expect(rabbit.health().warnings).toEqual([expect.stringMatching(/"q.retry.3600000" was deleted.*expires/)]),
    28_000,
  );
});

test.for([false, { attempts: 2, delay: 1 }] as const)(
  'a reject that a policy sends straight back is parked, with retry %j',
  async (retry, { start, peer, vhost }) => {
    await vhost.policy('^q$', { 'dead-letter-exchange': 'orders' });
    const rabbit = await start(topology);
    const parked = events(rabbit, 'parked');
    const inbox = new Inbox(failing);
    await rabbit.listen({ queue: 'q', retry, recoverer: 'reject' }, inbox.handler);

    await peer.publish('orders', 'order.placed', 1);

    await eventually(() => expect(parked).toHaveLength(1));
    expect(inbox.payloads).toHaveLength(retry ? 22 : 11);
    expect(await peer.payloads('q.dlq')).toEqual([1]);
  },
);
