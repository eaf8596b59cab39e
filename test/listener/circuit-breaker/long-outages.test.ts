import { expect } from 'vitest';
import { eventually, events, range, test } from '../../support/index.js';
import { expectOrder, isDown, notices, parks, quick, quorum, Service } from './support.js';

const local = { attempts: 2, delay: 30, mode: 'local' } as const;
const roomy = { ...quorum, arguments: { 'x-delivery-limit': 1_000_000 } };
const keyOf = (payload: unknown) => String(payload).split(':')[1];

test.for([
  ['orderBy', { queue: roomy, orderBy: (n) => n % 7, concurrency: 5 }, 7],
  ['orderBy and one key', { queue: { name: 'q', type: 'classic' }, orderBy: () => 1, concurrency: 5 }, 1],
  ['a single active consumer', { queue: { ...roomy, singleActiveConsumer: true } }, 1],
  ['batches in order', { queue: { name: 'q' }, batch: { size: 5, timeout: 10 } }, 1],
] as const)(
  'the order is kept through an outage and a cut, with %s',
  async ([, options, keys], { start, peer, proxy }) => {
    const [rabbit, service] = [await start({ url: proxy.url }), new Service()];
    service.isDown = true;
    await rabbit.listen({ circuitBreaker: quick, retry: local, ...options } as never, service.handler);
    await peer.put('q', ...range(150));
    await notices(rabbit, keys);
    await service.received(service.payloads.length + 3);
    proxy.cut();
    await service.received(service.payloads.length + 3);

    service.isDown = false;
    await service.finishes(range(150));
    expectOrder(service.done, 150, keys);
  },
);

const longRun = [...range(100).map((n) => `${n}:a`), '100:b'];

test.for([
  ['in a stream of others', range(600).map((n) => `${n}:${'abc'[n % 3]}`), undefined],
  ['in a run longer than the window, with a check,', longRun, () => {}],
] as const)(
  'a poison key that fills the window %s does not stop the listener',
  async ([, rest, check], { start, peer }) => {
    const queue = { ...roomy, singleActiveConsumer: true };
    const [rabbit, service] = [await start({ queues: [queue] }), new Service()];
    await peer.put('q', 'poison:a', ...rest);
    const [retry, circuitBreaker] = [
      { ...local, delay: 500 },
      { ...quick, check },
    ];
    await rabbit.listen({ queue: 'q', orderBy: keyOf, concurrency: 3, retry, circuitBreaker }, service.handler);

    await parks(rabbit, 1);
    await service.finishes([...rest]);
    const ofA = (all: readonly unknown[]) => all.filter((each) => keyOf(each) === 'a');
    expect(ofA(service.done)).toEqual(ofA(rest));
    expect(service.deliveries.some(({ redelivered }) => redelivered)).toBe(false);
  },
);

test('with no check, a poison key that fills the window makes the listener down', async ({ start, peer }) => {
  const [rabbit, service] = [await start({ queues: [roomy] }), new Service()];
  const paused = events(rabbit, 'paused');
  await peer.put('q', 'poison:a', ...longRun);
  await rabbit.listen(
    { queue: 'q', orderBy: keyOf, concurrency: 3, retry: local, circuitBreaker: quick },
    service.handler,
  );

  await isDown(rabbit, /Set circuitBreaker\.check.*It is poison/);
  await service.received(6);
  expect([new Set(service.payloads), paused, await peer.payloads('q.dlq')]).toEqual([new Set(['poison:a']), [], []]);
});

test('a window full of poison makes way for the messages behind it', async ({ start, peer }) => {
  const [rabbit, service] = [await start({ queues: [quorum] }), new Service()];
  await peer.put('q', ...range(4).map((n) => `poison ${n}`), 'good');
  await rabbit.listen({ queue: 'q', prefetch: 4, retry: false, circuitBreaker: quick }, service.handler);

  await service.finishes(['good']);
  await parks(rabbit, 4);
});

// The broker looks at this timeout once a minute, or from 4.3 on at once. Leveret lets go well before it.
const brief = { 'x-consumer-timeout': 600 };

test('an outage of many consumer timeouts takes no message near a delivery limit of 3', async ({ start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  service.isDown = true;
  const queue = { ...quorum, arguments: { ...brief, 'x-delivery-limit': 3 } };
  await rabbit.listen({ queue, prefetch: 10, retry: false, circuitBreaker: quick }, service.handler);
  await peer.put('q', ...range(10));

  // Ten rounds of the window, each with new delivery tags.
  await eventually(() => expect(service.deliveries.at(-1)?.deliveryTag).toBeGreaterThan(100));
  service.isDown = false;
  await service.finishes(range(10));
  expect(await peer.payloads('q.dlq')).toEqual([]);
});

test('in order, what is held goes back before the consumer timeout, and keeps its place', async ({ start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  service.isDown = true;
  const queue = { ...roomy, singleActiveConsumer: true, arguments: { ...roomy.arguments, ...brief } };
  await rabbit.listen({ queue, retry: false, circuitBreaker: quick }, service.handler);

  let [sent, rounds, previous] = [0, 0, 0];
  await eventually(async () => {
    await peer.put('q', sent++);
    const headers = service.deliveries.at(-1)?.headers ?? {};
    const returns = Number(headers['x-acquired-count'] ?? headers['x-delivery-count'] ?? 0);
    if (returns > previous) [rounds, previous] = [rounds + 1, returns];
    expect(rounds).toBeGreaterThan(2);
  });
  service.isDown = false;
  await service.finishes(range(sent));
  expect(service.done).toEqual(range(sent));
});
