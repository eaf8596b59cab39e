import { expect, vi } from 'vitest';
import { test } from '../support/index.js';
import { launch, management, report } from './command.js';
import { declareBilling, park, quorum, ready } from './parked.js';

const slowly = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

test('a replay of 50,000 that is killed halfway and run again loses none', async ({ vhost, peer }) => {
  await declareBilling(peer, quorum({ 'x-delivery-limit': 2 ** 31 - 1 }));
  await park(peer, 50_000);
  const args = ['dlq', 'replay', 'billing', '--url', vhost.url, ...management];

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

test('Ctrl-C ends a replay with each message in one place, also if it comes twice', async ({ vhost, peer }) => {
  await declareBilling(peer);
  await park(peer, 10_000);
  const { child, ended } = launch(['dlq', 'replay', 'billing', '--url', vhost.url, ...management, '--json']);
  // Two signals of one kind could merge into one.
  await peer.channel.consume('billing', () => child.killed || (child.kill('SIGINT') && child.kill('SIGTERM')));

  const { code, stdout } = await ended;

  const { replayed } = JSON.parse(stdout);
  expect([code, replayed < 10_000]).toEqual([130, true]);
  await vhost.reaches('billing', { ready: 0, unacked: replayed });
  await vhost.reaches('billing.dlq', { ready: 10_000 - replayed, unacked: 0 });
});
