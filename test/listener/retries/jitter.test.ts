import { RetryAfterError } from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import { expect } from 'vitest';
import { eventually, events, range, test } from '../../support/index.js';

const retry = { attempts: 2, delay: '1h', maxDelay: 200, jitter: 0.5 };

function expectSpread(delays: number[]) {
  expect(Math.min(...delays)).toBeGreaterThanOrEqual(200);
  expect(Math.max(...delays)).toBeLessThanOrEqual(300);
  expect(new Set(delays).size).toBeGreaterThan(5);
}

test.for(['broker', 'local'] as const)(
  'jitter lengthens each wait in %s mode, and none is early',
  async (mode, { start, peer, vhost }) => {
    const rabbit = await start();
    const retries = events(rabbit, 'retry');
    const [failedAt, waited] = [new Map(), new Map()];
    await rabbit.listen(
      { queue: { name: 'q' }, concurrency: 30, retry: { ...retry, mode } },
      (id, { attempt, message }) => {
        if (attempt > 1) return void waited.set(message.properties.messageId, Date.now() - failedAt.get(id));
        failedAt.set(id, Date.now());
        throw new Error('no');
      },
    );

    await Promise.all(range(30).map((id) => peer.publish('', 'q', id, { messageId: `${id}` })));

    await eventually(() => expect([waited.size, retries.length]).toEqual([30, 30]));
    expectSpread(retries.map(({ delay }) => delay as number));
    // Timers and Date.now() round differently.
    for (const { delivery, delay } of retries)
      expect(waited.get(delivery.message.properties.messageId)).toBeGreaterThanOrEqual(Number(delay) - 2);
    expect((await vhost.queueNames()).filter((name) => name.startsWith('q.retry.')).length).toBeLessThanOrEqual(1);
  },
);

test('the harness shows the jitter, and a wait that the handler names has none', async () => {
  const harness = new RabbitHarness();
  await harness.listen({ queue: 'q', retry }, (isNamed) =>
    Promise.reject(isNamed ? new RetryAfterError(700) : new Error('no')),
  );

  const outcomes = await Promise.all(range(30).map(() => harness.deliver('q', false)));

  expectSpread(outcomes.map(({ delay }) => delay!));
  expect(await harness.deliver('q', true)).toMatchObject({ status: 'retried', delay: 700 });
});
