import { expect, inject } from 'vitest';
import { Inbox } from '../support/index.js';
import { shows, test } from './browser.js';
import { ask, mount, standalone } from './servers.js';

const queues = [{ name: 'ledger' }];
const ordered = { queue: 'ledger', orderBy: () => 'a' };

test('it shows whether this process is the active one or a standby', async ({ start, visit }) => {
  const [first, second] = [await start({ queues }), await start({ queues })];
  const active = await first.listen(ordered, () => {});
  await second.listen(ordered, () => {});
  const page = await visit(await mount(second));
  await page.getByText('This process').click();

  await shows(page, /ledger ?up standby/);
  await active.stop();
  await shows(page, /ledger ?up active/);
});

test("the broker's graph has no lock and no crash log", async ({ start, peer, vhost }) => {
  await peer.channel.assertQueue('ledger');
  await peer.put('ledger', 'redelivered');
  await peer.channel.get('ledger').then((message) => message && peer.channel.nack(message));
  const inbox = new Inbox();
  await (await start()).listen(ordered, inbox.handler);
  await inbox.received(1);
  expect(await vhost.queueNames()).toEqual(expect.arrayContaining(['ledger.lock', 'ledger.crashes']));

  const { url } = await standalone(['--url', vhost.url, '-m', inject('broker').managementUrl]);

  expect((await ask(url, { read: 'topology' })).nodes).toMatchObject([{ id: 'queue:ledger' }]);
});

test('it counts partitions as part of their queue, and shows those of this process', async ({
  start,
  visit,
  peer,
  vhost,
}) => {
  const rabbit = await start({ queues });
  const listener = await rabbit.listen({ ...ordered, partitions: 3 }, () => {});
  const page = await visit(await mount(rabbit));
  await page.locator('summary').click();
  await shows(page, /Partitions 0, 1, 2 in this process/);

  await listener.pause();
  await peer.put('ledger', ...Array.from({ length: 37 }, () => 1));

  await shows(page, /No partitions in this process/);
  await shows(page, /37/);
  const { url } = await standalone(['--url', vhost.url, '-m', inject('broker').managementUrl]);
  expect((await ask(url, { read: 'topology' })).nodes).toMatchObject([{ id: 'queue:ledger' }]);
});
