import { expect } from 'vitest';
import { payloads, test } from '../../testing/memory-broker/support.js';
import { eventually, gate, range } from '../../support/index.js';
import { opens, Service } from './support.js';

const queue = { name: 'q' };

async function setUp(start, options = {}, check?: () => unknown) {
  const [rabbit, service] = [await start(), new Service()];
  const circuitBreaker = { check: check ?? service.check };
  const listener = await rabbit.listen(
    { queue, retry: { delays: ['1s', '2s'] }, circuitBreaker, ...options },
    service.handler,
  );
  const send = (...all: unknown[]) => Promise.all(all.map((each) => rabbit.template.convertAndSend('', 'q', each)));
  return { rabbit, service, listener, send, health: () => rabbit.health().listeners[0] };
}

test('it is not asked while all goes well', async ({ broker, start }) => {
  const { service, send } = await setUp(start);
  await send(...range(10));
  await broker.advance('1h');
  expect([service.done, service.checks]).toEqual([range(10), 0]);
});

test.for([
  ['retries in the broker', {}],
  ['orderBy', { orderBy: () => 1 }],
  ['a strict order', { queue: { ...queue, singleActiveConsumer: true } }],
  ['batches', { batch: { size: 5, timeout: 1 } }],
] as const)('a poison message on an idle queue is parked on time, with %s', async ([, options], { broker, start }) => {
  const { service, send, health } = await setUp(start, options);
  await send('poison');
  await broker.advance(3100);
  expect([payloads(broker.messages('q.dlq')), service.payloads.length, health().status]).toEqual([['poison'], 3, 'up']);
});

test.for([
  ['no order', {}],
  ['one key', { orderBy: () => 1, concurrency: 4 }],
  ['a strict order', { queue: { ...queue, singleActiveConsumer: true } }],
] as const)(
  'in an outage with %s, no message is a probe and none uses an attempt',
  async ([name, options], { broker, start }) => {
    const { service, send, health } = await setUp(start, options);
    service.isDown = true;
    await send(...range(50));
    await broker.idle();
    const calls = service.payloads.length;
    await broker.advance('10m');
    expect(service.payloads).toHaveLength(calls);
    // After 1, 2, 4, 8 and 16 s, and then every 30 s.
    expect(service.checks).toBeLessThan(30);
    expect(health()).toMatchObject({
      status: 'paused',
      paused: { reason: expect.stringContaining(`Check ${service.checks} got`) },
    });

    service.isDown = false;
    await broker.advance('30s');
    expect(name === 'no order' ? service.done.toSorted((a, b) => Number(a) - Number(b)) : service.done).toEqual(
      range(50),
    );
    expect([new Set(service.deliveries.map(({ attempt }) => attempt)), health().status]).toEqual([new Set([1]), 'up']);
  },
);

test('a check that hangs counts as an outage, and is followed by the next', async ({ start }) => {
  let hangs = true;
  const circuitBreaker = { delay: 10, check: () => hangs && new Promise(() => {}) };
  const { rabbit, service, send, health } = await setUp(start, { timeout: 50, circuitBreaker });
  service.isDown = true;
  await send(0);
  await opens(rabbit);
  expect(health().paused.reason).toContain('The check did not return within 50ms.');

  hangs = service.isDown = false;
  await service.finishes([0]);
});

test('advance() reaches the timeout of a check that hangs', async ({ broker, start }) => {
  const { send, health } = await setUp(start, {}, () => new Promise(() => {}));
  await send('poison');
  await broker.advance('11s');
  expect(health().paused.reason).toContain('The check did not return within 10s.');
});

test('a check that fails after a stop is the last', async ({ broker, start }) => {
  const answer = gate();
  let checks = 0;
  const check = () => (checks++, answer.opened.then(() => Promise.reject(new Error('down'))));
  const { listener, send, health } = await setUp(start, {}, check);
  await send('poison');
  await eventually(() => expect(checks).toBe(1));

  await listener.stop();
  answer.open();
  await broker.advance('10m');
  expect([checks, health()]).toEqual([1, { id: 'q', queues: ['q'], status: 'stopped' }]);
  expect(payloads(broker.messages('q'))).toEqual(['poison']);
});

test('a stop while it is open ends the checks', async ({ broker, start }) => {
  const { service, listener, send } = await setUp(start);
  service.isDown = true;
  await send(0);
  await broker.advance('5s');
  await listener.stop();

  const { checks } = service;
  await broker.advance('10m');
  expect([service.checks, payloads(broker.messages('q'))]).toEqual([checks, [0]]);
});
