import { setTimeout as sleep } from 'node:timers/promises';
import { ReplyTimeoutError, RetryAfterError } from 'leveret';
import { describe, expect, vi } from 'vitest';
import { gate, range } from '../../support/waiting.js';
import { never, payloads, queue, test } from './support.js';

const fail = () => Promise.reject(new Error('boom'));

describe('idle()', () => {
  test('waits for a chain of slow handlers in two applications', async ({ broker, start }) => {
    const [first, second, seen] = [await start(), await start(), [] as unknown[]];
    await second.listen({ queue: { name: 'next' } }, async (n) => void seen.push(await sleep(30, n)));
    await first.listen({ queue }, async (n) => void first.template.convertAndSend('', 'next', await sleep(30, n)));
    for (const n of range(3)) void first.template.convertAndSend('', 'q', n);
    await broker.idle();
    expect(seen).toEqual([0, 1, 2]);
  });

  test('does not wait for what needs time, or for a paused listener', async ({ broker, start }) => {
    const rabbit = await start();
    const handler = vi.fn(fail);
    await rabbit.listen({ queue, retry: { mode: 'local', delay: '1m' } }, handler);
    await (await rabbit.listen({ queue: { name: 'paused' } }, handler)).pause();
    for (const name of ['q', 'paused']) await rabbit.template.convertAndSend('', name, 1);
    await broker.idle();
    expect(handler).toHaveBeenCalledOnce();
    expect(payloads(broker.messages('paused'))).toEqual([1]);
  });

  test.concurrent('gives up, and names the handler that still runs', async ({ broker, start }) => {
    const rabbit = await start();
    await rabbit.listen({ queue }, never);
    await rabbit.template.convertAndSend('', 'q', 1, { messageId: 'm1' });
    await expect(broker.idle()).rejects.toThrow(
      'Still busy:\n  - the listener "q" is handling the message "m1" from "q"',
    );
  });
});

