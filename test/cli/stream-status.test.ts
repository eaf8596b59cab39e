import { expect } from 'vitest';
import { saves } from '../streams/support.js';
import { eventually, Inbox, range, test } from '../support/index.js';
import { config, leveret, management, report } from './command.js';
import { holds } from './parked.js';
import { appWith, events, failing, hasLock, order, reading, topology } from './streams.js';

test('status shows where each reader is, however it learns of them', async ({ vhost, peer, start }) => {
  const [running, stopped, inbox] = [await start(topology), await start(topology), new Inbox()];
  await peer.channel.assertQueue('billing');
  await peer.put('billing', 1);
  await running.listen(reading('totals'), failing().handler);
  await stopped.listen(reading('audit'), inbox.handler);
  await order(peer, 'a', 'bad');
  await inbox.received(2);
  await stopped.stop();
  await order(peer, 'c', 'd', 'e');
  await peer.put('events.audit', 'replayed');
  await Promise.all([
    saves(peer, 4),
    hasLock(peer, 'events.audit', 0),
    holds(peer, 'events', 5),
    holds(peer, 'events.totals.dlq', 1),
  ]);
  const env = { RABBITMQ_URL: vhost.url };
  const ask = (...args: string[]) => report(['status', ...args], { env });
  const common = { stream: 'events', exists: true, firstOffset: 0, lastOffset: 4, overtaken: false, pastEnd: false };
  const [audit, totals] = [
    { ...common, name: 'events.audit', reader: 'audit', active: false, position: 1, behind: 3, replays: 1, parked: 0 },
    { ...common, name: 'events.totals', reader: 'totals', active: true, position: 4, behind: 0, replays: 0, parked: 1 },
  ];
  const stream = { name: 'events', type: 'stream', retained: 5, consumers: null };

  const [listed, ofApp, ofFile, named, bare, text] = await Promise.all([
    ask(...management),
    ask(...appWith({}, reading('totals'), reading('audit'), { id: 'tail', queue: 'events', stream: {} })),
    ask(...config({ listeners: { totals: { queue: 'events', stream: { reader: 'totals' } } } })),
    ask('events.audit'),
    ask('events', 'billing'),
    leveret(['status', ...management], { env }),
  ]);

  expect(listed).toMatchObject({ code: 0, queues: [{ name: 'billing' }, stream], notes: [] });
  expect([listed.readers, ofApp.readers]).toEqual([
    [audit, totals],
    [audit, totals],
  ]);
  expect([ofApp, ofFile, named]).toMatchObject([
    { queues: [stream], notes: [] },
    { queues: [stream], readers: [totals] },
    { queues: [stream], readers: [audit], code: 0 },
  ]);
  expect(bare).toMatchObject({ queues: [stream, { name: 'billing', ready: 1 }], readers: [] });
  expect(bare.queues[1]).not.toHaveProperty('type');
  expect(bare.notes).toContainEqual(expect.stringContaining('name one as "events.<reader>"'));
  expect(text.stdout.replaceAll(/ +/g, ' ').split('\n')).toEqual([
    'queue ready unacked total consumers waiting parked',
    'billing 1 0 1 0 0 0',
    '',
    'stream retained',
    'events 5',
    '',
    'reader active position last behind replays parked',
    'events.audit no 1 4 3 1 0',
    'events.totals yes 4 4 0 0 1',
    'Attention: billing, no consumer. Nothing consumes it, and it holds 1 message.',
    'Attention: events.audit, not running. No process reads for it.',
    'Attention: events.totals, has parked. 1 parked message.',
    '',
  ]);
  expect(await peer.payloads('billing')).toEqual([1]);
});

test('status says that retention has overtaken a reader', async ({ vhost, peer, start }) => {
  const rabbit = await start({ ...topology, queues: [{ ...events, maxLengthBytes: 3000, segmentBytes: 1000 }] });
  await rabbit.listen(reading('totals'), () => {});
  await order(peer, 'a');
  await saves(peer, 0);
  await rabbit.stop();
  await order(peer, ...range(30).map(() => 'x'.repeat(600)));

  await eventually(async () => {
    const { readers, notes } = await report(['status', 'events.totals', '--url', vhost.url]);
    const [{ firstOffset, lastOffset }] = readers;
    expect(readers).toMatchObject([{ position: 0, overtaken: true, behind: lastOffset - firstOffset + 1 }]);
    expect(notes).toEqual([expect.stringContaining("overtaken by the stream's retention")]);
  }, 60_000);
});

test('status follows a reader whose stream is deleted and created again', async ({ vhost, peer, start }) => {
  const ask = () => report(['status', 'events.totals', '--url', vhost.url]);
  const rabbit = await start(topology);
  await rabbit.listen(reading('totals'), () => {});
  await order(peer, 'a', 'b', 'c');
  await saves(peer, 2);
  await rabbit.stop();
  // As a reader that is killed while it starts leaves its positions.
  await peer.publish('', 'events.totals.position', Buffer.alloc(0));

  await peer.deleteStream('events');
  expect(await ask()).toMatchObject({
    code: 1,
    readers: [{ position: 2, lastOffset: null, behind: null }],
    notes: ['The queue "events" does not exist.'],
  });
  await start(topology);
  expect(await ask()).toMatchObject({ code: 0, readers: [{ position: 2, lastOffset: null, pastEnd: null }] });
  await order(peer, 'anew');
  expect(await ask()).toMatchObject({
    readers: [{ position: 2, lastOffset: 0, behind: null, pastEnd: true }],
    notes: [expect.stringContaining('past the end')],
  });
});

test('status finds the stream in a name with many dots, and a reader that never started', async ({ vhost, start }) => {
  const options = { url: vhost.url, queues: [{ name: 'shop.events', type: 'stream' as const }] };
  await (await start(options)).listen(reading('totals.v2', 'shop.events'), () => {});
  const readers = [{ stream: 'shop.events', reader: 'totals.v2', position: -1 }];

  expect(
    await Promise.all([
      report(['status', 'shop.events.totals.v2', '--url', vhost.url]),
      report(['status', 'shop.events', '--url', vhost.url, ...management]),
      report(['status', ...appWith(options, reading('new', 'shop.events'))]),
    ]),
  ).toMatchObject([{ readers }, { readers }, { code: 1, readers: [{ exists: false, position: null, active: false }] }]);
});

test('status gives null for the offsets of a stream that the user may not read', async ({ vhost, peer, start }) => {
  await (await start(topology)).listen(reading('totals'), () => {});
  await order(peer, 'a');
  await saves(peer, 0);
  const url = await vhost.user(`user-${vhost.name}`, 'secret', { read: '^events\\.' });

  expect(await report(['status', ...appWith({ url }, reading('totals'))])).toMatchObject({
    code: 0,
    readers: [{ position: 0, lastOffset: null, behind: null }],
    notes: [expect.stringMatching(/The stream "events" could not be read.*refused/)],
  });
});
