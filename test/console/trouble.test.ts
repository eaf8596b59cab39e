import Sqlite from 'better-sqlite3';
import { Outbox, SqliteStore } from 'leveret/outbox';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished } from 'vitest';
import { repository, run } from '../package/run.js';
import { declareBilling, holds, park, ready } from '../cli/parked.js';
import { Inbox, range, eventually } from '../support/index.js';
import { confirm, follow, phone, press, shows, test } from './browser.js';
import { replicasBehindNginx } from './nginx.js';
import { mount, standalone } from './servers.js';

const { managementUrl } = inject('broker');
const queues = [{ name: 'billing' }];
const PARKED = '#/parked?queue=billing';

test('a backlog stands out among 40 queues, and so does its growth', async ({ start, peer, visit, vhost }) => {
  const rabbit = await start({ queues: range(40).map((n) => ({ name: `q${n}` })) });
  await peer.put('q38', ...range(1200));
  await peer.channel.prefetch(1);
  await peer.channel.consume('q38', () => {});
  const page = await visit(await mount(rabbit));

  await shows(page, /Needs attention: 1 q38 ?backlog It is 1,?199 messages behind.*1 of 40 queues to look at/);
  expect(await page.locator('tbody th > a').first().innerText()).toBe('q38');
  expect(await run(process.execPath, ['packages/cli/dist/main.js', 'status', 'q38', '--url', vhost.url])).toContain(
    'Attention: q38, backlog.',
  );

  await peer.put('q38', ...range(100));
  await shows(page, /q38 ?backlog growing It is 1,?299 messages behind, and that grows by/);

  await peer.put('q7', 1, 2);
  await page.getByLabel('Filter queues').fill('7');
  await page.getByLabel('Order').selectOption('ready');
  await eventually(async () =>
    expect(await page.locator('tbody th > a').allInnerTexts()).toEqual(['q7', 'q17', 'q27', 'q37']),
  );
  await peer.put('q27', 1, 2, 3);
  await eventually(async () => expect(await page.locator('tbody th > a').first().innerText()).toBe('q27'));
});

test('retries, undeliverable delays and a stuck outbox are at the top', async ({ start, peer, visit }) => {
  const rabbit = await start({ queues });
  await rabbit.listen({ queue: 'billing', retry: { delay: '1h' } }, () => Promise.reject(new Error('no stock')));
  await peer.put('billing', 1, 2, 3);
  await peer.channel.assertQueue('leveret.delay.unroutable');
  await peer.put('leveret.delay.unroutable', 1);
  const db = new Sqlite(':memory:');
  const outbox = new Outbox(new SqliteStore(db), rabbit.template);
  await outbox.store.migrate();
  const message = await outbox.prepare('', 'billing', 1);
  db.transaction(() => outbox.add(db, message))();
  db.exec('UPDATE leveret_outbox SET added_at = added_at - 3 * 3600 * 1000');

  const page = await visit(await mount(rabbit, { outbox }));

  await shows(
    page,
    /undeliverable.*The outbox ?stuck Its oldest message has waited 3h.*Waiting for a retry: 3 messages/,
  );
  expect(await page.innerText('main')).not.toContain('all well');
});

test('a paused listener is marked in Topology, and can be resumed', async ({ start, peer, visit }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await (await rabbit.listen({ id: 'charge', queue: 'billing' }, inbox.handler)).pause();
  await peer.put('billing', 1);
  const page = await visit(`${await mount(rabbit)}#/topology`);
  await page.locator('.listener.troubled', { hasText: 'paused' }).waitFor();

  await follow(page, 'Overview');
  await press(page, 'Resume');
  await confirm(page, 'Resume the listener');

  expect(await inbox.received(1)).toEqual([1]);
  await shows(page, 'all well');
  await rabbit.listener('charge').stop();
  await shows(page, /billing ?no consumer Nothing consumes it, and it holds 0 messages/);
});

