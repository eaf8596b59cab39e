import { NonRetryableError } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, Inbox, json, test } from '../../support/index.js';

const queue = { name: 'q' };
const failing = () => Promise.reject(new Error('no'));
const failingOnce = (payload, delivery) => (payload === 'bad' && delivery.attempt === 1 ? failing() : undefined);

test('a poison message is retried on schedule and parked, and its siblings get no copy', async ({
  start,
  peer,
  vhost,
}) => {
  const times: number[] = [];
  const inbox = new Inbox(() => (times.push(Date.now()), failing()));
  const rabbit = await start({
    exchanges: [{ name: 'orders', type: 'topic' }],
    queues: ['q', 'sibling'].map((name) => ({ name, bindings: [{ exchange: 'orders', key: '#' }] })),
  });
  await rabbit.listen({ queue: 'q', retry: { attempts: 3, delay: '100ms', multiplier: 3 } }, inbox.handler);

  await peer.publish('orders', 'order.placed', 'bad', { headers: { tenant: 'acme' } });

  expect(json(await peer.take('q.dlq'))).toBe('bad');
  await vhost.empties('q');
  expect(inbox.deliveries.map(({ attempt, exchange, routingKey }) => [attempt, exchange, routingKey])).toEqual(
    [1, 2, 3].map((attempt) => [attempt, 'orders', 'order.placed']),
  );
  expect(times[1]! - times[0]!).toBeGreaterThanOrEqual(100);
  expect(times[2]! - times[1]!).toBeGreaterThanOrEqual(300);
  expect(await peer.payloads('sibling')).toEqual(['bad']);
  expect(await vhost.queueNames()).toEqual(['q', 'q.dlq', 'q.retry.100', 'q.retry.300', 'sibling']);
});

test('good messages flow while a bad one waits in a quorum queue, declared on first use', async ({
  start,
  peer,
  vhost,
}) => {
  const inbox = new Inbox(failingOnce);
  await (await start()).listen({ queue, prefetch: 1, retry: { delay: '1h' } }, inbox.handler);
  expect(await vhost.queueNames()).toEqual(['q', 'q.dlq']);

  await peer.put('q', 'bad', 1, 2);

  expect(await inbox.received(3)).toEqual(['bad', 1, 2]);
  await vhost.empties('q');
  expect((await vhost.queue('q.retry.3600000')).arguments).toMatchObject({
    'x-queue-type': 'quorum',
    'x-dead-letter-strategy': 'at-least-once',
    'x-overflow': 'reject-publish',
  });
  expect(await peer.payloads('q.retry.3600000')).toEqual(['bad']);
});

test('by default the first wait is a second, and the next five', async ({ start, peer }) => {
  const rabbit = await start();
  const retries = events(rabbit, 'retry');
  await rabbit.listen({ queue }, failing);

  await peer.put('q', 1);

  await eventually(() => expect(retries.map(({ delay }) => delay)).toEqual([1000, 5000]));
  expect(retries[0]).toMatchObject({ listenerId: 'q', error: { message: 'no' }, delivery: { attempt: 1 } });
});

test.for([
  { retry: { delay: 1 }, waits: [1, 5] },
  { retry: { attempts: 5, delay: 10, multiplier: 2, maxDelay: 30 }, waits: [10, 20, 30, 30] },
  { retry: { delays: [30, '10ms', 20] }, waits: [30, 10, 20] },
  { retry: { attempts: 1 }, waits: [] },
])('$retry waits $waits', async ({ retry, waits }, { start, peer }) => {
  const inbox = new Inbox(failing);
  const rabbit = await start({ listener: { retry: { mode: 'local' } } });
  const retries = events(rabbit, 'retry');
  await rabbit.listen({ queue, retry: retry as never }, inbox.handler);

  await peer.put('q', 1);

  await peer.take('q.dlq');
  expect(retries.map(({ delay }) => delay)).toEqual(waits);
  expect(inbox.payloads).toHaveLength(waits.length + 1);
});

test('a retried message keeps its properties, and shows nothing of its hops', async ({ start, peer, vhost }) => {
  const inbox = new Inbox(failingOnce);
  await (await start()).listen({ queue, retry: { delay: 10 } }, inbox.handler);
  const properties = { messageId: 'm', correlationId: 'c', priority: 2, type: 'order' };

  await peer.publish('', 'q', 'bad', { ...properties, headers: { tenant: 'acme' } });

  const { exchange, routingKey, headers, message } = await inbox.delivery(1);
  expect([exchange, routingKey]).toEqual(['', 'q']);
  expect(message.properties).toMatchObject(properties);
  expect(headers).toEqual({ tenant: 'acme', 'retry-count': 1 });
  await vhost.empties('q');
  expect(await peer.payloads('q.dlq')).toEqual([]);
});

