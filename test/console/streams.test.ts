import { expect, inject } from 'vitest';
import { holds, park } from '../cli/parked.js';
import { contentOf, named, offsetsOf, queues, saves } from '../streams/support.js';
import { Inbox, range } from '../support/index.js';
import { confirm, follow, isTooWide, press, shows, test } from './browser.js';
import { act, ask, mount, refsIn, standalone } from './servers.js';

const failing = () =>
  new Inbox((payload, { offset }) => {
    if (payload === 'bad' && offset !== undefined) throw new Error('no stock');
  });
const look = (url: string, queue: string) => ask(url, { read: 'parked', queue });

test("it shows each reader's position and lag, and replays to one reader alone", async ({ start, peer, visit }) => {
  const [rabbit, totals, audit] = [await start({ queues: [...queues, { name: 'billing' }] }), failing(), new Inbox()];
  await rabbit.listen({ ...named(), id: 'sums', retry: false }, totals.handler);
  const auditor = await rabbit.listen({ ...named({ reader: 'audit' }), id: 'auditor' }, audit.handler);
  await peer.put('events', 'a', 'bad');
  await audit.received(2);
  await auditor.stop();
  await peer.put('events', ...range(3));
  await saves(peer, 4);
  const page = await visit(await mount(rabbit));

  await shows(page, /Needs attention: 2.*1 queue Queue.*2 of 2 stream readers to look at/);
  await shows(page, /events.audit ?not running Listener: auditor 1 4 3 0 0/);
  await shows(page, /events.totals ?has parked Listener: sums 4 4 0 0 1/);
  await shows(page, /1 stream Stream.* events Listeners: sums, auditor 5/);
  await page.setViewportSize({ width: 375, height: 700 });
  expect(await isTooWide(page)).toBe(false);
  await page.setViewportSize({ width: 1280, height: 720 });

  await follow(page, 'events.totals');
  await page.getByRole('link', { name: 'stream events', exact: true }).waitFor();
  await page.getByRole('link', { name: 'reader events.totals, 1 parked message' }).waitFor();
  expect(await page.locator('svg .name').allTextContents()).toEqual(['events', 'events.totals', 'sums']);

  await follow(page, /^Parked/);
  await follow(page, /events\.totals/);
  await shows(page, 'no stock');
  await press(page, 'Replay 1');
  await confirm(page, 'Replay 1 message');
  await shows(page, 'Replayed 1 message.');
  expect((await totals.received(6)).at(-1)).toBe('bad');
  expect(offsetsOf(totals).at(-1)).toBeUndefined();

  await auditor.start();
  await follow(page, 'Overview');
  await shows(page, /2 stream readers, all well.*events.audit Listener: auditor 4 4 0 0 0/);
  expect(audit.payloads).toEqual(['a', 'bad', 0, 1, 2]);
  await rabbit.stop();
  expect(await contentOf(peer, 'events')).toEqual(['a', 'bad', 0, 1, 2]);
});

test('a stream that is named brings its readers, and no helper is shown', async ({ start, peer, vhost }) => {
  await (await start({ queues })).listen({ ...named(), retry: false }, failing().handler);
  await peer.put('events', 'bad');
  await holds(peer, 'events.totals.dlq', 1);
  const { url } = await standalone(['events', '--url', vhost.url, '-m', inject('broker').managementUrl]);

  expect(refsIn(await look(url, 'events.totals'))).toHaveLength(1);
  expect(await look(url, 'events.other')).toMatchObject({ code: 404 });
  expect(JSON.stringify(await look(url, 'events'))).toMatch(/is a stream.*events\.totals/);
  expect((await ask(url, { read: 'topology' })).nodes).toMatchObject([
    { id: 'queue:events', type: 'stream' },
    { id: 'reader:events.totals' },
  ]);
});

test('it replays nothing into a stream, with AMQP alone', async ({ start, peer, vhost }) => {
  await start({ queues });
  await peer.channel.assertQueue('events.dlq');
  await park(peer, 1, { into: 'events.dlq', queue: 'events' });
  const { url } = await standalone(['events', '--url', vhost.url, '--allow-writes']);

  const answer = await act(url, 'replay', refsIn(await look(url, 'events')), { queue: 'events' });

  expect(JSON.stringify(answer)).toMatch(/Nothing was replayed.*is a stream/);
  await holds(peer, 'events.dlq', 1);
  expect(await contentOf(peer, 'events')).toEqual([]);
});

test('a reader that runs, and is far behind, is at the top', async ({ start, peer, visit }) => {
  const rabbit = await start({ queues });
  let end!: () => void;
  const isOver = new Promise<void>((resolve) => (end = resolve));
  await rabbit.listen(named(), () => isOver);
  try {
    await peer.put('events', ...range(2457));
    await shows(
      await visit(await mount(rabbit)),
      /Needs attention: 1 events\.totals ?backlog It is 2457 messages behind/,
    );
  } finally {
    end();
  }
});
