import { expect } from 'vitest';
import { Peer, test } from '../support/index.js';
import { config, leveret, management, report } from './command.js';

test('status counts what is ready, waiting and parked, and unacked where it can', async ({ vhost, peer }) => {
  for (const name of ['billing', 'billing.dlq', 'billing.retry.1000', 'billing.retry.5000'])
    await peer.channel.assertQueue(name);
  for (const name of ['billing.dlq.lock', 'billing.retry.1000.lock'])
    await peer.channel.assertQueue(name, { exclusive: true });
  await peer.put('billing', 1, 2, 3, 4, 5);
  await Promise.all([
    peer.put('billing.dlq', 1, 2, 3),
    peer.put('billing.retry.1000', 1),
    peer.put('billing.retry.5000', 1),
  ]);
  await peer.channel.prefetch(1);
  await peer.channel.consume('billing', () => {});
  await vhost.reaches('billing', { ready: 4, unacked: 1 });
  const env = { RABBITMQ_URL: vhost.url };

  const [listed, plain, absent] = await Promise.all([
    report(['status', ...management], { env }),
    leveret(['status', ...config({ listeners: { billing: { queue: 'billing' } } })], { env }),
    report(['status', 'absent'], { env }),
  ]);

  expect(listed.queues).toEqual([
    {
      name: 'billing',
      exists: true,
      ready: 4,
      unacked: 1,
      total: 5,
      consumers: 1,
      waiting: 2,
      parked: 3,
      isBeingRead: true,
    },
  ]);
  expect(plain.stdout).toMatch(/^billing +4 +- +- +1 +2 +3\nUnacked and total need the management API/m);
  expect(absent).toMatchObject({ code: 1, queues: [{ exists: false }] });
});

test('status gives null for a queue that the broker hides from the user', async ({ vhost, peer }) => {
  for (const name of ['billing', 'billing.dlq']) await peer.channel.assertQueue(name);
  await peer.put('billing.dlq', 1);
  const only = '^billing$';
  const url = await vhost.user(`user-${vhost.name}`, 'secret', { configure: only, write: only, read: only });
  // Only some versions hide it.
  const user = await Peer.connect(url);
  const parked = await user.channel.checkQueue('billing.dlq').then(
    () => 1,
    () => null,
  );
  await user.close();

  expect(await report(['status', 'billing', '--url', url])).toMatchObject({
    code: 0,
    queues: [{ ready: 0, parked }],
    delayed: parked && 0,
  });
});
