// The breaker's defaults, on a clock that the test moves.
import { describe, expect } from 'vitest';
import { payloads, test } from '../../testing/memory-broker/support.js';
import { events, range } from '../../support/index.js';
import { quorum, Service } from './support.js';

const poison = (count: number) => range(count).map((n) => `poison ${n}`);

describe.for([
  ['a classic queue', { queue: { name: 'q', type: 'classic' } }],
  ['a quorum queue', { queue: quorum, concurrency: 5 }],
  ['no retries', { queue: quorum, retry: false }],
  ['orderBy', { queue: quorum, orderBy: String, concurrency: 5 }],
  ['orderBy and one slot', { queue: quorum, orderBy: String }],
  ['batches', { queue: quorum, batch: { size: 5, timeout: 10 } }],
] as const)('with %s', ([, options]) => {
  async function setUp(start) {
    const [rabbit, service] = [await start(), new Service()];
    const paused = events(rabbit, 'paused');
    await rabbit.listen({ circuitBreaker: true, ...options }, service.handler);
    const send = (...all: unknown[]) => Promise.all(all.map((each) => rabbit.template.convertAndSend('', 'q', each)));
    return { rabbit, service, paused, send };
  }
  const parkedIn = (broker) => new Set(payloads(broker.messages('q.dlq')));

  test.for([1, 3])(
    '%i poison messages delay no other, and one success parks them',
    async (count, { broker, start }) => {
      const { rabbit, service, paused, send } = await setUp(start);
      await send(...poison(count));
      await broker.advance('1h');
      expect([parkedIn(broker).size, rabbit.health().status]).toEqual([0, 'up']);
      // Once every 30 s each, and no busy loop.
      expect(service.payloads.length).toBeLessThan(count * 135);

      await send('good');
      await broker.advance(20);
      expect(service.done).toEqual(['good']);
      await broker.advance('1m');
      expect([parkedIn(broker), paused]).toEqual([new Set(poison(count)), []]);
    },
  );

  test('a poison message that is between its retries delays no other', async ({ broker, start }) => {
    const { service, send } = await setUp(start);
    await send('poison');
    await broker.advance(100);
    await send('good');
    await broker.advance(20);
    expect(service.done).toEqual(['good']);
  });

  test.for([
    [3, 1],
    [40, 1],
    [40, 4],
  ])(
    'after an outage with %i good messages, %i poison ones are parked with no new traffic',
    async ([good, bad], { broker, start }) => {
      const { service, send } = await setUp(start);
      service.isDown = true;
      await send(...range(good!), ...poison(bad!));
      await broker.advance('40m');
      expect(parkedIn(broker).size).toBe(0);

      service.isDown = false;
      await broker.advance('5m');
      expect([new Set(service.done), service.done.length]).toEqual([new Set(range(good!)), good]);
      // One that never ran before the last success has not failed before a success.
      const lastGood = service.payloads.findLastIndex((each) => typeof [each].flat()[0] === 'number');
      expect(parkedIn(broker)).toEqual(
        new Set(
          service.payloads
            .slice(0, lastGood)
            .flat()
            .filter((each) => typeof each === 'string'),
        ),
      );
    },
  );
});

test('the reason of an open breaker has the latest error', async ({ broker, start }) => {
  const rabbit = await start();
  let cause = 'refused';
  await rabbit.listen({ queue: quorum, circuitBreaker: true }, () => Promise.reject(new Error(cause)));
  for (const n of range(10)) await rabbit.template.convertAndSend('', 'q', n);
  await broker.idle();
  const reason = () => rabbit.health().listeners[0]!.paused!.reason;
  expect(reason()).toMatch(/5 of its last 5 calls failed.*refused/);

  cause = 'wrong password';
  await broker.advance('2s');
  expect(reason()).toMatch(/wrong password/);
});

test('two failing keys that fill the window open the breaker', async ({ broker, start }) => {
  const [rabbit, service] = [await start(), new Service()];
  service.isDown = true;
  await rabbit.listen(
    { queue: quorum, orderBy: (n) => Number(n) % 2, concurrency: 2, circuitBreaker: true },
    service.handler,
  );
  for (const n of range(100)) await rabbit.template.convertAndSend('', 'q', n);
  await broker.advance('1m');
  expect(rabbit.health().listeners[0]!.paused?.reason).toMatch(/Every key.*is down/);

  service.isDown = false;
  await broker.advance('1m');
  expect([service.done.length, rabbit.health().listeners[0]!.status]).toEqual([100, 'up']);
});

test('a poison message that waits leaves nothing running after a stop', async ({ broker, start }) => {
  const [rabbit, service] = [await start(), new Service()];
  const listener = await rabbit.listen({ queue: quorum, circuitBreaker: true }, service.handler);
  await rabbit.template.convertAndSend('', 'q', 'poison');
  await broker.advance('1m');
  await listener.stop();

  const calls = service.payloads.length;
  await broker.advance('1h');
  expect([service.payloads.length, payloads(broker.messages('q'))]).toEqual([calls, ['poison']]);
});

test.for([
  ['a new error each time', () => new Error('no')],
  ['the same value each time', () => 'no'],
] as const)(
  'a good message is reached behind several windows of poison, with %s',
  async ([, makeError], { broker, start }) => {
    const [rabbit, done] = [await start({ queues: [quorum] }), [] as unknown[]];
    for (const each of [...poison(12), 'good']) await rabbit.template.convertAndSend('', 'q', each);
    await rabbit.listen({ queue: 'q', prefetch: 4, retry: false, circuitBreaker: true }, (payload) =>
      payload === 'good' ? void done.push(payload) : Promise.reject(makeError()),
    );

    await broker.advance('20m');
    expect(done).toEqual(['good']);
  },
);
