import { once } from 'node:events';
import { expect } from 'vitest';
import { eventually, HeldInbox, Inbox, json, test } from '../../support/index.js';

const queue = { name: 'q' };

test('a timeout aborts the signal and counts as a failure, whatever the handler does then', async ({
  start,
  peer,
  vhost,
}) => {
  const inbox = new Inbox((_, delivery) => once(delivery.signal, 'abort').then(() => delivery.ack()));
  const rabbit = await start();
  await rabbit.listen({ queue, timeout: 50, retry: { delays: [10] } }, inbox.handler);

  await peer.put('q', 1);

  expect((await peer.take('q.dlq')).properties.headers!['x-exception-message']).toContain('timed out after 50ms');
  expect(inbox.deliveries.map(({ attempt, signal }) => [attempt, signal.reason.code])).toEqual([
    [1, 'HANDLER_TIMEOUT'],
    [2, 'HANDLER_TIMEOUT'],
  ]);
  await vhost.empties('q');
});

test('a handler that ignores its timeout has its message parked, and keeps its slot', async ({
  start,
  peer,
  vhost,
}) => {
  const inbox = new HeldInbox();
  const rabbit = await start();
  await rabbit.listen({ queue, timeout: 50, retry: false }, inbox.handler);

  await peer.put('q', 1, 2);
  expect(json(await peer.take('q.dlq'))).toBe(1);
  await vhost.reaches('q', { ready: 0, unacked: 1 });
  expect(inbox.payloads).toEqual([1]);
  inbox.releaseAll();

  await vhost.empties('q');
  expect([inbox.payloads, await peer.payloads('q.dlq')]).toEqual([[1, 2], []]);
});

test.for(['classic', 'quorum'] as const)(
  'the active consumer of a %s queue finishes its message before the next takes over',
  async (type, { start, peer }) => {
    const single = { name: 'q', type, singleActiveConsumer: true };
    const [first, second] = [await start(), await start()];
    const [active, standby] = [new HeldInbox(), new Inbox()];
    await first.listen({ queue: single }, active.handler);
    await second.listen({ queue: single }, standby.handler);
    await peer.put('q', 1, 2, 3);
    await active.received(1);
    const before = await peer.consumers('q');

    const stopping = first.stop();
    await eventually(() => expect(first.health().status).toBe('down'));
    // A round trip on the consuming connection, so that the broker has seen any cancel before the next message.
    await first.admin.queueInfo('q');
    await peer.put('q', 4);
    expect(await peer.consumers('q')).toBe(before);
    expect(standby.payloads).toEqual([]);
    active.releaseAll();
    await stopping;

    expect(await standby.received(3)).toEqual([2, 3, 4]);
    expect(active.payloads).toEqual([1]);
  },
);
