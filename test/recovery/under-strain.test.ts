import { expect } from 'vitest';
import { eventually, gate, HeldInbox, Inbox, range, rejection, test } from '../support/index.js';

const queue = { name: 'q' };

test('delayed sends count against the buffer while the broker is away', async ({ start, proxy }) => {
  const rabbit = await start({ url: proxy.url, queues: [queue], template: { bufferBytes: 50_000 } });
  proxy.down();

  const sends = range(100).map(() =>
    rabbit.template.convertAndSend('', 'q', 1, { delay: 100 }).then(
      () => 'sent',
      (error) => error.reason,
    ),
  );

  expect(await sends.at(-1)).toBe('the send buffer is full');
  proxy.resume();
  expect(await sends[0]).toBe('sent');
  await Promise.all(sends);
});

test('a bound queue that nobody consumes comes back, with a warning', async ({ start, peer, vhost, log }) => {
  await start({ queues: [{ name: 'q', bindings: [{ exchange: 'amq.fanout' }] }] });

  await peer.channel.deleteQueue('q');

  await eventually(() => expect(log.complaints).toEqual([expect.stringContaining('"q"')]));
  await peer.publish('amq.fanout', '', 1);
  await vhost.reaches('q', { ready: 1, unacked: 0 });
});

test('a stuck key that fills the window shows in health()', async ({ start, peer }) => {
  const rabbit = await start();
  const inbox = new HeldInbox();
  await rabbit.listen({ queue, concurrency: 2, prefetch: 4, timeout: 10, orderBy: () => 'one' }, inbox.handler);

  await peer.put('q', ...range(6));

  await eventually(() => expect(rabbit.health().reason).toContain('stuck'));
  inbox.releaseAll();
});

test('a read for orderBy that never ends is held to the timeout', async ({ start, peer }) => {
  const inbox = new Inbox();
  const postProcessors = [(message) => (message.body.toString() === '0' ? gate().opened : message)];
  await (await start()).listen({ queue, timeout: 200, postProcessors, orderBy: () => 'one' }, inbox.handler);

  await peer.put('q', 0, 1, 2);

  expect(await inbox.received(2)).toEqual([1, 2]);
  expect((await peer.take('q.dlq')).properties.headers['x-exception-message']).toContain('took over 200ms');
});

test("a request that waited for the broker still expires at its caller's deadline", async ({ start, proxy, peer }) => {
  const rabbit = await start({ url: proxy.url, queues: [queue] });
  proxy.down();
  await eventually(() => expect(rabbit.health().connections.publishing.status).toBe('down'));
  void rejection(rabbit.template.convertSendAndReceive('', 'q', 1, { timeout: '1m' }));
  await eventually(() => expect(proxy.refused).toBeGreaterThan(6));
  const resumedAt = Date.now();

  proxy.resume();

  const { expiration, headers } = (await peer.take('q')).properties;
  expect(resumedAt + Number(expiration)).toBeLessThanOrEqual(headers['x-leveret-deadline'] + 2);
});

test('more transactions at once than a connection has channels all commit', async ({ start, vhost }) => {
  const { template } = await start({ queues: [queue] });

  const options = { timeout: '2m' };
  await Promise.all(
    range(2200).map((n) => template.transaction((tx) => tx.convertAndSend('', 'q', n, { persistent: false }), options)),
  );

  await vhost.reaches('q', { ready: 2200, unacked: 0 });
}, 120_000);

test('stop() does not wait for a received message that cannot be parked', async ({ start, peer, vhost }) => {
  await peer.channel.assertQueue('q');
  await peer.put('q', Buffer.from('{'));
  const rabbit = await start({ declare: false });
  await rejection(rabbit.template.receiveAndConvert('q'));

  await rabbit.stop({ timeout: '1h' });

  await vhost.reaches('q', { ready: 1, unacked: 0 });
});
