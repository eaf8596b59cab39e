import { NonRetryableError } from 'leveret';
import { expect } from 'vitest';
import { events as record, eventually, Inbox, json, range, test } from '../support/index.js';
import { contentOf, logs, named, offsetsOf, queues, saves } from './support.js';

const retry = { attempts: 2, delay: 5 };
const failingOn = (bad: unknown) =>
  new Inbox((payload) => {
    if (payload === bad) throw new Error('bad');
  });

test('a failure is retried in order and parked for its reader, and adds nothing to the stream', async ({
  start,
  peer,
  vhost,
}) => {
  const [rabbit, inbox, other] = [await start({ queues }), failingOn('bad'), new Inbox()];
  const [settled, parked] = [record(rabbit, 'settled'), record(rabbit, 'parked')];
  await rabbit.listen({ ...named(), retry }, inbox.handler);
  await (await start({ queues })).listen(named({ reader: 'audit' }), other.handler);
  await peer.put('events', 'a', 'bad', 'b');

  await saves(peer, 2);
  expect([inbox.payloads, await other.received(3)]).toEqual([
    ['a', 'bad', 'bad', 'b'],
    ['a', 'bad', 'b'],
  ]);
  expect(settled.map(({ status }) => status as string).sort()).toEqual(['handled', 'handled', 'parked', 'retried']);
  expect(parked).toMatchObject([{ queue: 'events.totals.dlq' }]);
  const copy = await peer.take('events.totals.dlq');
  expect([json(copy), copy.properties.headers]).toMatchObject([
    'bad',
    { 'x-original-queue': 'events.totals', 'x-stream-offset': 1 },
  ]);
  expect(await contentOf(peer, 'events')).toEqual(['a', 'bad', 'b']);
  expect((await vhost.queueNames()).filter((name) => name.includes('retry'))).toEqual([]);
});

test("what is put on a reader's own queue reaches the active process alone, with no offset", async ({
  start,
  peer,
}) => {
  const [first, second] = [failingOn('bad'), new Inbox()];
  const reader = await (await start({ queues })).listen({ ...named(), retry }, first.handler);
  await (await start({ queues })).listen(named(), second.handler);
  await peer.publish('', 'events.totals', 'bad', { headers: { 'x-stream-offset': 7 } });
  await peer.put('events.totals', ...range(4));
  expect(await first.received(6)).toEqual(['bad', 'bad', ...range(4)]);
  expect([new Set(offsetsOf(first)), second.payloads]).toEqual([new Set([undefined]), []]);
  expect(json(await peer.take('events.totals.dlq'))).toBe('bad');

  await reader.pause();
  await peer.put('events.totals', 'later');
  expect(await second.received(1)).toEqual(['later']);
});

test('the position waits for a message that cannot be parked yet', async ({ start, peer, vhost, log }) => {
  const [rabbit, inbox] = [await start({ queues }), failingOn('bad')];
  await peer.channel.assertQueue('events.totals.dlq', { maxLength: 0, overflow: 'reject-publish' });
  await rabbit.listen({ ...named(), retry: false }, inbox.handler);
  await peer.put('events', 'a', 'bad', 'b');
  await inbox.received(3);
  await logs(log, 'cannot move');
  await saves(peer, 0);
  await peer.channel.deleteQueue('events.totals.dlq');
  await saves(peer, 2);
  expect(await vhost.queueNames()).toContain('events.totals.dlq');
});

test('a reader with no name skips a failed message, and says so', async ({ start, peer, log }) => {
  const [rabbit, inbox] = [await start({ queues }), failingOn('bad')];
  const settled = record(rabbit, 'settled');
  await rabbit.listen({ queue: 'events', stream: {}, retry }, inbox.handler);
  await peer.put('events', 'bad', 'a');
  await eventually(() => expect(settled.map(({ status }) => status)).toEqual(['retried', 'dropped', 'handled']));
  expect(log.text).toMatch(/error: .*parks nothing, and skipped a message with no id at offset 0/);
});

test('a recoverer gets the offset', async ({ start, peer }) => {
  const [rabbit, recovered] = [await start({ queues }), new Inbox()];
  await rabbit.listen({ ...named(), recoverer: recovered.handler }, () => Promise.reject(new NonRetryableError('no')));
  await peer.put('events', 'a');
  await saves(peer, 0);
  expect([offsetsOf(recovered), await peer.drain('events.totals.dlq')]).toEqual([[0], []]);
});

test.for(['at once', 'later'])(
  'a message that is requeued %s comes again, uses no attempt and stays out of the stream',
  async (when, { start, peer }) => {
    const rabbit = await start({ queues });
    const settled = record(rabbit, 'settled');
    const inbox = new Inbox((payload, delivery) => {
      const settle = () =>
        payload === 'a' && inbox.payloads.length < 4 ? delivery.nack({ requeue: true }) : delivery.ack();
      if (when === 'at once') settle();
      else setImmediate(settle);
    });
    await peer.put('events', 'a', 'b');
    await rabbit.listen({ ...named(), acknowledgeMode: 'manual', orderBy: () => 'one key' }, inbox.handler);
    await saves(peer, 1);
    expect(inbox.payloads).toEqual(['a', 'a', 'a', 'a', 'b']);
    expect(inbox.deliveries[3]).toMatchObject({ attempt: 1, redelivered: true, offset: 0 });
    expect(settled.map(({ status }) => status)).toEqual(['requeued', 'requeued', 'requeued', 'handled', 'handled']);
    expect(await contentOf(peer, 'events')).toEqual(['a', 'b']);
  },
);

test.for([1, 4])(
  'with a circuit breaker and a concurrency of %i, an outage parks nothing',
  async (concurrency, { start, peer }) => {
    const rabbit = await start({ queues });
    const done = new Set();
    let [isDown, calls] = [true, 0];
    await rabbit.listen({ ...named(), concurrency, retry, circuitBreaker: { delay: 20, maxDelay: 40 } }, (n) => {
      calls++;
      if (isDown) throw new Error('down');
      done.add(n);
    });
    await peer.put('events', ...range(100));
    await eventually(() => expect(calls).toBeGreaterThan(20));
    // In a strict order only one message fails, and one message never opens the breaker.
    expect(rabbit.health().listeners[0]!.status).toBe(concurrency === 1 ? 'down' : 'paused');
    isDown = false;
    await saves(peer, 99);
    expect([done.size, await peer.drain('events.totals.dlq')]).toEqual([100, []]);
  },
);

test('a window full of poison does not keep the circuit breaker open', async ({ start, peer }) => {
  const rabbit = await start({ queues });
  for (const n of range(12)) await peer.put('events', n);
  const options = { ...named(), concurrency: 2, prefetch: 4, retry, circuitBreaker: { delay: 20, maxDelay: 40 } };
  await rabbit.listen(options, (n) => {
    if ((n as number) < 6) throw new Error('poison');
  });
  // Only a later success shows that a message is poison.
  await eventually(async () => {
    await peer.put('events', 99);
    expect(rabbit.stats().listeners[0]!.parked).toBe(6);
  });
  expect((await peer.payloads('events.totals.dlq')).sort((a, b) => a - b)).toEqual(range(6));
});
