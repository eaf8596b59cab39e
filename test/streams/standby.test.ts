import { expect } from 'vitest';
import { eventually, HeldInbox, Inbox, range, test } from '../support/index.js';
import { logs, named, offsetsOf, queues, savedOffsets, saves } from './support.js';

test('of processes that start together, one reads, and all are up with a position', async ({ start, peer }) => {
  const rabbits = await Promise.all(range(3).map(() => start({ queues })));
  const inboxes = range(3).map(() => new Inbox());
  await Promise.race(rabbits.map((rabbit, n) => rabbit.listen(named({ from: 'next' }), inboxes[n]!.handler)));
  await peer.put('events', ...range(50));
  await saves(peer, 49);
  expect(inboxes.map(({ payloads }) => payloads.length).sort((a, b) => a - b)).toEqual([0, 0, 50]);
  await eventually(() => expect(rabbits.map((rabbit) => rabbit.health().status)).toEqual(['up', 'up', 'up']));
});

test.for(['stop', 'pause', 'cut'] as const)(
  'after a %s of the reader, a standby goes on',
  async (how, { start, peer, proxy, log }) => {
    const [first, second] = [new Inbox(), new Inbox()];
    const reader = await (await start({ queues, url: proxy.url })).listen(named(), first.handler);
    await (await start({ queues })).listen(named(), second.handler);
    expect(log.text).toContain('stands by');
    await peer.put('events', 0, 1);
    await first.received(2);
    if (how === 'cut') await saves(peer, 1).then(() => proxy.down());
    else await reader[how]();
    await peer.put('events', 2);
    expect([await second.received(1), first.payloads]).toEqual([[2], [0, 1]]);
  },
);

test('a reader that is alone goes on after a pause, with what it held', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new HeldInbox()];
  const listener = await rabbit.listen(named(), inbox.handler);
  await peer.put('events', ...range(4));
  await inbox.received(1);
  const paused = listener.pause();
  inbox.releaseAll();
  await paused;
  expect([inbox.payloads, (await savedOffsets(peer)).at(-1)]).toEqual([[0], 0]);
  await listener.resume();
  expect(rabbit.health().listeners[0]!.status).toBe('up');
  expect(await inbox.received(4)).toEqual(range(4));
});

test('a reader steps down if the broker has moved the lock without a word', async ({
  start,
  peer,
  log,
  skip,
  vhost,
}) => {
  const { rabbitmq_version: version } = await vhost.api('GET', 'overview');
  skip(version.startsWith('3.'), 'Before 4.0, a consumer of a higher priority does not take over.');
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await rabbit.listen(named(), inbox.handler);
  const channel = await peer.openChannel();
  await channel.consume('events.totals.lock', () => {}, { noAck: true, priority: 5 });
  await logs(log, 'Its lock no longer answers');
  await logs(log, 'stands by');
  skip(
    version.startsWith('4.3.'),
    'The broker keeps the outranked consumer after its channel has closed, and elects it again.',
  );
  await peer.put('events', 'a');
  await channel.close();
  expect(await inbox.received(1)).toEqual(['a']);
});

test('lastOffset wins over the kept position, and is asked each time', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await peer.put('events', ...range(4));
  const answers = [1, 0, undefined, -1];
  const listener = await rabbit.listen(named({ lastOffset: async () => answers.shift() }), inbox.handler);
  for (const count of [2, 5, 9]) {
    await inbox.received(count);
    await listener.stop();
    await listener.start();
  }
  await inbox.received(13);
  expect(offsetsOf(inbox)).toEqual([2, 3, 1, 2, 3, ...range(4), ...range(4)]);
});

test('a standby is not asked for lastOffset until it becomes the reader', async ({ start, peer }) => {
  let [saved, asked]: [number | undefined, number] = [undefined, 0];
  const inbox = new Inbox((_, { offset }) => void (saved = offset));
  const options = named({ lastOffset: () => (asked++, saved) });
  const first = await (await start({ queues })).listen(options, inbox.handler);
  await (await start({ queues })).listen(options, inbox.handler);
  await peer.put('events', 0, 1);
  await inbox.received(2);
  expect(asked).toBe(1);
  await first.stop();
  await peer.put('events', 2);
  expect([await inbox.received(3), asked]).toEqual([range(3), 2]);
});

