import { expect } from 'vitest';
import { eventually, HeldInbox, Inbox, range, test } from '../support/index.js';
import { events, logs, named, queues, savedOffsets, saves } from './support.js';

test('a reader goes on where it stopped, and another name begins anew', async ({ start, peer }) => {
  const [first, second, other] = [new Inbox(), new Inbox(), new Inbox()];
  const rabbit = await start({ queues });
  await rabbit.listen(named(), first.handler);
  await peer.put('events', 0, 1, 2);
  await first.received(3);
  await rabbit.stop();
  await peer.put('events', 3);

  const next = await start({ queues });
  await next.listen(named(), second.handler);
  await next.listen({ ...named({ reader: 'audit' }), id: 'audit' }, other.handler);
  expect([await second.received(1), await other.received(4)]).toEqual([[3], range(4)]);
});

test.for([0, 5])(
  'a reader that stops behind %i messages, before it has read any, skips nothing that comes',
  async (before, { start, peer }) => {
    const [rabbit, inbox] = [await start({ queues }), new Inbox()];
    await peer.put('events', ...range(before));
    const listener = await rabbit.listen(named({ from: 'next' }), inbox.handler);
    expect(await savedOffsets(peer)).toEqual([before - 1]);
    await listener.stop();
    await peer.put('events', 'meanwhile');
    await listener.start();
    expect(await inbox.received(1)).toEqual(['meanwhile']);
  },
);

test('the position is saved while it moves, and never passes an unfinished message', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new HeldInbox()];
  await rabbit.listen({ ...named(), concurrency: 5 }, inbox.handler);
  await peer.put('events', ...range(5));
  await inbox.received(5);
  for (const index of [4, 3, 0, 1]) inbox.release(index);
  await saves(peer, 1);
  await rabbit.stop({ timeout: 0 });
  expect(Math.max(...(await savedOffsets(peer)))).toBe(1);

  const next = new Inbox();
  await (await start({ queues })).listen(named(), next.handler);
  expect(await next.received(3)).toEqual([2, 3, 4]);
});

test('a stop waits for the running handler, and leaves a waiting retry to the next reader', async ({ start, peer }) => {
  const rabbit = await start({ queues });
  const inbox = new HeldInbox((n) => {
    if (n === 1) throw new Error('later');
  });
  await rabbit.listen({ ...named(), concurrency: 2, retry: { delay: '1h' } }, inbox.handler);
  await peer.put('events', 0, 1);
  await inbox.received(2);
  inbox.release(1);
  const stopped = rabbit.stop();
  inbox.release(0);
  await stopped;
  expect((await savedOffsets(peer)).at(-1)).toBe(0);
});

test('a reconnect repeats only what was unfinished', async ({ start, peer, proxy }) => {
  const [rabbit, inbox] = [await start({ queues, url: proxy.url }), new HeldInbox()];
  await rabbit.listen(named(), inbox.handler);
  await peer.put('events', 0, 1, 2);
  await inbox.received(1);
  inbox.release(0);
  const running = await inbox.delivery(1);
  proxy.link('consuming').cut();
  await eventually(() => expect(running.signal.aborted).toBe(true));
  inbox.releaseAll();
  expect(await inbox.received(4)).toEqual([0, 1, 1, 2]);
});

test('policies for queues do not touch a position', async ({ start, peer, vhost }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await rabbit.listen(named({ from: 'next' }), inbox.handler);
  await rabbit.stop();
  await vhost.policy('^events\\.', { 'message-ttl': 1, expires: 200, 'max-length': 1, 'delivery-limit': 1 });
  await eventually(async () => expect(await vhost.queueNames()).not.toContain('events.totals.lock'));
  await peer.put('events', 'meanwhile');
  await (await start({ queues })).listen(named({ from: 'next' }), inbox.handler);
  expect(await inbox.received(1)).toEqual(['meanwhile']);
});

test('what is no position is passed over', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  const listener = await rabbit.listen(named({ from: 'next' }), inbox.handler);
  await listener.stop();
  await peer.put('events.totals.position', null, 7, { offset: '5' }, { offset: -9 }, Buffer.from('{'));
  await peer.put('events', 'a');
  await listener.start();
  expect(await inbox.received(1)).toEqual(['a']);
});

