import { expect } from 'vitest';
import { declareBilling, holds, park, quorum, ready } from '../cli/parked.js';
import { confirm, follow, press, shows, withBrowser } from '../console/browser.js';
import { mount } from '../console/servers.js';
import { eventually, Peer, range } from '../support/index.js';
import { testOnOwnBroker } from '../support/own-broker.js';

const test = withBrowser(testOnOwnBroker());
const queues = [{ name: 'billing' }];
const PARKED = '#/parked?queue=billing';

test('under a memory alarm, a quorum queue is listed, a replay is refused, and no message is copied', async ({
  start,
  peer,
  broker,
  visit,
  complaints,
}) => {
  await declareBilling(peer, quorum({ 'x-delivery-limit': 20 }));
  await park(peer, 30);
  const url = await mount(await start({ queues }), { managementUrl: broker.managementUrl });
  await broker.ctl('set_vm_memory_high_watermark', 'absolute', '1');
  try {
    await eventually(async () => expect(await broker.ctl('eval', 'rabbit_alarm:get_alarms().')).toContain('memory'));
    const page = await visit(url + PARKED);
    await shows(page, '30 messages, 1 kind');
    await follow(page, 'm7');
    await shows(page, 'messageId m7');
    await press(page, 'Replay');
    await confirm(page, 'Replay 1 message');
    await shows(page, 'Nothing was replayed. The broker has a memory or disk alarm');
    await follow(page, 'Overview');
    await shows(page, /The broker ?alarm/);
    expect(complaints.splice(0)).toEqual([expect.stringContaining('503')]);
  } finally {
    await broker.ctl('set_vm_memory_high_watermark', 'absolute', '2GB');
  }

  await holds(peer, 'billing.dlq', 30);
  await holds(peer, 'billing', 0);
  expect(await peer.payloads('billing.dlq')).toEqual(range(30));
});

test('a broker that is killed in a replay loses nothing, and the page says what may be repeated', async ({
  start,
  broker,
  vhost,
  visit,
  complaints,
}) => {
  const peer = await Peer.connect(vhost.url);
  await peer.channel.assertQueue('billing', quorum());
  await peer.channel.assertQueue('billing.dlq', quorum({ 'x-delivery-limit': 2 ** 31 - 1 }));
  await park(peer, 3000);
  await peer.close();
  // Killed before it has saved its list of quorum queues, 3.10 loses a new one's messages, whoever the client is.
  await broker.ctl('eval', '[dets:sync(Table) || Table <- dets:all()].');
  const rabbit = await start({ queues: [{ name: 'billing', type: 'quorum' }] });
  const page = await visit((await mount(rabbit, { managementUrl: broker.managementUrl })) + PARKED);
  await press(page, 'Replay all 3,000');
  await page.getByLabel('Messages a second').fill('50');
  await confirm(page, 'Replay 3,000 messages');
  await shows(page, /Replayed [1-9]\d* of 3,000/);

  await broker.kill();

  await shows(
    page,
    /Replayed \d+ of 3,000 messages\..*Nothing is lost\. The last messages may have been replayed and be still parked/,
  );
  await page.close();
  await broker.restart();
  const after = await Peer.connect(vhost.url);
  const found = new Set<number>();
  await eventually(async () => expect(await ready(after, 'billing.dlq')).toBeGreaterThan(2000));
  for (const queue of ['billing', 'billing.dlq'])
    await after.channel.consume(queue, (message) => message && found.add(Number(message.content)), { noAck: true });
  await eventually(() => expect(found.size).toBe(3000));
  await after.close();
  expect(complaints.splice(0).filter((line) => !line.includes('503'))).toEqual([]);
});
