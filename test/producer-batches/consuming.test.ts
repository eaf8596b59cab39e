import { gzipSync } from 'node:zlib';
import { NonRetryableError, RabbitApplication } from 'leveret';
import { MemoryBroker } from 'leveret/testing';
import { expect } from 'vitest';
import { z } from 'zod';
import { events, eventually, HeldInbox, Inbox, range, test } from '../support/index.js';
import { batchOf, contentOf, IS_BATCH, putBatch } from './format.js';

const queue = { name: 'q' };
const stream = { queue: { name: 'q', type: 'stream' }, stream: { reader: 'totals', from: 'first' } } as const;
const idsOf = ({ deliveries }: Inbox) => deliveries.map(({ message }) => message.properties.messageId);

test.for([
  ['a classic queue', { queue }],
  ['a quorum queue', { queue: { ...queue, type: 'quorum' } }],
  ['no acks', { queue, acknowledgeMode: 'none' }],
  ['a stream', stream],
  ['orderBy', { queue, orderBy: () => 'key', concurrency: 4 }],
  ['partitions', { queue, orderBy: () => 'key', partitions: 2 }],
] as const)('members come in order, with ids of their own, from %s', async ([, options], { start, peer }) => {
  const inbox = new Inbox();
  await (await start()).listen(options, inbox.handler);

  await putBatch(peer, 'q', [0, 1, 2], { messageId: 'first', headers: { tenant: 'acme' } });
  await peer.put('q', 3);
  await putBatch(peer, 'q', [4, 5]);

  expect(await inbox.received(6)).toEqual(range(6));
  expect(idsOf(inbox)).toEqual(['first.0', 'first.1', 'first.2', undefined, undefined, undefined]);
  expect(inbox.deliveries[2]!.headers).toMatchObject({ tenant: 'acme' });
  expect(inbox.deliveries[2]!.headers).not.toHaveProperty('springBatchFormat');
});

test('a batch that Spring has compressed is split, before a converter of your own', async ({ start, peer }) => {
  const converter = {
    toMessage: () => expect.unreachable(),
    fromMessage: ({ body, properties }) => `${body} in ${properties.contentEncoding}`,
  };
  const inbox = new Inbox();
  await (await start()).listen({ queue, converter }, inbox.handler);

  const headers = { springAutoDecompress: true };
  await putBatch(peer, 'q', gzipSync(batchOf([1, 2])), { contentEncoding: 'gzip, UTF-8', headers });

  expect(await inbox.received(2)).toEqual(['1 in UTF-8', '2 in UTF-8']);
  expect(inbox.deliveries[0]!.headers).toEqual({});
});

test.for(['park', 'reject'] as const)(
  'each member is validated, retried and parked by itself, with the recoverer %s',
  async (recoverer, { start, peer, vhost }) => {
    const inbox = new Inbox((n, { attempt }) => {
      if (n === 3 || (n === 2 && attempt === 1)) throw new Error('No');
    });
    const options = { queue, type: z.number(), retry: { attempts: 2, delay: 10 }, recoverer };
    const dead = { name: 'q', deadLetter: { exchange: '', key: 'dead' } };
    const rabbit = await start({ queues: [{ name: 'dead' }] });
    await rabbit.listen({ ...options, ...(recoverer === 'reject' && { queue: dead }) }, inbox.handler);

    await putBatch(peer, 'q', [1, 'bad', 2, 3, 4], { messageId: 'id' });

    const parking = recoverer === 'park' ? 'q.dlq' : 'dead';
    const parked = [await peer.take(parking), await peer.take(parking)];
    expect(parked.map((each) => [contentOf(each), each.properties.messageId])).toEqual([
      ['bad', 'id.1'],
      [3, 'id.3'],
    ]);
    expect(inbox.payloads).toEqual([1, 2, 3, 4, 2, 3]);
    await vhost.empties('q');
  },
);

test("a listener's own batch fills with members, whatever their batches", async ({ start, peer }) => {
  const inbox = new Inbox();
  await (await start()).listen({ queue, batch: { size: 3, timeout: '10m' } }, inbox.handler);

  await putBatch(peer, 'q', [0, 1, 2, 3]);
  await putBatch(peer, 'q', [4, 5]);

  expect(await inbox.received(2)).toEqual([
    [0, 1, 2],
    [3, 4, 5],
  ]);
});

