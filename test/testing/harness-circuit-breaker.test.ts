import { RabbitHarness } from 'leveret/testing';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Service } from '../listener/circuit-breaker/support.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function setUp() {
  const [harness, service, seen] = [new RabbitHarness(), new Service(), [] as string[]];
  for (const name of ['paused', 'resumed'] as const) harness.on(name, () => seen.push(name));
  await harness.listen({ queue: { name: 'q' }, circuitBreaker: true }, service.handler);
  const deliver = async (payload, options?) => (await harness.deliver('q', payload, options)).status;
  return { harness, service, seen, deliver };
}

test('failures of five messages open the breaker, and a probe closes it', async () => {
  const { harness, service, seen, deliver } = await setUp();
  service.isDown = true;
  for (let call = 0; call < 5; call++) expect(await deliver(1)).toBe('retried');

  expect([await deliver(2), seen]).toEqual(['requeued', ['paused']]);
  const refused = await harness.deliver('q', 3, { request: true });
  expect(refused).toMatchObject({ status: 'answered', error: { code: 'CIRCUIT_OPEN' } });
  expect(service.payloads).toHaveLength(5);

  vi.advanceTimersByTime(1000);
  expect(await harness.deliver('q', 4)).toMatchObject({ status: 'requeued', error: { message: /is down/ } });
  service.isDown = false;
  vi.advanceTimersByTime(1999);
  expect(await deliver(5)).toBe('requeued');
  vi.advanceTimersByTime(1);
  expect([await deliver(5), await deliver(6), seen]).toEqual(['handled', 'handled', ['paused', 'resumed']]);
});

test('a last attempt is final only after another call has succeeded', async () => {
  const { deliver } = await setUp();
  const poison = () => deliver('poison', { attempt: 3 });

  expect([await poison(), await poison(), await deliver('good'), await poison()]).toEqual([
    'requeued',
    'requeued',
    'handled',
    'parked',
  ]);
});

test('one message never opens the breaker, however often it fails', async () => {
  const { deliver, seen } = await setUp();
  for (let call = 0; call < 20; call++)
    expect(await deliver('poison', { attempt: 3, messageId: 'one' })).toBe('requeued');

  expect([await deliver('good'), seen]).toEqual(['handled', []]);
});
