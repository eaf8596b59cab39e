// Actions on more messages than the page lists.
import { createConsole } from 'leveret/console';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, inject, onTestFinished } from 'vitest';
import { declareBilling, holds, park, quorum, ready } from '../cli/parked.js';
import { eventually, type Peer, range } from '../support/index.js';
import { confirm, follow, isTooWide, phone, press, shows, test } from './browser.js';
import { replicasBehindNginx } from './nginx.js';
import { act, allIn, ask, look, mount, standalone } from './servers.js';

const { managementUrl } = inject('broker');
const queues = [{ name: 'billing' }];
const PARKED = '#/parked?queue=billing';

/** Every third fails with "no stock", and the others with "no address". */
async function parkMixed(peer: Peer, count: number) {
  for (const n of range(count)) {
    const headers = { 'x-original-queue': 'billing', 'x-exception-message': n % 3 ? 'no address' : 'no stock' };
    peer.channel.sendToQueue('billing.dlq', Buffer.from(`${n}`), { headers, messageId: `m${n}` });
  }
  await peer.channel.waitForConfirms();
}

async function numbersIn(peer: Peer, queue: string, count: number) {
  await holds(peer, queue, count);
  const got: number[] = [];
  await peer.channel.consume(queue, (message) => got.push(Number(message!.content)), { noAck: true });
  await eventually(() => expect(got).toHaveLength(count));
  return got;
}

test.for([
  ['classic', {}],
  ['quorum', quorum({ 'x-delivery-limit': 2 ** 31 - 1 })],
] as const)(
  'one kind of a %s queue is replayed whole, and the rest keeps its order',
  async ([, dlq], { start, peer, visit }) => {
    await declareBilling(peer, dlq);
    await parkMixed(peer, 6000);
    const page = await visit(`${await replicasBehindNginx(() => start({ queues }), { managementUrl })}${PARKED}`);

    await press(page, 'Replay all 2,000');
    await confirm(page, 'Replay 2,000 messages');

    await shows(page, /Replayed 2,000 messages\. Parked again so far: 0\..*4,000 messages, 1 kind/);
    expect(await numbersIn(peer, 'billing', 2000)).toEqual(range(6000).filter((n) => n % 3 === 0));
    expect(await numbersIn(peer, 'billing.dlq', 4000)).toEqual(range(6000).filter((n) => n % 3 !== 0));
  },
);

test('a delete covers all that a search has found, and none that was parked later', async ({ start, peer, visit }) => {
  await declareBilling(peer);
  await parkMixed(peer, 3000);
  const page = await visit(`${await mount(await start({ queues }))}${PARKED}&search=stock`);
  await press(page, 'Delete all 1,000');
  await park(peer, 5);

  await confirm(page, 'Delete 1,000 messages');

  await shows(page, /Deleted 1,000 messages\..*5 matching messages/);
  await holds(peer, 'billing.dlq', 2005);
});

test('a delete is refused if other messages have taken the place of those that were counted', async ({
  start,
  peer,
}) => {
  await declareBilling(peer);
  await park(peer, 600);
  const url = await mount(await start({ queues }));
  const all = allIn(await look(url));
  await peer.take('billing.dlq');
  await park(peer, 1, { error: 'unseen' });

  expect((await act(url, 'delete', all)).error).toContain(
    'The queue has changed since it was read, so nothing was deleted.',
  );
  expect(await ready(peer, 'billing.dlq')).toBe(600);
});

test('through nginx and by touch, a replay keeps its rate, shows its progress and can be cancelled', async ({
  start,
  peer,
  visit,
}) => {
  await declareBilling(peer);
  await park(peer, 3000);
  const page = await visit(`${await replicasBehindNginx(() => start({ queues }), { managementUrl })}${PARKED}`, phone);
  await page.getByRole('button', { name: 'Replay all 3,000' }).tap();
  await page.getByLabel('Messages a second').fill('20');
  await page.getByRole('button', { name: 'Replay 3,000 messages' }).tap();
  await shows(page, /Replayed \d+ of 3,000, [\d.]+ a second, about \d+ min left/);
  expect(await isTooWide(page)).toBe(false);

  await page.getByRole('button', { name: 'Cancel' }).tap();

  await shows(
    page,
    /Cancelled\. Replayed at least \d+ of 3,000 messages\..*Parked again so far: 0.*2,\d+ messages, 1 kind/,
  );
  const replayed = await ready(peer, 'billing');
  expect([
    ...(await numbersIn(peer, 'billing', replayed)),
    ...(await numbersIn(peer, 'billing.dlq', 3000 - replayed)),
  ]).toEqual(range(3000));
});

