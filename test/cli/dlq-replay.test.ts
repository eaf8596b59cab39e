import { NonRetryableError, RabbitHandler, RabbitListener, type Delivery } from 'leveret';
import { existsSync } from 'node:fs';
import { expect } from 'vitest';
import { eventually, test } from '../support/index.js';
import { bin, config, leveret, management, report } from './command.js';
import { declareBilling, holds, park, ready } from './parked.js';

test('a replay ends although its messages keep failing', async ({ vhost, peer, start }) => {
  let attempts = 0;
  const rabbit = await start();
  await rabbit.listen({ queue: { name: 'billing' }, concurrency: 50 }, () => {
    attempts++;
    throw new NonRetryableError('still no stock');
  });
  await park(peer, 200);

  expect(await report(['dlq', 'replay', 'billing', '--url', vhost.url])).toMatchObject({ code: 0, replayed: 200 });

  await holds(peer, 'billing.dlq', 200);
  expect(attempts).toBe(200);
});

test('a replayed message reaches its handler alone, as it first came', async ({ vhost, peer, start }) => {
  const seen: Delivery[] = [];
  const bindings = [{ exchange: 'orders', key: '#' }];
  @RabbitListener({ queue: { name: 'billing', bindings }, retry: { delays: [10] } })
  class Billing {
    @RabbitHandler({ key: 'order.placed', type: Object })
    placed(_order: object, delivery: Delivery) {
      if (seen.push(delivery) <= 2) throw new RangeError('no stock');
    }
  }
  await start({
    services: [new Billing()],
    exchanges: [{ name: 'orders', type: 'topic' }],
    queues: [{ name: 'audit', bindings }],
  });
  await peer.publish('orders', 'order.placed', { n: 1 }, { headers: { tenant: 'a' }, messageId: 'm1' });
  await holds(peer, 'billing.dlq', 1);
  const env = { RABBITMQ_URL: vhost.url };

  expect(await report(['dlq', 'list', 'billing'], { env })).toMatchObject({
    errors: [{ error: 'RangeError: no stock', count: 1 }],
    messages: [
      {
        messageId: 'm1',
        exchange: 'orders',
        routingKey: 'order.placed',
        attempts: 2,
        body: '{"n":1}',
        truncated: false,
      },
    ],
  });
  expect(await leveret(['dlq', 'replay', 'billing'], { env })).toEqual({
    code: 0,
    stdout: 'Replayed 1 message from "billing.dlq" to "billing".\n',
    stderr: '',
  });

  await eventually(() => expect(seen).toHaveLength(3));
  expect(seen[2]).toMatchObject({ exchange: 'orders', routingKey: 'order.placed', attempt: 1 });
  expect(seen[2]!.headers).toEqual({ tenant: 'a' });
  expect(await ready(peer, 'audit')).toBe(1);
});

test('a replay is refused where the queue would drop messages to take it', async ({ vhost, peer }) => {
  await peer.channel.assertQueue('billing', { maxLength: 3 });
  await peer.channel.assertQueue('billing.dlq');
  await peer.put('billing', 'live');
  await park(peer, 5);
  const replay = ['dlq', 'replay', 'billing', '--url', vhost.url];

  const refused = await Promise.all([
    leveret([...replay, ...management, '--limit', '3']),
    leveret([...replay, ...config({ queues: [{ name: 'billing', maxLength: 3 }] })]),
  ]);

  for (const each of refused) expect(each).toMatchObject({ code: 1, stderr: expect.stringContaining('--limit 2') });
  expect(await report([...replay, ...management, '--limit', '2'])).toMatchObject({ code: 0, replayed: 2 });
  expect(await peer.payloads('billing')).toEqual(['live', 0, 1]);
});

test('a copy that is refused leaves its original parked', async ({ vhost, peer }) => {
  await peer.channel.assertQueue('billing', { maxLength: 3, arguments: { 'x-overflow': 'reject-publish' } });
  await peer.channel.assertQueue('billing.dlq');
  await park(peer, 100);

  expect(await report(['dlq', 'replay', 'billing', '--url', vhost.url])).toMatchObject({
    code: 1,
    replayed: 3,
    unconfirmed: expect.toSatisfy((count) => count > 0),
  });

  await vhost.reaches('billing.dlq', { ready: 97, unacked: 0 });
});

const hasScript = process.platform === 'linux' && existsSync('/usr/bin/script');
test.runIf(hasScript)("a replay shows a bar on a terminal (needs util-linux's script)", async ({ vhost, peer }) => {
  await declareBilling(peer);
  await park(peer, 20);

  const { stdout } = await leveret(['-qec', `${bin} dlq replay billing --url ${vhost.url}`, '/dev/null'], {
    program: '/usr/bin/script',
  });

  expect(stdout).toMatch(/\[#+\.+\] 10\/20.*Replayed 20 messages/s);
});
