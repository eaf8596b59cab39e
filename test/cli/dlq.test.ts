import { NonRetryableError, RabbitHandler, RabbitListener, type Delivery } from 'leveret';
import { existsSync } from 'node:fs';
import { expect, vi } from 'vitest';
import { eventually, type Peer, range, test } from '../support/index.js';
import { bin, config, launch, leveret, management, report } from './command.js';

const quorum = (table = {}) => ({ arguments: { 'x-queue-type': 'quorum', ...table } });
const ready = async (peer: Peer, queue: string) => (await peer.channel.checkQueue(queue)).messageCount;
const holds = (peer: Peer, queue: string, count: number) =>
  eventually(async () => expect(await ready(peer, queue)).toBe(count), 60_000);
const slowly = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

async function park(peer: Peer, count: number, { into = 'billing.dlq', queue = 'billing', error = 'no stock' } = {}) {
  const headers = {
    'x-original-queue': queue,
    'x-original-exchange': 'orders',
    'x-original-routingKey': 'order.placed',
    'x-exception-message': error,
  };
  for (const n of range(count)) {
    peer.channel.sendToQueue(into, Buffer.from(`${n}`), {
      headers,
      messageId: `m${n}`,
      contentType: 'application/json',
    });
  }
  await peer.channel.waitForConfirms();
}

async function declareBilling(peer: Peer, dlq = {}) {
  await peer.channel.assertQueue('billing');
  await peer.channel.assertQueue('billing.dlq', dlq);
}

const fromOwn = ['--from', 'billing.dlq'];
for (const { what, looks, table = {}, policy = {}, flags = [] } of [
  { what: '30 times drops none from a quorum queue with a limit of 20', looks: 30, table: { 'x-delivery-limit': 20 } },
  {
    what: 'drops none from a queue with a low limit that is not known',
    looks: 2,
    table: { 'x-delivery-limit': 1 },
    flags: fromOwn,
  },
  {
    what: "drops none from a set-up's queue whose limit a policy lowers",
    looks: 2,
    policy: { 'delivery-limit': 1 },
    flags: [...fromOwn, ...config({ queues: [{ name: 'billing.dlq', type: 'quorum' }] })],
  },
  {
    what: 'drops none from a queue with a low limit that the management API shows',
    looks: 3,
    table: { 'x-delivery-limit': 2 },
    flags: management,
  },
]) {
  test(`listing ${what}`, async ({ vhost, peer }) => {
    if ('delivery-limit' in policy) await vhost.policy('dlq$', policy);
    await declareBilling(peer, quorum(table));
    await park(peer, 15);

    for (const _ of range(looks)) {
      expect(await report(['dlq', 'list', 'billing', '--url', vhost.url, ...flags])).toMatchObject({
        code: 0,
        matched: 15,
      });
      await holds(peer, 'billing.dlq', 15);
    }

    expect(new Set(await peer.payloads('billing.dlq'))).toEqual(new Set(range(15)));
  });
}

test('a replay of 50,000 that is killed halfway and run again loses none', async ({ vhost, peer }) => {
  await declareBilling(peer, quorum({ 'x-delivery-limit': 2 ** 31 - 1 }));
  await park(peer, 50_000);
  const args = ['dlq', 'replay', 'billing', '--url', vhost.url];

  const first = launch(args);
  await slowly(async () => expect(await ready(peer, 'billing')).toBeGreaterThan(25_000));
  first.child.kill('SIGKILL');
  expect((await first.ended).code).toBe('SIGKILL');
  // Until only the peer is connected, and the broker has taken back what the command held.
  await slowly(async () => {
    const connections = await vhost.api('GET', 'connections?disable_stats=true');
    expect(connections.filter((each) => each.vhost === vhost.name)).toHaveLength(1);
  });
  await slowly(async () =>
    expect((await ready(peer, 'billing')) + (await ready(peer, 'billing.dlq'))).toBeGreaterThanOrEqual(50_000),
  );
  const second = await report(args);

  expect(second.code).toBe(0);
  expect(second.replayed).toBeGreaterThan(0);
  const ids = new Set();
  await peer.channel.consume('billing', (message) => ids.add(message!.properties.messageId), { noAck: true });
  await slowly(() => expect(ids.size).toBe(50_000));
  expect(await ready(peer, 'billing.dlq')).toBe(0);
});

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

