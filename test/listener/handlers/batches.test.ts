import { Ctx, Header, Payload, RabbitListener, type Delivery } from 'leveret';
import { expect } from 'vitest';
import { z } from 'zod';
import { eventually, json, range, test } from '../../support/index.js';

const queue = { name: 'q' };
const full = (size: number) => ({ size, timeout: '10m' as const });

test('a batch goes when it is full, and the rest when its time is up', async ({ start, peer, vhost }) => {
  const rabbit = await start({ queues: [queue] });
  await peer.put('q', ...range(7));
  const batches: unknown[] = [];

  await rabbit.listen({ queue, batch: { size: 3, timeout: '1s' } }, (payloads) => void batches.push(payloads));

  await vhost.empties('q');
  expect(batches).toEqual([[0, 1, 2], [3, 4, 5], [6]]);
});

test.for([
  ['a schema', z.number()],
  ['an async schema', z.number().refine(async () => true)],
] as const)('with %s, one bad message in ten is parked alone', async ([, type], { start, peer, vhost }) => {
  const rabbit = await start();
  const batches: unknown[] = [];
  await rabbit.listen({ queue, type, batch: full(10) }, (payloads, deliveries) => {
    batches.push(
      payloads,
      deliveries.map(({ message }) => Number(message.body)),
    );
  });

  await peer.put('q', 0, 1, 2, 3, 'bad', 4, 5, 6, 7, 8);

  await vhost.empties('q');
  expect(batches).toEqual([range(9), range(9)]);
  expect(await peer.payloads('q.dlq')).toEqual(['bad']);
});

test('a batch of nothing but bad messages calls no handler', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const batches: unknown[] = [];
  await rabbit.listen({ queue, type: z.number(), batch: full(2) }, (payloads) => void batches.push(payloads));

  await peer.put('q', 'a', 'b', 1, 2);

  await vhost.empties('q');
  expect(batches).toEqual([[1, 2]]);
  expect(await peer.payloads('q.dlq')).toEqual(['a', 'b']);
});

test.for(['broker', 'local'] as const)('fail() has one member retried (%s)', async (mode, { start, peer }) => {
  const rabbit = await start();
  const seen: string[] = [];
  const options = { queue, batch: { size: 3, timeout: 50 }, retry: { attempts: 2, delay: 10, mode } };
  await rabbit.listen(options, (payloads, deliveries) => {
    seen.push(...deliveries.map(({ attempt }, index) => `${String(payloads[index])}${attempt}`));
    deliveries[payloads.indexOf('b')]?.fail(new Error('No'));
  });

  await peer.put('q', 'a', 'b', 'c');

  expect(json(await peer.take('q.dlq'))).toBe('b');
  await eventually(() => expect(seen.toSorted()).toEqual(['a1', 'b1', 'b2', 'c1']));
});

test('a throw fails each member that is open, and multiple stays in its batch', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const options = { queue, batch: full(3), concurrency: 2, retry: false, acknowledgeMode: 'manual' } as const;
  await rabbit.listen(options, (payloads, deliveries) => {
    if (payloads[0] === 0) return;
    deliveries[1]!.ack({ multiple: true });
    throw new Error('No');
  });

  await peer.put('q', ...range(6));

  expect(json(await peer.take('q.dlq'))).toBe(5);
  await vhost.reaches('q', { ready: 0, unacked: 3 });
  await rabbit.stop();
  await vhost.reaches('q', { ready: 3, unacked: 0 });
  expect(await peer.payloads('q')).toEqual([0, 1, 2]);
});

test('decorators pick lists, an interceptor sees the batch, and nothing is replied', async ({ start, peer, vhost }) => {
  const calls: unknown[] = [];
  class Importer {
    @RabbitListener({ queue, type: z.number(), batch: full(2) })
    store(@Header('n') headers: unknown[], @Payload() rows: number[], @Ctx() deliveries: Delivery[]) {
      return calls.push([headers, rows, deliveries.length]);
    }
  }
  const count = ({ deliveries }, next) => (calls.push(deliveries.length), next());
  await start({ queues: [{ name: 'answers' }], services: [new Importer()], interceptors: [count] });

  for (const n of [1, 2]) await peer.publish('', 'q', n, { headers: { n: -n }, replyTo: 'answers' });

  await vhost.empties('q');
  expect(calls).toEqual([2, [[-1, -2], [1, 2], 2]]);
  expect(await peer.payloads('answers')).toEqual([]);
});

test('half a batch does not outlive its connection', async ({ start, peer, proxy, vhost }) => {
  const rabbit = await start({ url: proxy.url });
  const batches: unknown[] = [];
  await rabbit.listen({ queue, batch: full(4) }, (payloads) => void batches.push(payloads));
  await peer.put('q', 0, 1);
  await vhost.reaches('q', { ready: 0, unacked: 2 });

  proxy.down();
  await vhost.reaches('q', { ready: 2, unacked: 0 });
  await peer.put('q', 2, 3);
  proxy.resume();

  await vhost.empties('q');
  expect(batches).toEqual([range(4)]);
});

test('under no-ack, stop() hands half a batch to the handler', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const batches: unknown[] = [];
  await rabbit.listen({ queue, batch: full(4), acknowledgeMode: 'none' }, (payloads) => void batches.push(payloads));
  await peer.put('q', 0, 1);
  await vhost.empties('q');

  await rabbit.stop();

  expect(batches.flat()).toEqual([0, 1]);
});
