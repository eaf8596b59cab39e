import { defineMessage, gzip } from 'leveret';
import { directoryStore } from 'leveret/body-stores';
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { z } from 'zod';
import { eventually, gate, Inbox, range, rejection, test } from '../support/index.js';
import { down, encryption, mapStore, queues, reasonIn, take } from './support.js';

const text = 'x'.repeat(500);
const retry = { attempts: 2, delay: 10 };

async function withStore(start, options = {}) {
  const store = mapStore();
  const rabbit = await start({ queues, ...options, largeBodies: { store, above: 100, ...options.largeBodies } });
  return {
    store,
    rabbit,
    inbox: new Inbox(),
    send: (payload: unknown = text, own = {}) => rabbit.template.convertAndSend('', 'q', payload, own),
  };
}

test('a body above the limit goes to the store, and its message carries the documented reference', async ({
  start,
  peer,
}) => {
  const { store, send } = await withStore(start);
  await send('x'.repeat(98));
  await send();

  const [[name, body]] = store.bodies;

  expect((await take(peer)).content).toHaveLength(100);
  expect(await take(peer)).toMatchObject({
    content: Buffer.from(`leveret-stored ${name} 502 ${createHash('sha256').update(body).digest('hex')}`),
    properties: { contentEncoding: 'leveret-stored, UTF-8', contentType: 'application/json' },
  });
});

test('a contract of over 16 MiB goes through a directory, encrypted, and so does its reply', async ({ start }) => {
  const folder = mkdtempSync(join(tmpdir(), 'leveret-bodies-'));
  const type = z.object({ scan: z.string() });
  const Scan = defineMessage({ exchange: '', key: 'q', type, reply: type, encrypted: true });
  const rabbit = await start({ queues, encryption, largeBodies: { store: directoryStore(folder) } });
  await rabbit.listen({ queue: 'q', message: Scan }, (payload) => payload);
  const scan = randomBytes(9 * 2 ** 20).toString('hex');

  expect((await rabbit.template.request(Scan, { scan })).scan === scan).toBe(true);

  expect(readdirSync(folder)).toHaveLength(2);
  rmSync(folder, { recursive: true });
});

test('a directory that is missing is down, and a file that is missing is lost', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'leveret-bodies-'));
  const [store, { signal }] = [directoryStore(folder), new AbortController()];
  expect(await store.get(randomUUID(), signal)).toBeUndefined();
  expect((await rejection(store.get('../x', signal))).message).toContain('Expected the name of a stored body');
  rmSync(folder, { recursive: true });
  expect(await rejection(store.get(randomUUID(), signal))).toMatchObject({ code: 'ENOENT' });
});

test.for([
  ['a stream', { queue: { name: 'q2', type: 'stream' }, stream: { from: 'first' } }, {}],
  ['partitions', { queue: { name: 'q2' }, orderBy: (payload) => payload.length, partitions: 2 }, {}],
  ['a delay', { queue: { name: 'q2' } }, { delay: 20 }],
  ['compression', { queue: { name: 'q2' } }, { postProcessor: gzip() }],
] as const)('a stored and encrypted body works with %s', async ([, options, own], { start }) => {
  const { rabbit, inbox, store } = await withStore(start, { encryption, largeBodies: { above: 10 } });
  await rabbit.listen(options, inbox.handler);
  await rabbit.template.convertAndSend('', 'q2', text, { encrypted: true, ...own });
  expect([await inbox.received(1), store.bodies.size]).toEqual([[text], 1]);
});

test('a small message does not overtake a large one', async ({ start }) => {
  const [{ rabbit, store, inbox, send }, stored] = [await withStore(start), gate()];
  await rabbit.listen({ queue: 'q' }, inbox.handler);
  store.before = () => stored.opened;
  const compressed = randomBytes(300_000).toString('hex');

  const sends = [send(), send('small'), send(compressed, { postProcessor: gzip() }), send('last')];
  stored.open();
  await Promise.all(sends);

  expect((await inbox.received(4)).map(({ length }) => length)).toEqual([500, 5, 600_000, 4]);
});

test.for([
  ['is down', down, 'the store is down'],
  ['hangs', () => new Promise(() => {}), 'did not finish within 100ms'],
] as const)(
  'a send is not sent while the store %s, and the next one is',
  async ([, before, reason], { start, peer }) => {
    const { store, send } = await withStore(start, { largeBodies: { timeout: 100 } });
    store.before = before;

    const [error] = await Promise.all([rejection(send()), send('small')]);

    expect(error).toMatchObject({ outcome: 'not-sent', message: expect.stringContaining(reason) });
    expect(await peer.payloads('q')).toEqual(['small']);
  },
);