test('the broker keeps a batch until its last member is settled', async ({ start, peer }) => {
  const inbox = new Inbox((n, delivery) => n !== 1 && delivery.ack());
  const rabbit = await start();
  await rabbit.listen({ queue, acknowledgeMode: 'manual', retry: { mode: 'local' } }, inbox.handler);
  await putBatch(peer, 'q', [0, 1, 2]);
  await putBatch(peer, 'q', [3, 4]);
  await inbox.received(5);

  await rabbit.stop({ timeout: 0 });

  expect(contentOf(await peer.take('q'))).toEqual([0, 1, 2]);
  expect(await peer.drain('q')).toEqual([]);
});

test.for([
  ['a queue', { queue }],
  ['an ordered queue', { queue, orderBy: () => 'key' }],
  ['a stream', stream],
] as const)('a stop finishes the batch that has begun, and no other, on %s', async ([, options], { start, peer }) => {
  const [first, second] = [new HeldInbox(), new Inbox()];
  const rabbit = await start();
  await rabbit.listen(options, first.handler);
  await putBatch(peer, 'q', [0, 1, 2]);
  await putBatch(peer, 'q', [3, 4]);
  await first.received(1);

  const stopped = rabbit.stop();
  await eventually(() => expect(rabbit.health().listeners[0]!.status).not.toBe('up'));
  first.releaseAll();
  await stopped;
  await (await start()).listen(options, second.handler);

  expect(first.payloads).toEqual([0, 1, 2]);
  expect(await second.received(2)).toEqual([3, 4]);
});

test.for(['classic', 'quorum'] as const)(
  'a pause gives back the members that are left as one batch, with their ids, on a short %s queue',
  async (type, { start, peer }) => {
    const inbox = new HeldInbox();
    const container = await (await start()).listen({ queue: { ...queue, type, maxLength: 3 } }, inbox.handler);
    await putBatch(peer, 'q', range(20), { messageId: 'id' });
    await inbox.received(1);

    const paused = container.pause();
    inbox.releaseAll();
    await paused;
    await eventually(async () => expect(await peer.channel.checkQueue('q')).toMatchObject({ messageCount: 1 }));
    await container.resume();

    expect(await inbox.received(20)).toEqual(range(20));
    expect(idsOf(inbox)).toEqual(range(20).map((index) => `id.${index}`));
    expect(inbox.deliveries[1]!.headers).toEqual({});
  },
);

test('a member that is requeued holds up no other', async ({ start, peer }) => {
  const done: unknown[] = [];
  await (
    await start()
  ).listen({ queue }, (n, delivery) =>
    n === 0 && !done.includes(2) ? delivery.nack({ requeue: true }) : void done.push(n),
  );

  await putBatch(peer, 'q', [0, 1, 2]);

  await eventually(() => expect(done).toEqual([1, 2, 0]));
});

test('after lost connections, the members on a quorum queue still run side by side', async ({ start, peer, proxy }) => {
  const inbox = new HeldInbox();
  const rabbit = await start({ url: proxy.url });
  await rabbit.listen({ queue: { ...queue, type: 'quorum' }, concurrency: 9, timeout: '10m' }, inbox.handler);
  await putBatch(peer, 'q', range(3));

  for (const round of [1, 2]) {
    await inbox.received(3 * round);
    proxy.link('consuming').cutClient();
  }

  await inbox.received(9);
  expect(inbox.deliveries.slice(6).map(({ held }) => held.history.isolation)).toEqual([0, 0, 0]);
  inbox.releaseAll();
});

test("a stream's position does not pass a batch with an unfinished member", async ({ start, peer }) => {
  const [first, second] = [new HeldInbox(), new Inbox()];
  const rabbit = await start();
  await rabbit.listen(stream, first.handler);
  await putBatch(peer, 'q', [0, 1, 2]);
  await first.received(1);
  first.release(0);
  await first.received(2);

  await rabbit.stop({ timeout: 0 });
  await (await start()).listen(stream, second.handler);

  expect(await second.received(3)).toEqual([0, 1, 2]);
});

test('a reader with lastOffset parks a batch, since one offset cannot stand for each member', async ({
  start,
  peer,
}) => {
  const inbox = new Inbox();
  await (await start()).listen({ ...stream, stream: { ...stream.stream, lastOffset: () => -1 } }, inbox.handler);

  await putBatch(peer, 'q', [0, 1]);
  await peer.put('q', 2);

  const parked = await peer.take('q.totals.dlq');
  expect([contentOf(parked), parked.properties.headers!['x-exception-message']]).toEqual([
    [0, 1],
    expect.stringContaining('stream.lastOffset cannot tell them apart'),
  ]);
  expect(await inbox.received(1)).toEqual([2]);
});

