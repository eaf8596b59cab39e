import { once } from 'node:events';
import { expect } from 'vitest';
import { parks, quick } from '../listener/circuit-breaker/support.js';
import { eventually, Inbox, range } from '../support/index.js';
import { testWithShortConsumerTimeout } from '../support/own-broker.js';
import { isAtLeast } from '../support/version.js';

const test = testWithShortConsumerTimeout();
const quorum = { name: 'q', type: 'quorum' } as const;

const withLongJob = () =>
  new Inbox(
    (payload, { signal }) =>
      String(payload).startsWith('long') && once(signal, 'abort').then(() => signal.throwIfAborted()),
  );
const attemptsOf = (inbox: Inbox, payload: unknown) =>
  inbox.deliveries.filter((_, index) => inbox.payloads[index] === payload).map(({ attempt }) => attempt);

test.for([
  ['classic', 'broker'],
  ['quorum', 'broker'],
  ['quorum', 'local'],
] as const)(
  'on a %s queue with %s retries, a job that outlasts the timeout is parked, and the rest are handled',
  async ([type, mode], { start, peer, broker, skip }) => {
    skip(type === 'classic' && isAtLeast('4.3', broker), 'A classic queue has no consumer timeout.');
    const [rabbit, inbox] = [await start({ queues: [{ name: 'q', type }] }), withLongJob()];
    await peer.put('q', 'long', ...range(5));
    await rabbit.listen({ queue: 'q', retry: { attempts: 3, delay: 10, mode } }, inbox.handler);

    await parks(rabbit, 1);
    await inbox.received(8);
    expect(attemptsOf(inbox, 'long')).toEqual([1, 2, 3]);
    expect(range(5).flatMap((n) => attemptsOf(inbox, n))).toEqual([1, 1, 1, 1, 1]);
    expect((await peer.take('q.dlq')).properties.headers!['x-exception-message']).toContain('consumer timeout');
  },
);

test('in order, good messages behind many long jobs do not reach the delivery limit', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues: [quorum] }), withLongJob()];
  const long = range(6).map((n) => `long ${n}`);
  await peer.put('q', ...long, ...range(5));
  await rabbit.listen({ queue: 'q', retry: { attempts: 3, delay: 10, mode: 'local' } }, inbox.handler);

  await eventually(() => expect(rabbit.stats().listeners[0]).toMatchObject({ handled: 5, parked: 6 }), 50_000);
  // A bystander near the limit is copied to the back of the queue, so the order among the long jobs may change.
  expect(new Set(await peer.payloads('q.dlq'))).toEqual(new Set(long));
  expect(range(5).flatMap((n) => attemptsOf(inbox, n))).toEqual([1, 1, 1, 1, 1]);
});

test('messages that look like the long job are not charged with its attempt', async ({ start }) => {
  const rabbit = await start({ queues: [quorum] });
  for (const payload of ['a', 'a', 'b']) await rabbit.template.convertAndSend('', 'q', payload, { messageId: 'same' });
  const inbox = new Inbox(
    (_, { signal }) => inbox.payloads.length === 1 && once(signal, 'abort').then(() => signal.throwIfAborted()),
  );
  await rabbit.listen({ queue: 'q', retry: { attempts: 2, delay: 10, mode: 'local' } }, inbox.handler);

  await inbox.received(4);
  expect(inbox.deliveries.map(({ attempt }) => attempt)).toEqual([1, 2, 1, 1]);
});

test('a local wait that outlasts the timeout does not start the attempts anew', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start(), new Inbox(() => Promise.reject(new Error('no')))];
  await rabbit.listen({ queue: quorum, retry: { attempts: 3, delay: '1m', mode: 'local' } }, inbox.handler);
  await peer.put('q', 1);

  await parks(rabbit, 1);
  expect(attemptsOf(inbox, 1)).toEqual([1, 2, 3]);
});

test('with a circuit breaker, such a job is parked only after another has succeeded', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start(), withLongJob()];
  await rabbit.listen({ queue: quorum, retry: false, circuitBreaker: quick }, inbox.handler);
  await peer.put('q', 'long');
  await inbox.received(3);
  expect([rabbit.stats().listeners[0]!.parked, rabbit.health().listeners[0]!.paused]).toEqual([0, undefined]);

  await peer.put('q', 'short');
  await parks(rabbit, 1);
  expect(await peer.payloads('q.dlq')).toEqual(['long']);
});

test('an outage loses nothing to a short timeout that only the broker knows', async ({ start, peer, vhost, log }) => {
  await vhost.policy('^q$', { 'delivery-limit': 5 });
  let isDown = true;
  const done = new Set();
  const rabbit = await start();
  await rabbit.listen({ queue: quorum, retry: false, circuitBreaker: quick }, (n) =>
    isDown ? Promise.reject(new Error('down')) : done.add(n),
  );
  await peer.put('q', ...range(20));
  await eventually(() => expect(log.text.match(/It will resume/g)?.length).toBeGreaterThan(7), 60_000);

  isDown = false;
  await eventually(() => expect(done).toEqual(new Set(range(20))));
});

test("a queue's consumerTimeout replaces the broker's", async ({ start, peer, vhost, broker, skip }) => {
  skip(!isAtLeast('3.12', broker), 'A queue has no timeout of its own.');
  const rabbit = await start();
  const [patient, clock] = [withLongJob(), withLongJob()];
  await rabbit.listen({ queue: { ...quorum, consumerTimeout: '1h' } }, patient.handler);
  await rabbit.listen({ queue: { name: 'clock', type: 'quorum' }, retry: { delay: 1 } }, clock.handler);
  await peer.put('q', 'long');
  await peer.put('clock', 'long');

  await clock.received(3);
  expect(patient.deliveries.map(({ signal }) => signal.aborted)).toEqual([false]);
  expect((await vhost.queue('q')).arguments).toMatchObject({ 'x-consumer-timeout': 3_600_000 });
});