test("a routing key finds the queues that it reaches, also another service's", async ({ start, peer, visit }) => {
  const bound = (name: string, key: string) => ({ name, bindings: [{ exchange: 'orders', key }] });
  const rabbit = await start({
    exchanges: [{ name: 'orders', type: 'topic' }],
    queues: [bound('billing', 'order.*'), bound('refunds', 'refund.*')],
  });
  await peer.channel.assertExchange('copies', 'fanout');
  await peer.channel.bindExchange('copies', 'orders', '#');
  await peer.channel.assertQueue('audit');
  await peer.channel.bindQueue('audit', 'copies', '');

  const page = await visit(`${await mount(rabbit, { managementUrl })}#/topology?search=order.placed`);

  await shows(page, 'audit');
  expect((await page.locator('svg .name').allTextContents()).sort()).toEqual(['audit', 'billing', 'copies', 'orders']);
});

test('a replay works behind a plain proxy_pass to two replicas', async ({ start, peer, visit }) => {
  await declareBilling(peer);
  await park(peer, 2);
  const page = await visit(`${await replicasBehindNginx(() => start({ queues }), { managementUrl })}${PARKED}`);

  await press(page, 'Replay all 2');
  await confirm(page, 'Replay 2 messages');

  await shows(page, 'Replayed 2 messages.');
  expect(await peer.payloads('billing')).toEqual([0, 1]);
});

test('on a phone, a second tap does not reach the button that the first has brought up', async ({
  start,
  peer,
  visit,
}) => {
  await declareBilling(peer);
  await park(peer, 12);
  const page = await visit(`${await mount(await start({ queues }))}${PARKED}`, phone);
  const button = page.getByRole('button', { name: 'Delete all 12' });
  await button.waitFor();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);

  await button.tap();
  await page.clock.runFor(200);
  const { x, y } = (await page.getByRole('button', { name: 'Delete 12 messages' }).boundingBox())!;
  await page.touchscreen.tap(x + 10, y + 10);
  await page.clock.resume();
  await confirm(page, 'Cancel');

  await press(page, 'Read again');
  await shows(page, '12 messages');
  await holds(peer, 'billing.dlq', 12);
});

test('a search skips stack traces, and says where it matched', async ({ start, peer, visit }) => {
  await declareBilling(peer);
  const headers = { 'x-exception-message': 'no stock', 'x-exception-stacktrace': 'at run (main.js:1005:3)' };
  for (const id of [1004, 1005, 1006])
    peer.channel.sendToQueue('billing.dlq', Buffer.from(`{"order":${id}}`), {
      headers,
      contentType: 'application/json',
    });
  await holds(peer, 'billing.dlq', 3);

  await shows(
    await visit(`${await mount(await start({ queues }))}${PARKED}&search=1005`),
    /1 matching message.*Found in the body/,
  );
});

test('errors that differ in quoted text fall together, and one action replays every kind', async ({
  start,
  peer,
  visit,
}) => {
  await declareBilling(peer);
  for (const error of ['No user "ann"', 'No user "bob"', "Can't reach Cy", "Can't reach Di"])
    await park(peer, 1, { error });
  const page = await visit(`${await mount(await start({ queues }), { managementUrl })}${PARKED}`);
  await shows(page, /4 messages, 3 kinds/);
  await follow(page, /No user "#"/);
  await shows(page, /No user "ann".*No user "bob"/);

  await press(page, 'Replay every kind (4)');
  await confirm(page, 'Replay 4 messages');

  await holds(peer, 'billing', 4);
});

test('a selection outlives a look at another message', async ({ start, peer, visit }) => {
  await declareBilling(peer);
  await park(peer, 7);
  const page = await visit(`${await mount(await start({ queues }))}${PARKED}`);
  for (const id of ['m1', 'm2']) await page.getByLabel(`Select ${id}`).check();
  await follow(page, 'm3');
  await shows(page, 'Headers');
  await page.goBack();

  await press(page, 'Delete 2 selected');
  await confirm(page, 'Delete 2 messages');

  await shows(page, /Deleted 2 messages.*5 messages, 1 kind/);
  await holds(peer, 'billing.dlq', 5);
  expect(await peer.payloads('billing.dlq')).toEqual([0, 3, 4, 5, 6]);
});

