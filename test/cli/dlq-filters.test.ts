import { expect } from 'vitest';
import { eventually, test } from '../support/index.js';
import { leveret, management, report } from './command.js';
import { declareBilling, holds, park, quorum, ready } from './parked.js';

test('filters, a limit and a dry run leave the rest parked', async ({ vhost, peer }) => {
  await declareBilling(peer, quorum());
  await park(peer, 300);
  await park(peer, 300, { error: 'Timed out' });
  const replay = (...flags: string[]) =>
    report(['dlq', 'replay', 'billing', '--url', vhost.url, ...management, ...flags]);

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

  expect(await report(['dlq', 'replay', 'billing', ...from, ...management])).toMatchObject({
    replayed: 1,
    ofOtherQueues: 2,
    unmarked: 1,
  });

  const { fields, properties } = await peer.take('billing');
  expect([fields.routingKey, properties.headers]).toEqual(['order.placed', { 'x-leveret-exchange': 'amq.topic' }]);
  for (const input of ['', 'no\n']) {
    expect(await leveret(['dlq', 'purge', 'shipping', ...from], { input })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`Permanently delete .* virtual host "${vhost.name}" on `),
    });
  }
  await holds(peer, 'dead', 3);
  expect(await report(['dlq', 'purge', 'shipping', ...from], { input: 'y\n' })).toMatchObject({ purged: 2 });
  await holds(peer, 'dead', 1);
  expect(await report(['dlq', 'purge', 'shipping', ...from, '--unmarked', '--yes'])).toMatchObject({ purged: 1 });
  await vhost.empties('dead');
});
