import { NonRetryableError, RabbitHandler, RabbitListener, type Delivery } from 'leveret';
import { existsSync } from 'node:fs';
import { expect } from 'vitest';
import { eventually, test } from '../support/index.js';
import { bin, config, leveret, management, report } from './command.js';
import { declareBilling, holds, park, quorum, ready } from './parked.js';

const UNMATCHED = 'leveret.delay.unmatched';

test('a replay ends although its messages keep failing', async ({ vhost, peer, start }) => {
  let attempts = 0;
  const rabbit = await start();
  await rabbit.listen({ queue: { name: 'billing' }, concurrency: 50 }, () => {
    attempts++;
    throw new NonRetryableError('still no stock');
  });
  await park(peer, 200);

  expect(await report(['dlq', 'replay', 'billing', '--url', vhost.url, ...management])).toMatchObject({
    code: 0,
    replayed: 200,
  });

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

test('a replay is refused where the limits are not known, unless it is forced', async ({ vhost, peer }) => {
  await declareBilling(peer);
  await park(peer, 2);
  const replay = ['dlq', 'replay', 'billing', '--url', vhost.url];

  expect(await leveret(replay)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Nothing was replayed.*--management-url.*--force/),
  });
  expect(await leveret([...replay, '--dry-run'])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('would be refused'),
  });
  expect(await ready(peer, 'billing.dlq')).toBe(2);
  expect(await report([...replay, '--force'])).toMatchObject({ code: 0, replayed: 2 });
});

test('a single message is replayed to an empty queue with unknown limits only if it is seen there', async ({
  vhost,
  peer,
}) => {
  await peer.channel.assertQueue('billing', { maxLength: 0 });
  await peer.channel.assertQueue('billing.dlq');
  await park(peer, 1);
  expect(await report(['dlq', 'replay', 'billing', '--url', vhost.url])).toMatchObject({ code: 1, replayed: 0 });
  expect(await ready(peer, 'billing.dlq')).toBe(1);
});

test.for([
  ['a length limit from a policy', {}, { 'max-length': 3 }, 'holds 3 messages at most'],
  [
    'reject-publish-dlx, which a quorum queue lacks',
    quorum(),
    { 'max-length': 3, overflow: 'reject-publish-dlx' },
    'holds 3 messages',
  ],
  [
    "a policy's drop-head over a quorum queue's argument",
    quorum({ 'x-overflow': 'reject-publish' }),
    { 'max-length': 3, overflow: 'drop-head' },
    'holds 3 messages',
  ],
  [
    'a dead-letter exchange that may lead nowhere',
    { deadLetterExchange: 'amq.fanout' },
    { 'max-length': 3 },
    'holds 3 messages',
  ],
  ['a limit in bytes', {}, { 'max-length-bytes': 10 }, '10 bytes at most'],
  ['a TTL and no consumer', {}, { 'message-ttl': 600_000 }, 'Start its consumers'],
] as const)('a replay is refused by a queue with %s', async ([, options, policy, reason], { vhost, peer }) => {
  await vhost.policy('^billing$', policy);
  await peer.channel.assertQueue('billing', options);
  await peer.channel.assertQueue('billing.dlq');
  await peer.put('billing', 'live');
  await park(peer, 5);
  expect(await leveret(['dlq', 'replay', 'billing', '--url', vhost.url, ...management])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(reason),
  });
  expect([await ready(peer, 'billing'), await ready(peer, 'billing.dlq')]).toEqual([1, 5]);
});

test('a message that Spring has republished is replayed whatever its x-death says', async ({ vhost, peer }) => {
  for (const name of ['billing', 'errors']) await peer.channel.assertQueue(name);
  const death = { queue: 'billing.wait', reason: 'expired', count: 1, exchange: '', 'routing-keys': ['billing.wait'] };
  const origin = { 'x-original-exchange': 'orders', 'x-original-routingKey': 'order.placed' };
  await peer.publish('', 'errors', 1, { headers: { 'x-death': [death], 'x-exception-message': 'no', ...origin } });
  const flags = ['--from', 'errors', '--unmarked', '--url', vhost.url, ...management];
  expect(await report(['dlq', 'replay', 'billing', ...flags])).toMatchObject({ code: 0, replayed: 1 });
  expect(await peer.drain('billing')).toMatchObject([{ fields: { routingKey: 'order.placed' } }]);
});

test('a filtered replay from a quorum queue removes every message that it has replayed', async ({ vhost, peer }) => {
  await declareBilling(peer, quorum({ 'x-delivery-limit': 2 ** 31 - 1 }));
  await park(peer, 3, { error: 'stays' });
  await park(peer, 5000);
  const flags = ['--error', 'no stock', '--url', vhost.url, ...management];
  expect(await report(['dlq', 'replay', 'billing', ...flags])).toMatchObject({ code: 0, replayed: 5000 });
  expect(await peer.payloads('billing.dlq')).toEqual([0, 1, 2]);
});

test('delayed messages that matched no binding are listed, and replayed to their exchange', async ({
  vhost,
  peer,
  start,
}) => {
  const { template } = await start({ exchanges: [{ name: 'orders', type: 'topic' }] });
  for (const key of ['order.timeuot', 'order.timeuot', 'order.capped', 'other'])
    await template.convertAndSend('orders', key, key, { delay: 1, headers: { tenant: 'a' } });
  await holds(peer, UNMATCHED, 4);
  const run = (...args: string[]) => report([...args, '--url', vhost.url, ...management]);
  await peer.channel.assertQueue('billing');
  await peer.channel.bindQueue('billing', 'orders', 'order.timeuot');
  await peer.channel.assertQueue('capped', { maxLength: 0 });
  await peer.channel.bindQueue('capped', 'orders', '*.capped');

  expect(await run('status')).toMatchObject({ unmatched: 4 });
  expect((await run('dlq', 'list', UNMATCHED)).errors[0]).toEqual({
    count: 2,
    error: 'No binding matched for the exchange "orders" with the key "order.timeuot".',
  });
  expect(await run('dlq', 'replay', UNMATCHED, '--key', '*.capped')).toMatchObject({ code: 1, replayed: 0 });
  expect(await run('dlq', 'replay', UNMATCHED, '--key', 'other')).toMatchObject({
    code: 1,
    replayed: 0,
    unconfirmed: 1,
  });
  expect(await run('dlq', 'replay', UNMATCHED, '--key', '*.timeuot')).toMatchObject({ code: 0, replayed: 2 });
  expect(await run('dlq', 'replay', UNMATCHED, '--to', 'billing')).toMatchObject({ code: 0, replayed: 2 });

  const arrived = await peer.drain('billing');
  expect(arrived).toHaveLength(4);
  expect(arrived[0]).toMatchObject({ fields: { exchange: 'orders', routingKey: 'order.timeuot' } });
  expect(arrived[0]!.properties.headers).toEqual({ tenant: 'a' });
});

test('a copy that is refused leaves its original parked', async ({ vhost, peer }) => {
  await peer.channel.assertQueue('billing', { maxLength: 3, arguments: { 'x-overflow': 'reject-publish' } });
  await peer.channel.assertQueue('billing.dlq');
  await park(peer, 100);

  expect(await report(['dlq', 'replay', 'billing', '--url', vhost.url, ...management])).toMatchObject({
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

  const { stdout } = await leveret(['-qec', `${bin} dlq replay billing --force --url ${vhost.url}`, '/dev/null'], {
    program: '/usr/bin/script',
  });

  expect(stdout).toMatch(/\[#+\.+\] 5\/20.*Replayed 20 messages/s);
});