test('with no lastOffset yet, "next" still means the first start', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await peer.put('events', 'before');
  const listener = await rabbit.listen(named({ from: 'next', lastOffset: () => undefined }), inbox.handler);
  await listener.stop();
  await peer.put('events', 'meanwhile');
  await listener.start();
  expect(await inbox.received(1)).toEqual(['meanwhile']);
});

test('a lastOffset past the end makes the reader down, until it returns -1', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await peer.put('events', 0, 1);
  let last = 2;
  await rabbit.listen(named({ lastOffset: () => last }), inbox.handler);
  const reason = expect.stringMatching(/past the end.*returns -1/);
  await eventually(() => expect(rabbit.health().listeners[0]).toMatchObject({ status: 'down', reason }));
  expect(inbox.payloads).toEqual([]);

  last = -1;
  expect([await inbox.received(2), rabbit.health().status]).toEqual([[0, 1], 'up']);
});

test.for([
  ['throws', () => Promise.reject(new Error('no database')), 'no database'],
  ['gives text', () => '0', 'it returned "0"'],
  ['hangs', () => new Promise(() => {}), 'did not return within 200ms'],
] as const)('while lastOffset %s, the listener is down and asks again', async ([, wrong, reason], { start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await peer.put('events', 0, 1);
  let [isWrong, asked] = [true, 0];
  await rabbit.listen(
    { ...named({ lastOffset: () => (asked++, isWrong ? wrong() : 0) }), timeout: 200 },
    inbox.handler,
  );
  await eventually(() => expect(asked).toBeGreaterThan(2));
  expect(rabbit.health().listeners[0]).toMatchObject({ status: 'down', reason: expect.stringContaining(reason) });
  isWrong = false;
  expect(await inbox.received(1)).toEqual([1]);
  expect(rabbit.health().status).toBe('up');
});

test('a process whose lastOffset fails lets a standby read', async ({ start, peer }) => {
  const inbox = new Inbox();
  await (await start({ queues })).listen(named({ lastOffset: () => Promise.reject(new Error('no')) }), () => {});
  await (await start({ queues })).listen(named({ lastOffset: () => undefined }), inbox.handler);
  await peer.put('events', 'a');
  expect(await inbox.received(1)).toEqual(['a']);
});

test.for([
  ['waits for a retry', { retry: { delay: '1h' } }, () => Promise.reject(new Error('later'))],
  ['was left open', { acknowledgeMode: 'manual' }, () => {}],
] as const)('a paused reader leaves a message that %s to its standby', async ([, options, behave], { start, peer }) => {
  const [first, second] = [new Inbox(behave), new Inbox()];
  const reader = await (await start({ queues })).listen({ ...named(), ...options }, first.handler);
  await (await start({ queues })).listen(named(), second.handler);
  await peer.put('events', 'a');
  await first.received(1);
  await reader.pause();
  expect(await second.received(1)).toEqual(['a']);
});

test('a pause during the first start skips nothing that is sent after that start', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  const listener = await rabbit.listen({ ...named({ from: 'next' }), autoStartup: false }, inbox.handler);
  await Promise.all([listener.start(), listener.pause()]);
  await peer.put('events', 0, 1);
  await listener.resume();
  expect(await inbox.received(2)).toEqual([0, 1]);
});

test('with lastOffset, batches stay full after a slow one', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new HeldInbox()];
  await peer.put('events', ...range(20));
  await rabbit.listen(
    { ...named({ lastOffset: () => undefined }), batch: { size: 5, timeout: 500 } },
    inbox.handler as never,
  );
  await inbox.received(1);
  const due = Date.now() + 500;
  await eventually(() => expect(Date.now()).toBeGreaterThan(due));
  inbox.releaseAll();
  await saves(peer, 19);
  expect(inbox.payloads).toEqual(range(4).map((batch) => range(5).map((n) => 5 * batch + n)));
});
