import { expect } from 'vitest';
import { isDown, quick, Service } from '../listener/circuit-breaker/support.js';
import { range, test } from '../support/index.js';
import { named, queues } from './support.js';

const options = {
  ...named(),
  concurrency: 2,
  prefetch: 4,
  orderBy: (payload: unknown) => (payload === 'other' ? 'b' : 'a'),
  retry: { attempts: 2, delay: 5 },
};

test('with no check, a poisoned key that fills the window makes the reader down', async ({ start, peer }) => {
  const [rabbit, service] = [await start({ queues }), new Service()];
  for (const payload of ['poison', ...range(40), 'other']) await peer.put('events', payload);
  await rabbit.listen({ ...options, circuitBreaker: quick }, service.handler);

  await isDown(rabbit, /Set circuitBreaker\.check.*It is poison/);
  await service.received(5);
  expect([service.done, await peer.payloads('events.totals.dlq')]).toEqual([[], []]);
});

test('with a check, its message is parked and the reader goes on in order', async ({ start, peer }) => {
  const [rabbit, service] = [await start({ queues }), new Service()];
  await peer.put('events', 'poison', ...range(40), 'other');
  await rabbit.listen({ ...options, circuitBreaker: { ...quick, check() {} } }, service.handler);

  await service.finishes([...range(40), 'other']);
  expect(service.done.filter((payload) => payload !== 'other')).toEqual(range(40));
  expect(await peer.payloads('events.totals.dlq')).toEqual(['poison']);
});
