// Each view and each action, wherever the console is served.
import Sqlite from 'better-sqlite3';
import { Outbox, SqliteStore } from 'leveret/outbox';
import { expect, inject } from 'vitest';
import { holds } from '../cli/parked.js';
import { eventually, range } from '../support/index.js';
import { confirm, follow, press, shows, test } from './browser.js';
import { mount, standalone } from './servers.js';

const FRAMEWORKS = ['Express', 'Fastify', 'Nest'] as const;
const { managementUrl } = inject('broker');

test.for(['the command', ...FRAMEWORKS] as const)(
  'queues and parked messages, served by %s',
  async (host, { create, peer, vhost, visit, log }) => {
    const rabbit = create({ exchanges: [{ name: 'orders', type: 'topic' }], queues: [{ name: 'audit' }] });
    const handled: { n: number; messageId?: string; headers: Record<string, unknown> }[] = [];
    let isBroken = true;
    const queue = { name: 'billing', bindings: [{ exchange: 'orders', key: 'order.*' }] };
    await rabbit.listen({ id: 'charge', queue, type: Object, retry: { delays: ['1ms'] } }, (payload, delivery) => {
      const { n } = payload as { n: number };
      const { messageId, headers } = delivery;
      if (!isBroken) return void handled.push({ n, messageId, headers });
      throw n < 7 ? new Error(`Order ${n} timed out`, { cause: new Error('no route') }) : new TypeError('No address');
    });
    await rabbit.start();
    for (const n of range(10)) await peer.publish('orders', 'order.placed', { n }, { messageId: `m${n}` });
    await holds(peer, 'billing.dlq', 10);
    isBroken = false;
    const command =
      host === 'the command' &&
      (await standalone(['--url', vhost.url, '--management-url', managementUrl, '--allow-writes']));
    const page = await visit(command ? command.url : await mount(rabbit, {}, host as 'Nest'));
    const replay = async (verb: string) => {
      await confirm(page, verb);
      // Only the command has a management URL.
      if (!command) await confirm(page, 'Replay anyway');
    };

    // Trouble comes first, and helpers are folded away.
    await shows(page, '1 of 2 queues to look at');
    expect(await page.locator('tbody th > a').allInnerTexts()).toEqual(['billing', 'audit']);
    if (!command) await shows(page, 'Listener: charge');

    await follow(page, 'Topology');
    await shows(page, 'order.*');
    const boxes = await page.locator('svg .name').allTextContents();
    expect(boxes.sort()).toEqual(['audit', 'billing', ...(command ? [] : ['charge']), 'orders']);

    await follow(page, /^Parked/);
    await follow(page, /billing/);
    await shows(page, /10 messages, 2 kinds of error.*7 Error: Order # timed out.*3 TypeError: No address/);

    await page.getByRole('searchbox').fill('"n":3');
    await page.keyboard.press('Enter');
    await shows(page, '1 matching message');
    await follow(page, 'm3');
    await shows(page, /Order 3 timed out Caused by Error: no route.*after 2 attempts.*"n": 3.*Stack.*tour\.test/);
    await press(page, 'Edit the body');
    await page.getByLabel('New body').fill('{"n":30}');
    await press(page, 'Replay with this body');
    await replay('Replay the edited message');
    await shows(page, /Replayed 1 message\..*No message matches/);
    await eventually(() => expect(handled).toHaveLength(1));
    expect(handled[0]).toMatchObject({
      n: 30,
      headers: { 'x-leveret-edited-from': { messageId: 'm3', body: '{"n":3}' } },
    });
    expect(handled[0]!.messageId).not.toBe('m3');

    await page.getByRole('searchbox').fill('');
    await page.keyboard.press('Enter');
    await follow(page, /timed out/);
    await follow(page, 'm0');
    await press(page, 'Replay');
    await replay('Replay 1 message');
    await shows(page, /Replayed 1 message\..*8 messages/);
    await follow(page, 'm1');
    await press(page, 'Delete');
    await confirm(page, 'Delete 1 message');
    await shows(page, /Deleted 1 message\..*7 messages/);

    await page.getByLabel('Select m2').check();
    await press(page, 'Delete 1 selected');
    await confirm(page, 'Delete 1 message');
    await shows(page, '6 messages');
    for (const id of ['m4', 'm6']) await page.getByLabel(`Select ${id}`).check();
    await press(page, 'Replay 2 selected');
    await replay('Replay 2 messages');
    await shows(page, /Replayed 2 messages\..*4 messages/);

    await press(page, 'Delete all 3');
    await confirm(page, 'Cancel');
    await press(page, 'Replay all 3');
    await replay('Replay 3 messages');
    await shows(page, /Replayed 3 messages\..*1 message, 1 kind/);
    await press(page, 'Delete 1');
    await confirm(page, 'Delete 1 message');
    await shows(page, 'Nothing is parked.');

    await eventually(() => expect(handled.map(({ n }) => n).sort((a, b) => a - b)).toEqual([0, 4, 6, 7, 8, 9, 30]));
    const logged = command ? command.output.stderr : log.text;
    expect(logged.match(/The console has done \d+ of \d+: (edit and )?\w+/g)?.map((line) => line.slice(21))).toEqual([
      '1 of 1: edit and replay',
      '1 of 1: replay',
      '1 of 1: delete',
      '1 of 1: delete',
      '2 of 2: replay',
      '3 of 3: replay',
      '1 of 1: delete',
    ]);
    await follow(page, 'Overview');
    await shows(page, '2 queues, all well');
  },
);

test.for(FRAMEWORKS)('the process and its outbox, served by %s', async (host, { create, peer, visit, log }) => {
  const db = new Sqlite(':memory:');
  const store = new SqliteStore(db);
  await store.migrate();
  const rabbit = create();
  const outbox = new Outbox(store, rabbit.template);
  rabbit.use(outbox.relayPlugin({ retry: false }));
  await rabbit.listen({ id: 'charge', queue: { name: 'billing' }, type: Object }, () => {});
  const messages = await Promise.all(range(4).map((n) => outbox.prepare('', 'later', `<b>${n}</b>`)));
  db.transaction(() => {
    outbox.add(db, messages.slice(0, 3));
    outbox.schedule(db, '<i>nightly</i>', messages[3]!, { cron: '0 3 29 2 *', timeZone: 'UTC' });
  })();
  await rabbit.start();
  await rabbit.listener('charge').pause();
  const page = await visit(await mount(rabbit, { outbox }, host));

  await shows(page, /charge ?paused pause\(\) was called/);
  await page.getByText('This process').click();
  await shows(page, /running held handled retried parked charge ?paused/i);

  await follow(page, 'Outbox');
  await shows(page, /Failed 3.*<b>0<\/b>.*Schedules <i>nightly<\/i> 0 3 29 2 \* \(UTC\)/);
  await peer.channel.assertQueue('later');
  await press(page, 'Retry row 1');
  await confirm(page, 'Retry 1 message');
  await holds(peer, 'later', 1);
  await press(page, 'Retry these 2');
  await confirm(page, 'Retry 2 messages');
  await shows(page, /Queued for a retry: 2 messages\..*Failed 0/);
  await holds(peer, 'later', 3);
  expect(log.text).toContain("has done 2 of 2: retry the outbox's rows 2, 3");
});