test('a read shows what it has so far, and can be stopped there', async ({ start, peer, proxy, visit }) => {
  await declareBilling(peer);
  await park(peer, 20_000);
  const rabbit = await start({ queues, url: proxy.url });
  proxy.lag = 100;
  const page = await visit(`${await mount(rabbit)}${PARKED}`);
  await shows(page, /Read [\d,]+ of 20,000.* \d{3} messages.*no stock/);

  await press(page, 'Stop');
  proxy.lag = 0;

  await shows(page, /Only the oldest [\d,]+ of 20,000 messages were read/);
  const count = /oldest ([\d,]+) of 20,000/.exec(await page.innerText('main'))![1]!;
  await press(page, `Delete all ${count}`);
  await confirm(page, `Delete ${count} messages`);
  await shows(page, `Deleted ${count} messages.`);
  const deleted = Number(count.replace(',', ''));
  await shows(page, `Download ${(20_000 - deleted).toLocaleString('en')}`);
  expect(await numbersIn(peer, 'billing.dlq', 20_000 - deleted)).toEqual(range(20_000).slice(deleted));
});

test('a download has every match, also from a read-only console', async ({ start, peer, visit }) => {
  await declareBilling(peer);
  await parkMixed(peer, 3000);
  const page = await visit(`${await mount(await start({ queues }), { allowWrites: false })}${PARKED}&search=address`);
  await press(page, 'Download 2,000');

  const [download] = await Promise.all([page.waitForEvent('download'), confirm(page, 'Download 2,000 messages')]);

  const lines = (await text(await download.createReadStream())).trim().split('\n');
  expect(download.suggestedFilename()).toBe('billing.jsonl');
  expect(lines.map((line) => JSON.parse(line).properties.messageId)).toEqual(
    range(3000).flatMap((n) => (n % 3 ? `m${n}` : [])),
  );
  await holds(peer, 'billing.dlq', 3000);
});

test('after a replay, it counts those that were parked again, and no others', async ({ start, peer, visit }) => {
  const rabbit = await start({ queues });
  const listener = await rabbit.listen({ queue: 'billing', retry: false }, (n) =>
    Number(n) % 5 ? undefined : Promise.reject(new Error('no luck')),
  );
  await listener.pause();
  await park(peer, 15);
  const page = await visit(`${await mount(rabbit, { managementUrl })}${PARKED}`);
  await press(page, 'Replay all 15');
  await confirm(page, 'Replay 15 messages');
  await shows(page, /Parked again so far: 0.*Nothing is parked/);

  await peer.put('billing', 100);
  await listener.resume();

  await shows(page, /Replayed 15 messages\. Parked again so far: 3\..*4 messages/);
});

test('one search covers all parking queues', async ({ start, peer, visit }) => {
  for (const queue of ['billing', 'mail', 'stock']) {
    await peer.channel.assertQueue(`${queue}.dlq`);
    await park(peer, queue === 'mail' ? 3 : 800, { queue, into: `${queue}.dlq` });
  }
  const page = await visit(
    `${await mount(await start({ queues: ['billing', 'mail', 'stock'].map((name) => ({ name })) }))}#/parked`,
    phone,
  );
  await page.getByRole('searchbox').fill('m777');
  await page.keyboard.press('Enter');

  await shows(
    page,
    /Searched 3 of 3 parking queues.*1 billing m777 no stock Found in the message id 1 stock m777 .* 0 mail/,
  );
  expect(await isTooWide(page)).toBe(false);
  await page.getByRole('link', { name: 'm777' }).last().tap();
  await shows(page, /Parked from stock.*messageId m777/);
});