test.for(['events.totals', 'events.totals.lock', 'events.totals.position'])(
  'a reader outlasts the deletion of %s',
  async (name, { start, peer, vhost }) => {
    const [rabbit, inbox] = [await start({ queues }), new Inbox()];
    await rabbit.listen(named(), inbox.handler);
    await peer.put('events', 0);
    await saves(peer, 0);
    await peer.channel.deleteQueue(name);
    await peer.put('events', 1);
    await eventually(async () => expect(await vhost.queueNames()).toContain(name));
    await saves(peer, 1);
    await eventually(() => expect(rabbit.health().status).toBe('up'));
    expect([...new Set(inbox.payloads)]).toEqual([0, 1]);
    expect(inbox.payloads.lastIndexOf(0)).toBe(0);
  },
);

test('retention that overtakes a position is logged, with how many messages are gone', async ({ start, peer, log }) => {
  const small = { ...events, maxLengthBytes: 4000, segmentBytes: 1000 };
  const [rabbit, inbox] = [await start({ queues: [small] }), new Inbox()];
  const listener = await rabbit.listen(named(), inbox.handler);
  await peer.put('events', 0);
  await inbox.received(1);
  await listener.stop();
  for (const n of range(40)) await peer.put('events', String(n + 1).padEnd(500));
  // The broker can close the connection of one that begins at a segment just as it is removed, so the probe has its own.
  const prober = await start({ queues: [small], log() {} });
  await eventually(async () => {
    const probe = new Inbox();
    const other = await prober.listen({ queue: 'events', id: 'probe', stream: { from: 'first' } }, probe.handler);
    const { offset } = await probe.delivery().finally(() => other.close());
    expect(offset).toBeGreaterThan(20);
  });
  expect(log.complaints).toEqual([]);

  await listener.start();
  await eventually(() => expect(Number(inbox.payloads.at(-1))).toBe(40));
  const first = inbox.deliveries[1]!.offset!;
  await logs(log, `${first - 1} messages are gone, from offset 1 to ${first - 1}`);
  // The broker uses an offset at each new segment, and those gaps are no loss.
  expect(log.complaints.filter((line) => line.includes('overtaken'))).toHaveLength(1);
  expect(inbox.payloads.slice(1).map(Number)).toEqual(range(41).slice(Number(inbox.payloads[1])));
});

test.for([
  ['fewer', 2],
  ['more', 9],
  ['no', 0],
] as const)(
  'a stream that was created again with %s messages is read from its start',
  async ([, count], { start, peer, log }) => {
    const [rabbit, inbox] = [await start({ queues }), new Inbox()];
    const listener = await rabbit.listen(named({ from: 'next' }), inbox.handler);
    await peer.put('events', ...range(5));
    await inbox.received(5);
    await listener.stop();
    await peer.deleteStream('events');
    await peer.channel.assertQueue('events', { arguments: { 'x-queue-type': 'stream' } });
    const fresh = range(count + 1).map((n) => `new ${n}`);
    await peer.put('events', ...fresh.slice(0, -1));

    await listener.start();
    await peer.put('events', fresh.at(-1));
    expect((await inbox.received(5 + fresh.length)).slice(5)).toEqual(fresh);
    expect(log.complaints).toEqual([expect.stringContaining('deleted and created again')]);
    await saves(peer, count);
  },
);

test.for(['totals', undefined])(
  'a stream that is deleted under the reader %s comes back, and what was in hand is handled',
  async (reader, { start, peer, log }) => {
    const [rabbit, inbox] = [await start({ queues }), new HeldInbox()];
    await rabbit.listen(named({ reader }), inbox.handler);
    await peer.put('events', ...range(5));
    await eventually(() => expect(rabbit.stats().listeners[0]).toMatchObject({ running: 1, held: 4 }));
    await peer.deleteStream('events');
    await logs(log, 'deleted and created again');
    await peer.put('events', 'new');
    inbox.releaseAll();
    expect(await inbox.received(6)).toEqual([...range(5), 'new']);
    expect(rabbit.health().status).toBe('up');
    if (reader) await saves(peer, 0);
  },
);
