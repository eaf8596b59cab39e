import { RabbitHarness } from 'leveret/testing';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { contentOf, offsetsOf } from '../streams/support.js';
import { Inbox, test } from '../support/index.js';
import { file, leveret, management, report } from './command.js';
import { holds, park } from './parked.js';
import { appWith, failing, order, reading, topology } from './streams.js';

test.for(['--url', '--app'])(
  "with %s, a reader's parked messages are listed, purged, and replayed to that reader alone",
  async (flag, { vhost, peer, start }) => {
    const [rabbit, totals, audit] = [await start(topology), failing(), new Inbox()];
    await rabbit.listen(reading('totals'), totals.handler);
    await rabbit.listen(reading('audit'), audit.handler);
    await order(peer, 'a', 'bad 1', 'bad 2');
    await holds(peer, 'events.totals.dlq', 2);
    const source = flag === '--url' ? [flag, vhost.url] : appWith({ url: vhost.url }, reading('totals'));
    const dlq = async (command: string, left: number, ...rest: string[]) => {
      const result = await report(['dlq', command, 'events.totals', ...source, ...rest]);
      await holds(peer, 'events.totals.dlq', left);
      return result;
    };

    const { messages } = await dlq('list', 2);
    const parked = { exchange: 'orders', routingKey: 'order.placed', error: 'Error: no stock' };
    expect(messages).toMatchObject([parked, parked]);
    expect(await dlq('purge', 1, '--yes', '--limit', '1')).toMatchObject({ code: 0, purged: 1 });
    expect(await dlq('replay', 0)).toMatchObject({ code: 0, replayed: 1, to: 'events.totals' });

    expect(await totals.received(4)).toEqual(['a', 'bad 1', 'bad 2', 'bad 2']);
    expect(totals.deliveries[3]).toMatchObject({ exchange: 'orders', routingKey: 'order.placed', attempt: 1 });
    expect(offsetsOf(totals)).toEqual([0, 1, 2, undefined]);
    await order(peer, 'last');
    expect(await audit.received(4)).toEqual(['a', 'bad 1', 'bad 2', 'last']);
    await rabbit.stop();
    expect(await contentOf(peer, 'events')).toEqual(['a', 'bad 1', 'bad 2', 'last']);
    expect(await peer.drain('events.audit')).toEqual([]);
  },
);

test("a reader's parked messages are checked, and exported for the harness", async ({ vhost, peer, start }) => {
  await (await start(topology)).listen(reading('totals'), failing().handler);
  await order(peer, 'bad');
  await peer.publish('orders', 'order.placed', Buffer.from('{oops'), { contentType: 'application/json' });
  await holds(peer, 'events.totals.dlq', 2);
  const app = appWith({ url: vhost.url }, reading('totals'));

  expect(await report(['dlq', 'check', 'events.totals', ...app])).toMatchObject({ code: 1, valid: 1, invalid: 1 });
  await holds(peer, 'events.totals.dlq', 2);
  const { stdout } = await leveret(['dlq', 'export', 'events.totals', '--url', vhost.url, '--error', 'no stock']);

  const [harness, inbox] = [new RabbitHarness(topology), failing()];
  await harness.listen(reading('totals'), inbox.handler);
  const outcomes = await harness.deliverExported('totals', join(inject('installedIn'), file('jsonl', stdout)));
  expect(outcomes).toMatchObject([{ status: 'handled' }]);
  expect(inbox.deliveries).toMatchObject([{ exchange: 'orders', routingKey: 'order.placed', offset: undefined }]);
});

test.for([
  ['AMQP alone', []],
  ['the management API', management],
] as const)('with %s, no message is put into a stream or taken from one', async ([, flags], { vhost, peer, start }) => {
  const rabbit = await start(topology);
  await rabbit.listen(reading('totals'), failing().handler);
  await order(peer, 'bad');
  await peer.channel.assertQueue('dead');
  await park(peer, 1, { into: 'dead', queue: 'events' });
  await holds(peer, 'events.totals.dlq', 1);
  const refusals: [string, RegExp][] = [
    ['replay events.totals --to events', /Nothing was replayed. "events" is a stream.*"events.<reader>"/],
    ['replay events.totals --to events --dry-run', /"events" is a stream/],
    ['replay events.totals --to events.totals.lock', /Nothing was replayed.*lock.*Use "events.totals"/],
    ['replay events --from dead', /Nothing was replayed. "events" is a stream/],
    ['list billing --from events', /"events" is a stream, so no message can be taken out/],
    ['purge billing --from events --unmarked --yes', /"events" is a stream, so no message can be taken out/],
    ['list events', flags.length > 0 ? /"events.<reader>": "events.totals"\./ : /is a stream.*"events.<reader>"\./],
  ];

  const results = await Promise.all(
    refusals.map(([command]) => leveret(['dlq', ...command.split(' '), '--url', vhost.url, ...flags])),
  );

  expect(results).toMatchObject(refusals.map(([, text]) => ({ code: 1, stderr: expect.stringMatching(text) })));
  await rabbit.stop();
  await Promise.all([holds(peer, 'events.totals.dlq', 1), holds(peer, 'dead', 1)]);
  expect(await contentOf(peer, 'events')).toEqual(['bad']);
  expect(await vhost.exchange('events.retry.return')).toBeUndefined();
});

test('send adds to a stream, at once or after a delay', async ({ vhost, start }) => {
  const inbox = new Inbox();
  await (await start(topology)).listen(reading('totals'), inbox.handler);
  const send = (...args: string[]) => leveret(['send', ...args, '--url', vhost.url]);

  expect(await send('', 'events', '1')).toMatchObject({ code: 0 });
  expect(await send('orders', 'order.placed', '2')).toMatchObject({ code: 0 });
  expect(await send('', 'events', '3', '--delay', '100ms')).toMatchObject({ code: 0 });

  expect(await inbox.received(3)).toEqual([1, 2, 3]);
});
