import { gzipSync } from 'node:zlib';
import { expect, inject } from 'vitest';
import { range, test } from '../support/index.js';
import { isAtLeast } from '../support/version.js';
import { config, launch, leveret, management, report } from './command.js';
import { declareBilling, park, quorum } from './parked.js';

const fromOwn = ['--from', 'billing.dlq'];
test.for([
  { what: "the broker's default limit", reads: 10, needs: '4' },
  { what: 'a limit in its arguments', reads: 3, table: { 'x-delivery-limit': 6 } },
  { what: 'a limit that is not known', reads: 1, table: { 'x-delivery-limit': 1 }, flags: fromOwn },
  { what: 'other arguments, which hide its limit', reads: 1, table: { 'x-delivery-limit': 1, 'x-max-length': 99 } },
  {
    what: 'a limit from a policy that the configuration does not show',
    reads: 1,
    policy: { 'delivery-limit': 1 },
    flags: [...fromOwn, ...config({ queues: [{ name: 'billing.dlq', type: 'quorum' }] })],
  },
  { what: 'a policy that the management API shows', reads: 2, policy: { 'delivery-limit': 4 }, flags: management },
])('listing a quorum queue with $what stops in time, and copies nothing', async (row, { vhost, peer, skip }) => {
  const { reads, table, policy, flags = [], needs = '3' } = row;
  skip(!isAtLeast(needs, inject('broker')));
  if (policy) await vhost.policy('dlq$', policy);
  await declareBilling(peer, quorum(table));
  // A copy would lack it.
  const userId = new URL(vhost.url).username;
  for (const n of range(15))
    await peer.publish('', 'billing.dlq', n, { userId, headers: { 'x-original-queue': 'billing' } });
  const list = () => leveret(['dlq', 'list', 'billing', '--url', vhost.url, ...flags]);

  for (const _ of range(reads))
    expect(await list()).toMatchObject({ code: 0, stdout: expect.stringMatching(/^15 messages/) });
  for (const _ of range(reads + 2))
    expect(await list()).toMatchObject({ code: 1, stderr: expect.stringMatching(/not read again.*--force/) });

  const left = await peer.drain('billing.dlq');
  expect(left.map(({ content, properties }) => [Number(content), properties.userId])).toEqual(
    range(15).map((n) => [n, userId]),
  );
});

test('a queue at its read limit can be read with a higher limit, or emptied, and then starts afresh', async ({
  vhost,
  peer,
}) => {
  await vhost.policy('dlq$', { 'delivery-limit': 2 });
  await declareBilling(peer, quorum());
  const run = (command: string, ...flags: string[]) =>
    leveret(['dlq', command, 'billing', '--url', vhost.url, ...management, ...flags]);
  for (const _ of range(2)) {
    await park(peer, 3);
    expect([(await run('list')).code, (await run('list')).code, (await run('replay', '--id', 'm1')).code]).toEqual([
      0, 1, 1,
    ]);
    expect(await run('replay')).toMatchObject({ code: 0, stdout: expect.stringContaining('Replayed 3') });
  }
  await park(peer, 3);
  await run('list');
  await vhost.api('PUT', `policies/${vhost.name}/more`, {
    pattern: 'dlq$',
    priority: 1,
    definition: { 'delivery-limit': 50 },
  });
  expect(await run('list')).toMatchObject({ code: 0 });
});

test('replays that keep failing lose no message to the delivery limit', async ({ vhost, peer }) => {
  await peer.channel.assertQueue('billing', { maxLength: 0, arguments: { 'x-overflow': 'reject-publish' } });
  await peer.channel.assertQueue('billing.dlq', quorum({ 'x-delivery-limit': 2 }));
  await park(peer, 2);
  for (const _ of range(5))
    expect(await report(['dlq', 'replay', 'billing', '--url', vhost.url, ...management])).toMatchObject({
      code: 1,
      replayed: 0,
    });
  expect(new Set(await peer.payloads('billing.dlq'))).toEqual(new Set([0, 1]));
});

test('the command unpacks bodies, groups errors by pattern, keeps the order, and waits for another reader', async ({
  vhost,
  peer,
}) => {
  await declareBilling(peer, quorum({ 'x-delivery-limit': 2 ** 31 - 1 }));
  for (const n of range(30)) {
    const headers = { 'x-exception-message': n < 29 ? `no order ${n}` : 'port 80 is closed' };
    await peer.publish('', 'billing.dlq', gzipSync(`${n}`), { headers, contentEncoding: 'gzip' });
  }
  const list = (scan: number) =>
    report(['dlq', 'list', 'billing', '--url', vhost.url, '--scan', `${scan}`, '--limit', '30']);

  const lists = await Promise.all([30, 3, 30, 10].map(list));

  expect(lists.map(({ messages }) => messages.map(({ body }) => Number(body)))).toEqual(
    [30, 3, 30, 10].map((n) => range(n)),
  );
  expect(lists[0].errors).toEqual([
    { error: 'no order #', count: 29 },
    { error: 'port 80 is closed', count: 1 },
  ]);
  expect((await list(30)).messages.map(({ body }) => Number(body))).toEqual(range(30));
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