test('a batch with more work than fits into the consumer timeout is handled once', async () => {
  await using broker = new MemoryBroker({ version: '4.2' });
  const rabbit = new RabbitApplication({ url: broker.url, log() {}, queues: [queue] });
  const inbox = new Inbox();
  await rabbit.listen({ queue, rateLimit: { max: 1, per: '30s' } }, inbox.handler);
  await rabbit.start();

  await Promise.all(range(100).map((n) => rabbit.template.convertAndSend('', 'q', n, { batch: true })));
  await broker.advance('2h');

  expect(inbox.payloads).toEqual(range(100));
});

test.for(['4.2', '4.3'] as const)('so is one whose order is kept, on %s', async (version) => {
  await using broker = new MemoryBroker({ version });
  const ordered = { name: 'q', type: 'quorum' } as const;
  const rabbit = new RabbitApplication({ url: broker.url, log() {} });
  const inbox = new Inbox();
  await rabbit.listen({ queue: ordered, orderBy: () => 'key', rateLimit: { max: 1, per: '50s' } }, inbox.handler);
  await rabbit.start();

  await Promise.all(range(100).map((n) => rabbit.template.convertAndSend('', 'q', n, { batch: true })));
  await broker.advance('3h');

  expect(inbox.payloads).toEqual(range(100));
  expect([...broker.messages('q'), ...broker.messages('q.dlq')]).toEqual([]);
});

const whole = batchOf([1, 22]);

test.for([
  ['a truncated member', whole.subarray(0, -1), {}, 'ends in the middle of the member at index 1'],
  ['a truncated length', whole.subarray(0, 7), {}, 'ends in the middle of the member at index 1'],
  ['a huge length', Buffer.from([255, 255, 255, 255, 1]), {}, 'ends in the middle of the member at index 0'],
  ['no member', Buffer.alloc(0), {}, 'its body is empty'],
  ['millions of empty members', Buffer.alloc(12_000_000), {}, 'more than 10000 members'],
  ['another format', whole, { headers: { springBatchFormat: 'other' } }, 'springBatchFormat is "other"'],
  ['marks that do not fit', whole, { headers: { 'x-leveret-members': Buffer.from([7]) } }, 'does not fit its members'],
  ['too long an id', whole, { messageId: 'x'.repeat(255) }, 'no room for the index'],
  ['broken gzip', whole, { contentEncoding: 'gzip' }, 'not valid gzip data'],
  ['a bomb', gzipSync(Buffer.alloc(17 << 20)), { contentEncoding: 'gzip' }, 'over 16777216 bytes.*maxBodyBytes'],
] as const)('a batch with %s is parked whole, and no member runs', async ([, body, options, why], { start, peer }) => {
  const inbox = new Inbox();
  // The type Buffer takes any bytes, so only the split can refuse it.
  await (await start()).listen({ queue, type: Buffer }, inbox.handler);

  await putBatch(peer, 'q', body, options);
  await peer.put('q', 3);

  const { content, properties } = await peer.take('q.dlq');
  expect(content.equals(body)).toBe(true);
  expect(properties.headers).toMatchObject({ 'x-exception-message': expect.stringMatching(why), 'retry-count': 0 });
  expect(properties.headers).toHaveProperty('springBatchFormat');
  expect((await inbox.received(1)).map(String)).toEqual(['3']);
});

test('a parked member keeps the exact headers of its batch', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  await rabbit.listen({ queue }, () => Promise.reject(new NonRetryableError('No')));
  await rabbit.listen({ queue: 'q.dlq' }, inbox.handler);

  await putBatch(peer, 'q', [1], { headers: { count: { '!': 'long', value: 2n ** 62n + 1n } } });

  expect((await inbox.delivery()).headers.count).toBe(2n ** 62n + 1n);
});

test('receive() gives a batch as it is', async ({ start, peer }) => {
  const rabbit = await start({ queues: [queue] });
  const [{ template }, parked] = [rabbit, events(rabbit, 'parked')];
  await putBatch(peer, 'q', [1, 2]);
  await putBatch(peer, 'q', [3, 4]);

  expect((await template.receive('q'))!.message).toMatchObject({
    body: batchOf([1, 2]),
    properties: { headers: IS_BATCH },
  });
  await expect(template.receiveAndConvert('q')).rejects.toThrow('only a listener splits');
  await eventually(() => expect(parked).toHaveLength(1));
  expect(contentOf(await peer.take('q.dlq'))).toEqual([3, 4]);
});
