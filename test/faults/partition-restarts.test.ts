// A quorum queue drops a message that has come back 20 times, and each stop returns those that could not be moved.
import { expect } from 'vitest';
import { byKey, entries, ledger } from '../partitions/support.js';
import { eventually, Inbox, range } from '../support/index.js';
import { testOnOwnBroker } from '../support/own-broker.js';
import { once } from 'node:events';

const test = testOnOwnBroker();

test('restarts during an alarm use up no deliveries', async ({ broker, start, peer }) => {
  const [first, inbox] = [await start(), new Inbox()];
  await (await first.listen(ledger(2), inbox.handler)).stop();
  await peer.put('q', ...entries(100, 7));

  await broker.ctl('set_vm_memory_high_watermark', 'absolute', '1');
  try {
    await eventually(async () => expect(await broker.ctl('eval', 'rabbit_alarm:get_alarms().')).toContain('memory'));
    for (const _ of range(22)) {
      const rabbit = await start();
      await rabbit.listen(ledger(2), inbox.handler);
      await eventually(() => expect(rabbit.health().connections.publishing.status).toBe('down'));
      expect(rabbit.stats().listeners[0]!.held).toBe(0);
      await rabbit.stop({ timeout: 0 });
    }
  } finally {
    await broker.ctl('set_vm_memory_high_watermark', '0.6');
  }

  await (await start()).listen(ledger(2), inbox.handler);
  expect(byKey(await inbox.received(100))).toEqual(byKey(entries(100, 7)));
});

test('messages that a full partition keeps refusing are parked before the broker drops them', async ({
  vhost,
  start,
  peer,
}) => {
  const rabbit = await start();
  const listener = await rabbit.listen(ledger(2, { prefetch: 1 }), (_, { signal }) => once(signal, 'abort'));
  await vhost.policy('^q\\.partition\\.', { 'max-length': 1 });
  await peer.put('q', ...entries(30, 1));
  const counts = async () =>
    [(await rabbit.admin.queueInfo('q'))!.ready, (await rabbit.admin.queueInfo('q.dlq'))!.ready] as const;

  for (const _ of range(22)) {
    await eventually(async () => expect((await peer.channel.checkQueue('q')).messageCount).toBe(0));
    await listener.stop({ timeout: 0 });
    await listener.start();
  }

  await eventually(async () => {
    const [waiting, parked] = await counts();
    expect(parked).toBeGreaterThan(0);
    expect(waiting + parked + rabbit.stats().listeners[0]!.running).toBeGreaterThanOrEqual(30);
  });
});