test('the page says what may be repeated when the console is killed in a replay', async ({
  vhost,
  peer,
  visit,
  complaints,
}) => {
  await declareBilling(peer);
  await park(peer, 3000);
  const { url, child } = await standalone([
    'billing',
    '--url',
    vhost.url,
    '--management-url',
    managementUrl,
    '--allow-writes',
  ]);
  const page = await visit(url + PARKED);
  await press(page, 'Replay all 3,000');
  await page.getByLabel('Messages a second').fill('50');
  await confirm(page, 'Replay 3,000 messages');
  await shows(page, /Replayed [1-9]\d* of 3,000/);

  child.kill('SIGKILL');

  await shows(page, /Nothing is lost\. The last messages may have been replayed and be still parked/);
  await page.close();
  await eventually(async () => expect(await ready(peer, 'billing.dlq')).toBeGreaterThan(2000));
  await eventually(async () => expect((await vhost.counts('billing.dlq'))!.unacked).toBe(0));
  const all = [
    ...(await peer.payloads('billing')),
    ...(await numbersIn(peer, 'billing.dlq', await ready(peer, 'billing.dlq'))),
  ];
  expect([...new Set(all)]).toEqual(range(3000));
  expect(complaints.splice(0).filter((line) => !line.includes('net::ERR_'))).toEqual([]);
});

test("a link carries neither the command's token nor an application's secret", async ({
  start,
  vhost,
  peer,
  visit,
  complaints,
}) => {
  await declareBilling(peer);
  await park(peer, 1);
  const { url } = await standalone(['billing', '--url', vhost.url]);
  const page = await visit(url + PARKED);
  await follow(page, 'm0');
  const link = await page.getByLabel('Link').inputValue();
  expect([link, link.includes(new URL(url).searchParams.get('token')!)]).toEqual([page.url(), false]);
  await page.reload();
  await shows(page, 'messageId m0');

  const stranger = await visit(link);
  await shows(stranger, 'This browser has no valid token');
  await stranger.close();
  expect(complaints.splice(0).filter((line) => !line.includes('403'))).toEqual([]);

  const mounted = await mount(await start({ queues }), {
    authorize: ({ url: asked }) => asked!.includes('key=secret'),
  });
  const own = await visit(`${mounted}?key=secret${new URL(link).hash}`);
  expect(await own.getByLabel('Link').inputValue()).toBe(mounted + new URL(link).hash);
});

test('a client that hung up before the console got its request holds no queue', async ({ start, peer }) => {
  await declareBilling(peer);
  await park(peer, 5);
  const handler = createConsole(await start({ queues }), { authorize: () => true });
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as { port: number }).port}/`;
  const asking = get(`${url}?read=download&queue=billing&count=5`, { headers: { 'x-leveret-console': '1' } });
  const [request, response] = await once(server, 'request');
  asking.on('error', () => {}).destroy();
  await once(response, 'close');

  handler(request, response);

  server.on('request', handler);
  expect(await look(url)).toMatchObject({ read: 5 });
});

test.for([undefined, managementUrl])(
  'another replica sees that a queue is being read, with the API at %s',
  async (api, { start, peer }) => {
    await declareBilling(peer);
    await park(peer, 5);
    const url = await mount(await start({ queues }), { managementUrl: api });
    const concerns = async () => (await ask(url, { read: 'overview' })).concerns;
    expect(await concerns()).toMatchObject([{ detail: '5 parked messages.' }]);

    await peer.channel.assertQueue('billing.dlq.lock', { exclusive: true });
    await peer.channel.consume('billing.dlq', () => {});

    await eventually(async () =>
      expect(await concerns()).toMatchObject([{ detail: expect.stringContaining('there may be more') }]),
    );
  },
);

test('a search finds the text in a binary body, and not its hex', async ({ start, peer }) => {
  await declareBilling(peer);
  for (const [messageId, body] of [
    ['text', '\n\x0border 78123'],
    ['bytes', '\x78\x12'],
  ])
    await peer.publish('', 'billing.dlq', Buffer.from(body!), { messageId, contentType: 'application/x-protobuf' });
  expect((await look(await mount(await start({ queues })), '78')).groups).toMatchObject([
    { messages: [{ messageId: 'text' }] },
  ]);
});
