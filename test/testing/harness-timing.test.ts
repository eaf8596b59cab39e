import { RabbitHarness } from 'leveret/testing';
import { afterEach, expect, test, vi } from 'vitest';

const queue = { name: 'q' };
const log = () => {};
const wait = (millis: number) => new Promise((resolve) => setTimeout(resolve, millis));

afterEach(() => void vi.useRealTimers());

test('fake timers expire the timeout of a delivery that has just begun', async () => {
  vi.useFakeTimers();
  const harness = new RabbitHarness({ log });
  await harness.listen({ queue, timeout: '1m' }, () => new Promise(() => {}));
  const outcome = harness.deliver('q', 1);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await outcome).toMatchObject({ status: 'retried' });
});

test('fake timers run a handler that sends and waits in turn', async () => {
  vi.useFakeTimers();
  const harness = new RabbitHarness().onRequest(() => 'reply');
  await harness.listen({ queue }, async () => {
    await harness.template.convertAndSend('x', 'k', 1, { delay: '1m' });
    await wait(1000);
    await harness.template.convertSendAndReceive('x', 'k', 2);
    await wait(1000);
  });
  const outcome = harness.deliver('q', 1);
  await vi.advanceTimersByTimeAsync(2000);
  expect(await outcome).toMatchObject({ status: 'handled' });
});

test('it has no timer that repeats, so a test can run all timers', async () => {
  vi.useFakeTimers();
  const harness = new RabbitHarness();
  await harness.listen({ queue }, () => harness.template.convertAndSend('x', 'k', 1));
  await harness.deliver('q', 1);
  await vi.runAllTimersAsync();
  expect(vi.getTimerCount()).toBe(0);
});

test('a message is delivered whatever its expiration', async () => {
  const harness = new RabbitHarness();
  await harness.listen({ queue }, (_, { message }) => message.properties.expiration);
  expect(await harness.deliver('q', 1, { expiration: 0 })).toEqual({ status: 'handled', result: 0 });
});

test('a send is in sent at once, also if nobody awaits it', async () => {
  const harness = new RabbitHarness();
  const sending = harness.template.convertAndSend('x', 'k', 1);
  expect(harness.sent).toMatchObject([{ payload: 1 }]);
  await sending;
  await expect(harness.template.convertAndSend('x', 'k', 2, { signal: AbortSignal.abort() })).rejects.toThrow('abort');
  expect(harness.sent).toHaveLength(1);
});