test('filters, a limit and a dry run leave the rest parked', async ({ vhost, peer }) => {
  await declareBilling(peer, quorum());
  await park(peer, 300);
  await park(peer, 300, { error: 'Timed out' });
  const replay = (...flags: string[]) => report(['dlq', 'replay', 'billing', '--url', vhost.url, ...flags]);

  expect(await replay('--error', 'timed', '--dry-run')).toMatchObject({ matched: 300, replayed: 0 });
  await holds(peer, 'billing.dlq', 600);
  expect(await replay('--error', 'timed', '--limit', '250')).toMatchObject({ replayed: 250 });
  await holds(peer, 'billing.dlq', 350);
  expect(await replay('--id', 'm299', '--key', 'order.*')).toMatchObject({ replayed: 2 });
  await holds(peer, 'billing.dlq', 348);
  expect(await replay('--key', 'other')).toMatchObject({ replayed: 0, inQueue: 348 });
  expect(await ready(peer, 'billing')).toBe(252);
});

test('a purge deletes only what its filter and its limit allow', async ({ vhost, peer }) => {
  await declareBilling(peer);
  await park(peer, 2);
  await park(peer, 3, { error: 'Timed out' });

  const flags = ['--error', 'timed', '--limit', '2', '--yes'];
  expect(await report(['dlq', 'purge', 'billing', '--url', vhost.url, ...flags])).toMatchObject({ purged: 2 });

  await holds(peer, 'billing.dlq', 3);
  const left = (await peer.drain('billing.dlq')).map(({ properties }) => properties.messageId);
  expect(left).toEqual(['m0', 'm1', 'm2']);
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

test('Ctrl-C ends a replay with each message in one place, also if it comes twice', async ({ vhost, peer }) => {
  await declareBilling(peer);
  await park(peer, 10_000);
  const { child, ended } = launch(['dlq', 'replay', 'billing', '--url', vhost.url, '--json']);
  // Two signals of one kind could merge into one.
  await peer.channel.consume('billing', () => child.killed || (child.kill('SIGINT') && child.kill('SIGTERM')));

  const { code, stdout } = await ended;

  const { replayed } = JSON.parse(stdout);
  expect([code, replayed < 10_000]).toEqual([130, true]);
  await vhost.reaches('billing', { ready: 0, unacked: replayed });
  await vhost.reaches('billing.dlq', { ready: 10_000 - replayed, unacked: 0 });
});

test("a shared queue keeps other queues' messages through a replay and a purge", async ({ vhost, peer }) => {
  await peer.channel.assertQueue('dead');
  await peer.channel.assertQueue('billing', { deadLetterExchange: '', deadLetterRoutingKey: 'dead' });
  await peer.channel.bindQueue('billing', 'amq.topic', '#');
  await peer.publish('amq.topic', 'order.placed', 'rejected');
  peer.channel.reject(await eventually(async () => (await peer.channel.get('billing')) || expect.unreachable()), false);
  await park(peer, 2, { into: 'dead', queue: 'shipping' });
  await peer.put('dead', 'unmarked');
  await holds(peer, 'dead', 4);
  const from = ['--from', 'dead', '--url', vhost.url];

  expect(await report(['dlq', 'replay', 'billing', ...from])).toMatchObject({
    replayed: 1,
    ofOtherQueues: 2,
    unmarked: 1,
  });

  const { fields, properties } = await peer.take('billing');
  expect([fields.routingKey, properties.headers]).toEqual(['order.placed', { 'x-leveret-exchange': 'amq.topic' }]);
  for (const input of ['', 'no\n']) {
    expect(await leveret(['dlq', 'purge', 'shipping', ...from], { input })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`virtual host "${vhost.name}" .* for good`),
    });
  }
  await holds(peer, 'dead', 3);
  expect(await report(['dlq', 'purge', 'shipping', ...from], { input: 'y\n' })).toMatchObject({ purged: 2 });
  await holds(peer, 'dead', 1);
  expect(await report(['dlq', 'purge', 'shipping', ...from, '--unmarked', '--yes'])).toMatchObject({ purged: 1 });
  await vhost.empties('dead');
});

test("a message's text cannot drive the terminal, and a closed pipe is no error", async ({ vhost, peer }) => {
  const text = '\u001b[2J\u009b31m\r\n\u202eend';
  await declareBilling(peer);
  await peer.publish('', 'billing.dlq', Buffer.from(text), {
    messageId: text,
    headers: { 'x-exception-message': text },
  });
  await peer.put('billing.dlq', 'x'.repeat(70_000));
  const args = ['dlq', 'list', 'billing', '--url', vhost.url];

  const [plain, asJson] = [await leveret(args), await leveret([...args, '--json'])];

  expect(plain.stdout).toContain('\\u001b[2J');
  expect((plain.stdout + asJson.stdout).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(JSON.parse(asJson.stdout).messages).toMatchObject([
    { body: text, error: text },
    { bytes: 70_002, truncated: true },
  ]);
  const unread = launch(args);
  unread.child.stdout.destroy();
  expect(await unread.ended).toMatchObject({ code: 0, stderr: '' });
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