test('a message can pass through the same wait many times', async ({ start, peer }) => {
  const inbox = new Inbox(failing);
  await (await start()).listen({ queue, retry: { attempts: 5, delay: 10, multiplier: 1 } }, inbox.handler);

  await peer.put('q', 1);

  await peer.take('q.dlq');
  expect(inbox.deliveries.map(({ attempt }) => attempt)).toEqual([1, 2, 3, 4, 5]);
});

test('a retry is not copied again to the queues of its CC header', async ({ start, peer }) => {
  const inbox = new Inbox(failing);
  const rabbit = await start({ queues: [{ name: 'copied' }] });
  await rabbit.listen({ queue, retry: { attempts: 2, delay: 10 } }, inbox.handler);

  await peer.publish('', 'q', 1, { CC: ['copied'] });

  await peer.take('q.dlq');
  expect(await peer.payloads('copied')).toEqual([1]);
});

test('with several queues, a retry returns to the one that it came from', async ({ start, peer }) => {
  const inbox = new Inbox(failing);
  const retry = { attempts: 2, delay: 10 };
  await (await start()).listen({ queue: [{ name: 'a' }, { name: 'b' }], retry }, inbox.handler);

  await peer.put('b', 1);

  await peer.take('b.dlq');
  expect(inbox.deliveries.map((delivery) => delivery.queue)).toEqual(['b', 'b']);
});

test('real dead-lettering shows its new key and starts the attempts afresh', async ({ start, peer }) => {
  const inbox = new Inbox();
  const rabbit = await start({
    exchanges: [{ name: 'dead' }],
    queues: [
      { name: 'q', deadLetter: { exchange: 'dead', key: 'gone' } },
      { name: 'graveyard', bindings: [{ exchange: 'dead', key: 'gone' }] },
    ],
  });
  await rabbit.listen({ queue: 'q', recoverer: 'reject', retry: { attempts: 2, delay: 10 } }, failing);
  await rabbit.listen({ queue: 'graveyard' }, inbox.handler);

  await peer.put('q', 1);

  const { exchange, routingKey, attempt } = await inbox.delivery();
  expect([exchange, routingKey, attempt]).toEqual(['dead', 'gone', 1]);
});

test.for([
  { when: 'asked for', options: { queue, retry: { mode: 'local' } } },
  { when: 'the queue is single-active', options: { queue: { name: 'q', singleActiveConsumer: true } } },
  { when: 'the queue is temporary', options: { queue: { name: 'q', exclusive: true } } },
] as const)('a retry is local, and keeps the order, when $when', async ({ options }, { start, peer, vhost }) => {
  const inbox = new Inbox(failingOnce);
  await (await start({ listener: { retry: { delay: 50 } } })).listen(options, inbox.handler);

  await peer.put('q', 'bad', 1, 2);

  expect(await inbox.received(4)).toEqual(['bad', 'bad', 1, 2]);
  await vhost.empties('q');
  expect(await vhost.queueNames()).not.toContain('q.retry.50');
});

test('stop() cuts a local wait short, and hands the message back', async ({ start, peer }) => {
  const rabbit = await start();
  const retries = events(rabbit, 'retry');
  await rabbit.listen({ queue, retry: { mode: 'local', delay: '10m', attempts: 2 } }, failing);
  await peer.put('q', 1);
  await eventually(() => expect(retries).toHaveLength(1));

  await rabbit.stop({ timeout: '1h' });

  expect(json(await peer.take('q'))).toBe(1);
});

test('a NonRetryableError skips the retries', async ({ start, peer }) => {
  const inbox = new Inbox(() => Promise.reject(new NonRetryableError('card expired')));
  await (await start()).listen({ queue, retry: { delay: '1h' } }, inbox.handler);

  await peer.put('q', 1);

  expect((await peer.take('q.dlq')).properties.headers).toMatchObject({ 'x-exception-message': 'card expired' });
  expect(inbox.payloads).toEqual([1]);
});

test("a foreign retry-count that is no count does not break the message's attempts", async ({ start, peer }) => {
  const inbox = new Inbox(failing);
  await (await start()).listen({ queue, retry: { mode: 'local', attempts: 2, delay: 1 } }, inbox.handler);

  for (const count of ['many', -5, { a: 1 }]) {
    await peer.publish('', 'q', 1, { headers: { 'retry-count': count } });
    await peer.take('q.dlq');
  }

  expect(inbox.payloads).toHaveLength(6);
});
