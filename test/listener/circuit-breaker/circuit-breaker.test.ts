import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigError, NonRetryableError, RetryAfterError } from 'leveret';
import { expect, inject } from 'vitest';
import { eventually, events, Inbox, range, rejection, test } from '../../support/index.js';
import { isAtLeast } from '../../support/version.js';
import { opens, parks, quick, quorum, Service } from './support.js';

const base = { queue: { name: 'q' }, circuitBreaker: quick, retry: false } as const;

test.for([
  ['one at a time', {}],
  ['a quorum queue', { queue: quorum, concurrency: 10 }],
  ['retries in the broker', { retry: { attempts: 2, delay: 20 }, concurrency: 4 }],
  ['local retries', { retry: { attempts: 3, delay: 20, mode: 'local' }, concurrency: 4 }],
  ['batches', { batch: { size: 10, timeout: 20 }, concurrency: 2 }],
  ['a prefetch of 1', { prefetch: 1 }],
  ['a rate limit', { rateLimit: { max: 50, per: 100 } }],
  ['a temporary queue', { queue: { name: 'q', autoDelete: true } }],
] as const)('an outage parks nothing, with %s', async ([, options], { start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  const [paused, resumed] = [events(rabbit, 'paused'), events(rabbit, 'resumed')];
  service.isDown = true;
  await rabbit.listen({ ...base, ...options } as never, service.handler);
  await peer.put('q', ...range(200));

  await opens(rabbit);
  const calls = service.payloads.length;
  await service.received(calls + 4);
  expect(calls).toBeLessThan(25);
  expect(rabbit.health()).toMatchObject({ status: 'up', listeners: [{ status: 'paused' }] });
  expect(paused).toEqual([
    { listenerId: 'q', by: 'circuit-breaker', since: expect.any(Date), reason: expect.stringContaining('is down') },
  ]);

  service.isDown = false;
  await service.finishes(range(200));
  expect(service.done).toHaveLength(200);
  expect(resumed).toEqual([{ listenerId: 'q' }]);
  expect(rabbit.health().listeners).toEqual([{ id: 'q', queues: ['q'], status: 'up' }]);
  expect(rabbit.stats().listeners[0]!.parked).toBe(0);
});

test('probes run one at a time, on messages that have not failed, and use no attempt', async ({ start, peer }) => {
  const rabbit = await start({ queues: [{ name: 'q' }] });
  const settled = events(rabbit, 'settled');
  let [running, most] = [0, 0];
  const inbox = new Inbox(async () => {
    running++;
    await sleep(inbox.payloads.length > 8 ? 60 : 0);
    if (inbox.payloads.length > 8) most = Math.max(most, running);
    running--;
    throw new Error('down');
  });
  await peer.put('q', ...range(30));
  const circuitBreaker = { minimumCalls: 1, delay: 5, maxDelay: 5 };
  await rabbit.listen({ queue: 'q', concurrency: 4, retry: { delay: '1h' }, circuitBreaker }, inbox.handler);

  const payloads = await inbox.received(14);
  expect([most, new Set(payloads).size]).toEqual([1, payloads.length]);
  expect(settled.filter(({ status }) => status === 'retried').length).toBeLessThanOrEqual(4);
  expect(settled.at(-1)).toMatchObject({ status: 'requeued', error: { message: 'down' } });
});

test.for([
  ['a classic queue', {}],
  ['a quorum queue', { queue: quorum }],
  ['a prefetch of 1', { prefetch: 1, queue: quorum }],
  ['batches', { batch: { size: 5, timeout: 10 } }],
  ['orderBy', { orderBy: String, concurrency: 2 }],
] as const)('a lone poison message is kept until another succeeds, with %s', async ([, options], { start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  const paused = events(rabbit, 'paused');
  const circuitBreaker = { ...quick, minimumCalls: 1 };
  await rabbit.listen(
    { ...base, circuitBreaker, retry: { attempts: 2, delay: 10 }, ...options } as never,
    service.handler,
  );
  const began = performance.now();
  await peer.put('q', 'poison');
  await service.received(7);
  // After its two attempts it waits 40 + 80 + 3 x 160.
  expect(performance.now() - began).toBeGreaterThan(590);
  expect(paused).toEqual([]);
  expect(rabbit.stats().listeners[0]!.parked).toBe(0);

  await peer.put('q', 'good');
  await parks(rabbit, 1);
  expect(service.payloads.flat().slice(-2)).toEqual(['good', 'poison']);
  expect((await peer.take('q.dlq')).properties.headers).toMatchObject({ 'x-exception-message': 'It is poison' });
  expect(rabbit.health().listeners[0]!.status).toBe('up');
});

test.for([
  ['one at a time', {}],
  ['concurrency', { concurrency: 8, queue: quorum }],
  ['batches', { batch: { size: 4, timeout: 10 } }],
] as const)('a queue that is half poison is sorted out, with %s', async ([, options], { start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  const circuitBreaker = { delay: 10, maxDelay: 20 };
  await rabbit.listen(
    { ...base, circuitBreaker, retry: { attempts: 2, delay: 10 }, ...options } as never,
    service.handler,
  );
  await peer.put('q', ...range(30).flatMap((n) => [`poison ${n}`, n]));
  await service.finishes(range(30));

  await eventually(async () => {
    await peer.put('q', 'more');
    expect(rabbit.stats().listeners[0]!.parked).toBe(30);
  });
  expect(new Set(await peer.payloads('q.dlq'))).toEqual(new Set(range(30).map((n) => `poison ${n}`)));
  expect(service.payloads.flat().filter((each) => each !== 'more').length).toBeLessThan(1000);
});

test('a poison message among good ones is tried once more and parked, with no pause', async ({ start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  const paused = events(rabbit, 'paused');
  await rabbit.listen({ ...base, circuitBreaker: { delay: '1h' } }, service.handler);
  await peer.put('q', 'poison', 1, 2);

  await parks(rabbit, 1);
  await service.finishes([1, 2]);
  expect([service.callsFor('poison'), paused]).toEqual([2, []]);
});

test.for([
  ['an unreadable payload', { type: String }, () => {}, 'parked'],
  ['a NonRetryableError', {}, () => Promise.reject(new NonRetryableError('never')), 'parked'],
  ['a RetryAfterError', {}, () => Promise.reject(new RetryAfterError(1)), 'parked'],
  ['nack()', {}, (_, delivery) => delivery.nack(), 'parked'],
  ['what `when` rules out', { circuitBreaker: { when: () => false } }, () => Promise.reject(new Error('no')), 'parked'],
  // After a stall, Node can fire a later timer first, so the handler's own wait begins at its timeout.
  ['a timeout', { timeout: 5 }, (_, { signal }) => once(signal, 'abort').then(() => sleep(15)), 'opens'],
  [
    'a late fail()',
    { acknowledgeMode: 'manual' },
    (_, it) => void setTimeout(() => it.fail(new Error('no')), 5),
    'opens',
  ],
  ['fail() on a whole batch', { batch: { size: 2 } }, (_, all) => all.forEach((it) => it.fail('no')), 'opens'],
  ['a `when` that throws', { circuitBreaker: { when: () => JSON.parse('') } }, () => Promise.reject(1), 'opens'],
] as const)('%s', async ([, options, handler, expected], { start, peer }) => {
  const rabbit = await start();
  const paused = events(rabbit, 'paused');
  await rabbit.listen({ ...base, ...options } as never, handler as never);
  await peer.put('q', ...range(12));

  await (expected === 'opens' ? opens(rabbit) : parks(rabbit, 12));
  expect([rabbit.stats().listeners[0]!.parked, paused.length]).toEqual(expected === 'opens' ? [0, 1] : [12, 0]);
});

test('it stays open across a reconnect, and remembers what it had kept', async ({ start, peer, proxy }) => {
  const [rabbit, service] = [await start({ url: proxy.url }), new Service()];
  const [resumed, connected] = [events(rabbit, 'resumed'), events(rabbit, 'connected')];
  await rabbit.listen({ ...base, queue: quorum }, service.handler);
  await peer.put('q', ...range(5).map((n) => `poison ${n}`));
  await opens(rabbit);

  proxy.cut();
  await eventually(() => expect([connected.length, service.deliveries.at(-1)!.redelivered]).toEqual([2, true]));
  expect(resumed).toEqual([]);
  await peer.put('q', 'good');
  await parks(rabbit, 5);
  expect(service.done).toEqual(['good']);
});

test('a request is answered with CIRCUIT_OPEN, unless a probe is due', async ({ start }) => {
  const [rabbit, service] = [await start(), new Service()];
  await rabbit.listen({ ...base, circuitBreaker: { minimumCalls: 1, delay: 1500 } }, service.handler);
  const ask = () => rabbit.template.convertSendAndReceive('', 'q', 1);
  service.isDown = true;
  for (const _ of range(2)) expect(await rejection(ask())).toMatchObject({ name: 'RemoteError', code: 'REMOTE' });
  service.isDown = false;

  expect(await rejection(ask())).toMatchObject({ name: 'RemoteError', code: 'CIRCUIT_OPEN' });
  expect(service.payloads).toEqual([1, 1]);
  await eventually(ask);
  expect([service.payloads, rabbit.health().listeners[0]!.status]).toEqual([[1, 1, 1], 'up']);
});

test('a stop while it is open gives everything back, and a start begins closed', async ({ start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  service.isDown = true;
  const listener = await rabbit.listen({ ...base, circuitBreaker: { delay: '1h' }, queue: quorum }, service.handler);
  await peer.put('q', ...range(50));
  await opens(rabbit);

  await listener.stop();
  expect(rabbit.health().listeners).toEqual([{ id: 'q', queues: ['q'], status: 'stopped' }]);
  service.isDown = false;
  await listener.start();
  await service.finishes(range(50));
  expect(service.done).toHaveLength(50);
});

test.for([
  [{ acknowledgeMode: 'none', circuitBreaker: true }, /circuitBreaker.*"none"/],
  [{ circuitBreaker: { window: 4, minimumCalls: 5 } }, /minimumCalls.*window of 4/],
  [{ circuitBreaker: { failureRatio: 50 } }, /failureRatio/],
  [{ queue: { name: 'q', consumerTimeout: '1h' } }, /consumerTimeout.*quorum/],
] as const)('%j is refused', async ([options, message], { start }) => {
  const error = await rejection((await start()).listen({ queue: { name: 'q' }, ...options }, () => {}));
  expect(error).toBeInstanceOf(ConfigError);
  expect(error.message).toMatch(message);
});

test('settings by id tune a breaker from the code, or turn it off', async ({ create }) => {
  const rabbit = create({ listeners: { a: { circuitBreaker: { delay: '1m' } }, b: { circuitBreaker: false } } });
  for (const name of 'ab') await rabbit.listen({ queue: { name }, circuitBreaker: { window: 3 } }, () => {});

  expect((await rabbit.describe()).listeners.map(({ circuitBreaker }) => circuitBreaker)).toEqual([
    { window: 3, minimumCalls: 3, failureRatio: 0.5, delay: 60_000, maxDelay: 60_000 },
    undefined,
  ]);
});

test.for([
  [{ queue: quorum, orderBy: String }, isAtLeast('4.3', inject('broker')) ? undefined : 'x-delivery-limit'],
  [{ queue: { ...quorum, arguments: { 'x-delivery-limit': 1_000_000 } }, orderBy: String }, undefined],
  [{ queue: { name: 'q', type: 'classic' }, orderBy: String }, undefined],
  [{ queue: quorum }, undefined],
  [{ queue: { name: 'q', singleActiveConsumer: true } }, 'strictly in order'],
  [{ queue: { name: 'q', type: 'classic', singleActiveConsumer: true }, circuitBreaker: { check() {} } }, undefined],
] as const)('at start, %j warns of %s', async ([options, text], { start, log }) => {
  await (await start()).listen({ ...base, ...options }, () => {});
  expect(log.complaints).toEqual(text ? [expect.stringContaining(text)] : []);
});

test('at start, an ordered listener warns of a queue that may be a quorum queue', async ({ start, log, skip }) => {
  skip(isAtLeast('4.3', inject('broker')), 'A requeue does not count.');
  await start({ queues: [quorum] });
  await (await start()).listen({ queue: 'q', orderBy: String, circuitBreaker: true }, () => {});
  expect(log.complaints).toEqual([expect.stringContaining('Declare the queue in this application')]);
});