test.for([
  ['is down', (store) => (store.before = down), 'the store is down', 1],
  ['is slow', (store) => (store.before = () => new Promise(() => {})), 'did not finish within 100ms', 1],
  ['has lost the body', (store) => store.bodies.clear(), 'is not in the store', 0],
  [
    'has another body',
    (store) => store.bodies.forEach((body) => body.fill('y', 9, 10)),
    'has changed since it was sent',
    0,
  ],
  [
    'has a part',
    (store) => store.bodies.forEach((body, name) => store.bodies.set(name, body.subarray(2))),
    'has 500 of the 502 bytes',
    0,
  ],
  [
    'gives bytes without end',
    (store) =>
      (store.get = async () => ({
        *[Symbol.iterator]() {
          for (;;) yield Buffer.alloc(100);
        },
      })),
    'has over the 502 bytes',
    0,
  ],
] as const)('a message is parked if the store %s', async ([, harm, reason, retries], { start, peer }) => {
  const { rabbit, store, send } = await withStore(start, { largeBodies: { timeout: 100 } });
  await send();
  harm(store);

  await rabbit.listen({ queue: 'q', retry }, () => expect.unreachable());

  expect((await take(peer, 'q.dlq')).properties.headers).toMatchObject({
    'x-exception-message': expect.stringContaining(reason),
    'retry-count': retries,
  });
});

test.for([
  ['../x', 5, 'holds no reference'],
  ['file:///x', 5, 'holds no reference'],
  [`${randomUUID()}/..`, 5, 'holds no reference'],
  [randomUUID(), 2 ** 40, 'raise limits.maxStoredBytes'],
] as const)('reference %# never reaches the store', async ([name, size, reason], { start, peer }) => {
  const { rabbit, store } = await withStore(start);
  await rabbit.listen({ queue: 'q' }, () => expect.unreachable());

  peer.channel.sendToQueue('q', Buffer.from(`leveret-stored ${name} ${size} ${'0'.repeat(64)}`), {
    contentEncoding: 'leveret-stored',
  });

  expect([await reasonIn(peer), store.gets]).toEqual([expect.stringContaining(reason), []]);
});

test('a sender refuses a body above the limit, and a consumer with no store says what it lacks', async ({
  start,
  peer,
}) => {
  const { send, store } = await withStore(start, { limits: { maxStoredBytes: 600 } });
  expect((await rejection(send(text + text))).message).toContain('raise limits.maxStoredBytes');
  expect(store.bodies.size).toBe(0);

  await send();
  await (await start()).listen({ queue: 'q', retry }, () => expect.unreachable());
  expect(await reasonIn(peer)).toContain("its sender's largeBodies.store");
});

test.for([{}, { partitions: 2 }])(
  'an ordered listener holds its messages and is down while the store is, with %o',
  async (options, { start }) => {
    const { rabbit, store, inbox, send } = await withStore(start);
    for (const payload of [text, 'small', `${text}!`]) await send(payload);
    store.before = down;
    await rabbit.listen({ queue: 'q', orderBy: () => 'one', retry: false, ...options }, inbox.handler);
    const isDown = () => eventually(() => expect(rabbit.health().reason).toContain('the store is down'));

    await isDown();
    // It goes down again between the reading of the key and the handler.
    const [name] = store.bodies.keys();
    const gets = store.gets.length;
    store.before = () => store.gets.slice(gets).filter((each) => each === name).length > 1 && down();
    await eventually(() => expect(store.gets.slice(gets).filter((each) => each === name).length).toBeGreaterThan(3));
    await isDown();
    expect(inbox.payloads).toEqual([]);
    store.before = () => {};

    expect(await inbox.received(3)).toEqual([text, 'small', `${text}!`]);
    expect(rabbit.health().status).toBe('up');
  },
);

test('an ordered listener reads one body at a time for the keys, and keeps none of them', async ({ start }) => {
  const [{ rabbit, store, send }, mayEnd] = [await withStore(start), gate()];
  for (const n of range(10)) await send(text + n);
  let [fetching, most, handled] = [0, 0, 0];
  store.before = async () => {
    most = Math.max(most, ++fetching);
    await new Promise(setImmediate);
    fetching--;
  };

  await rabbit.listen({ queue: 'q', orderBy: () => 'one' }, () => mayEnd.opened.then(() => handled++));
  await eventually(() => expect(store.gets).toHaveLength(11));
  mayEnd.open();

  await eventually(() => expect(handled).toBe(10));
  expect([store.gets.length, most <= 2]).toEqual([20, true]);
});

test('a stop gives back the messages that wait for the store', async ({ start, peer }) => {
  const { rabbit, store, send } = await withStore(start);
  await send();
  store.before = down;
  const listener = await rabbit.listen({ queue: 'q', orderBy: () => 'one' }, () => expect.unreachable());
  await eventually(() => expect(rabbit.health().status).toBe('down'));

  await listener.stop();

  expect((await take(peer)).properties.contentEncoding).toContain('leveret-stored');
});