test('a body is decoded as a listener does, and protobuf cannot be edited', async ({ start, peer, visit }) => {
  await declareBilling(peer);
  const latin = { messageId: 'latin', contentType: 'application/json', contentEncoding: 'ISO-8859-1' };
  peer.channel.sendToQueue('billing.dlq', Buffer.from('"café"', 'latin1'), latin);
  peer.channel.sendToQueue('billing.dlq', Buffer.from('\n\tsome text'), {
    messageId: 'proto',
    contentType: 'application/x-protobuf',
  });
  await holds(peer, 'billing.dlq', 2);
  const page = await visit(`${await mount(await start({ queues }))}${PARKED}`);
  await shows(page, '"café"');

  await follow(page, 'proto');

  await shows(page, 'binary, in hex');
  expect(await page.getByRole('button', { name: 'Edit the body' }).count()).toBe(0);
});

test('an edited message is encrypted again, and records no plain text', async ({ start, peer, visit }) => {
  const rabbit = await start({ queues, encryption: { current: 'k', keys: { k: Buffer.alloc(32, 7) } } });
  const inbox = new Inbox();
  await rabbit.listen({ queue: 'billing', encrypted: true, retry: false }, (payload, delivery) =>
    payload === 'secret' ? Promise.reject(new Error('no secret')) : inbox.handler(payload, delivery),
  );
  await rabbit.template.convertAndSend('', 'billing', 'secret', { encrypted: true, messageId: 'm0' });
  await holds(peer, 'billing.dlq', 1);
  const page = await visit(`${await mount(rabbit, { managementUrl })}${PARKED}`);
  await follow(page, 'm0');
  await shows(page, /no secret.*Body .*encrypted "?secret/);
  await press(page, 'Edit the body');
  await page.getByLabel('New body').fill((await page.getByLabel('New body').inputValue()).replace('secret', 'mended'));
  await press(page, 'Replay with this body');
  await confirm(page, 'Replay the edited message');

  expect(await inbox.received(1)).toEqual(['mended']);
  expect(JSON.stringify(inbox.deliveries[0].headers)).not.toContain('secret');
});

test('the page recovers from a first 502, and keeps a draft when the network is lost', async ({
  start,
  peer,
  visit,
  complaints,
}) => {
  await declareBilling(peer);
  await park(peer, 1);
  const page = await visit(`${await mount(await start({ queues }))}${PARKED}`);
  await shows(page, 'no stock');
  await page.route(/read=about/, (route) => route.fulfill({ status: 502 }), { times: 1 });
  await page.reload();
  await follow(page, 'm0');
  await press(page, 'Edit the body');
  await page.getByLabel('New body').fill('41');
  await page.route(/write=/, (route) => route.abort());

  await press(page, 'Replay with this body');
  await confirm(page, 'Replay the edited message');

  await shows(page, 'does not respond');
  expect(await page.getByLabel('New body').inputValue()).toBe('41');
  expect(await ready(peer, 'billing')).toBe(0);
  expect(complaints.splice(0)).toEqual([expect.stringContaining('502'), expect.stringContaining('ERR_FAILED')]);
});

test('a failed outbox message is at the top, and can be discarded', async ({ create, visit }) => {
  const [db, rabbit] = [new Sqlite(':memory:'), create({ queues })];
  const outbox = new Outbox(new SqliteStore(db), rabbit.template);
  await outbox.store.migrate();
  const message = await outbox.prepare('', 'nowhere', 1, { messageId: 'order-7' });
  db.transaction(() => outbox.add(db, message))();
  await rabbit.use(outbox.relayPlugin({ retry: false })).start();
  const page = await visit(await mount(rabbit, { outbox }));
  await follow(page, 'Out of attempts: 1 message.');
  await shows(page, 'Row 1, message id order-7');

  await press(page, 'Discard row 1');
  await confirm(page, 'Discard 1 message');

  await shows(page, /Discarded 1 message\..*Failed 0/);
  expect(await outbox.stats()).toMatchObject({ pending: 0, failed: 0 });
});

test('an outbox message that has attempts left shows its error', async ({ create, visit }) => {
  const [db, rabbit] = [new Sqlite(':memory:'), create({ queues })];
  const outbox = new Outbox(new SqliteStore(db), rabbit.template);
  await outbox.store.migrate();
  const message = await outbox.prepare('', 'nowhere', 1);
  db.transaction(() => outbox.add(db, message))();
  await rabbit.use(outbox.relayPlugin({ retry: { delay: '1h' } })).start();
  const page = await visit(await mount(rabbit, { outbox }));
  await shows(page, /The outbox ?retrying .*nowhere/);

  await follow(page, 'Outbox');

  await shows(page, /Failed 0.*Being retried.*nowhere.*Row 1.*1 attempt/);
});

test('the rates in and out come from the management API', async ({ start, peer, visit }) => {
  const rabbit = await start({ queues });
  await peer.channel.consume('billing', (message) => peer.channel.ack(message!));
  const timer = setInterval(() => peer.channel.sendToQueue('billing', Buffer.from('1')), 20);
  try {
    await shows(
      await visit(await mount(rabbit, { managementUrl })),
      /In\/s Out\/s .*billing( \S+){5} [1-9][\d.]* [1-9][\d.]*/i,
    );
  } finally {
    clearInterval(timer);
  }
});

test("with --app, the command and its console see the relay's outbox", async ({ create, vhost, visit }) => {
  const folder = mkdtempSync(join(repository, 'test/node_modules/.outbox-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [file, app] = [join(folder, 'shop.db'), join(folder, 'app.cjs')];
  const [db, rabbit] = [new Sqlite(file), create({ queues })];
  const outbox = new Outbox(new SqliteStore(db), rabbit.template);
  await outbox.store.migrate();
  const message = await outbox.prepare('', 'nowhere', { text: 'x'.repeat(5000), last: 'the end' });
  db.transaction(() => outbox.add(db, message))();
  await rabbit.use(outbox.relayPlugin({ retry: false })).start();
  await eventually(async () => expect((await outbox.stats()).failed).toBe(1));
  writeFileSync(
    app,
    `const { RabbitApplication } = require('leveret');
    const { Outbox, SqliteStore } = require('leveret/outbox');
    const rabbit = new RabbitApplication({ url: ${JSON.stringify(vhost.url)}, queues: [{ name: 'billing' }] });
    const store = new SqliteStore(new (require('better-sqlite3'))(${JSON.stringify(file)}));
    module.exports = rabbit.use(new Outbox(store, rabbit.template).relayPlugin());`,
  );
  expect(await run(process.execPath, ['packages/cli/dist/main.js', 'status', '--app', app])).toContain(
    'Attention: outbox, failed. Out of attempts: 1 message.',
  );
  const page = await visit(`${(await standalone(['--app', app, '--allow-writes'])).url}#/outbox`);

  await page.locator('summary', { hasText: 'nowhere' }).click();
  await shows(page, /x{5000}", "last": "the end"/);
  await press(page, 'Discard row 1');
  await confirm(page, 'Discard 1 message');

  await shows(page, /Discarded 1 message\..*Failed 0/);
});

test('a database that hangs is not seen, and hides nothing else', async ({ start, peer, visit }) => {
  const rabbit = await start({ queues });
  const outbox = new Outbox(new SqliteStore(new Sqlite(':memory:')), rabbit.template);
  let queries = 0;
  outbox.stats = outbox.retrying = () => (queries++, new Promise<never>(() => {}));
  await peer.put('billing', 1);
  const url = await mount(rabbit, { outbox });

  for (const page of await Promise.all([visit(url), visit(url)]))
    await shows(page, /billing ?no consumer.*The outbox ?not seen The database has not answered within 5s/);
  expect(queries).toBe(2);
});