describe('advance()', () => {
  test.for(['broker', 'local'] as const)(
    'runs each %s retry on time, and none early',
    async (mode, { broker, start }) => {
      const rabbit = await start();
      const handler = vi.fn(fail);
      await rabbit.listen({ queue, retry: { mode, delays: ['1m', '10m'] } }, handler);
      await rabbit.template.convertAndSend('', 'q', 1);
      const calls: number[] = [];
      for (const step of ['50s', '10s', '9m', '1m'])
        calls.push(await broker.advance(step as '1m').then(() => handler.mock.calls.length));
      expect(calls).toEqual([1, 2, 2, 3]);
      expect(payloads(broker.messages('q.dlq'))).toEqual([1]);
    },
  );

  test('runs a whole chain of waits that adds up to the duration', async ({ broker, start }) => {
    const rabbit = await start();
    await rabbit.listen({ queue, retry: { attempts: 11 } }, () => Promise.reject(new RetryAfterError('90s')));
    await rabbit.template.convertAndSend('', 'q', 1);
    await broker.advance('15m');
    expect(payloads(broker.messages('q.dlq'))).toEqual([1]);
  });

  test.for(['1s', '15m', '364d'] as const)(
    'delivers a message that is delayed by %s',
    async (delay, { broker, start }) => {
      const bindings = [{ exchange: 'x', key: 'k' }];
      const rabbit = await start({ exchanges: [{ name: 'x', type: 'topic' }], queues: [{ ...queue, bindings }] });
      await rabbit.template.convertAndSend('x', 'k', 1, { delay });
      await rabbit.template.convertAndSend('', 'q', 2, { delay });
      await rabbit.template.convertAndSend('x', 'k', 3, { delay: '365d' });
      await broker.advance(delay);
      expect(payloads(broker.messages('q')).sort((a, b) => a - b)).toEqual([1, 2]);
      expect(broker.messages('q').find(({ payload }) => payload === 1)).toMatchObject({
        exchange: 'x',
        routingKey: 'k',
      });
    },
  );

  test('delivers the first delayed message to an exchange, which has waited for a probe', async ({ broker, start }) => {
    const bindings = [{ exchange: 'x', key: 'k' }];
    const rabbit = await start({ exchanges: [{ name: 'x', type: 'topic' }], queues: [{ ...queue, bindings }] });
    await rabbit.template.convertAndSend('x', 'k', 1, { delay: '1h' });
    await broker.advance('1h');
    expect(payloads(broker.messages('q'))).toEqual([1]);
  });

  test.for([100, 1000])('goes no further for many delays that are %i ms apart', async (gap, { broker, start }) => {
    const rabbit = await start({ queues: [queue] });
    const began = performance.now();
    for (const n of range(200)) await rabbit.template.convertAndSend('', 'q', n, { delay: 60_000 + (n + 1) * gap });
    await broker.advance(60_000 + 100 * gap);
    const onTop = performance.now() - began + 250;
    expect(broker.messages('q').length).toBeGreaterThanOrEqual(100);
    expect(broker.messages('q').length).toBeLessThanOrEqual(100 + onTop / gap);
  });

  test('times out a handler that hangs', async ({ broker, start }) => {
    const rabbit = await start();
    await rabbit.listen({ queue, timeout: '15m', retry: false }, never);
    await rabbit.template.convertAndSend('', 'q', 1);
    await broker.advance('14m');
    expect(broker.messages('q.dlq')).toEqual([]);
    await broker.advance('1m');
    expect(broker.messages('q.dlq')[0]!.message.properties.headers['x-exception-message']).toMatch(
      'timed out after 15m',
    );
  });

  test('times out a request, also one that a handler waits for', async ({ broker, start }) => {
    const rabbit = await start({ queues: [{ name: 'silent' }] });
    const errors: unknown[] = [];
    const ask = () =>
      rabbit.template
        .convertSendAndReceive('', 'silent', 1, { timeout: '10m' })
        .catch((error) => void errors.push(error));
    await rabbit.listen({ queue }, ask);
    await rabbit.template.convertAndSend('', 'q', 1);
    void ask();
    await broker.advance('10m');
    expect(errors).toEqual([expect.any(ReplyTimeoutError), expect.any(ReplyTimeoutError)]);
    expect(broker.messages('silent')).toEqual([]);
  });

  test('answers a request after time has moved', async ({ broker, start }) => {
    const rabbit = await start();
    await rabbit.listen({ queue, type: Number }, (n) => n + 1);
    await broker.advance('30d');
    expect(await (await start()).template.convertSendAndReceive('', 'q', 1)).toBe(2);
  });

  test('moves batches, rate limits, probes and TTLs', async ({ broker, start }) => {
    const rabbit = await start({ queues: [{ name: 'ttl', messageTtl: '1h' }] });
    const [batch, limited, probed] = [vi.fn(), vi.fn(), vi.fn(fail)];
    await rabbit.listen({ queue: { name: 'batch' }, batch: { size: 10, timeout: '10m' } }, batch);
    await rabbit.listen({ queue: { name: 'limited' }, rateLimit: { max: 1, per: '5m' } }, limited);
    await rabbit.listen({ queue: { name: 'probed' }, circuitBreaker: { delay: '2m', maxDelay: '2m' } }, probed);
    for (const name of ['ttl', 'batch', 'limited', 'probed'])
      for (const n of range(5)) await rabbit.template.convertAndSend('', name, n);

    await broker.advance('9m');
    expect([batch.mock.calls.length, limited.mock.calls.length]).toEqual([0, 2]);
    probed.mockImplementation(async () => undefined as never);
    await broker.advance('11m');
    expect([batch.mock.calls.length, limited.mock.calls.length, broker.messages('ttl').length]).toEqual([1, 5, 5]);
    expect(rabbit.stats().listeners[2]).toMatchObject({ handled: 5, parked: 0 });
    await broker.advance('40m');
    expect(broker.messages('ttl')).toEqual([]);
  });

  test('leaves the global clock and timers alone', async ({ broker, start }) => {
    await start();
    const fired = vi.fn();
    const [before, timer] = [Date.now(), setTimeout(fired, 3_600_000)];
    await broker.advance('365d');
    clearTimeout(timer);
    expect(fired).not.toHaveBeenCalled();
    expect(Date.now()).toBeLessThan(before + 3_600_000);
  });
});

test('without advance(), time runs as usual', async ({ start }) => {
  const rabbit = await start();
  const retried = gate();
  await rabbit.listen({ queue, retry: { delay: 20 } }, (_, { attempt }) => (attempt === 1 ? fail() : retried.open()));
  await rabbit.template.convertAndSend('', 'q', 1);
  await expect(retried.opened).resolves.toBeUndefined();
});
