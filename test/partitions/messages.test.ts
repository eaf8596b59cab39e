import { NonRetryableError } from 'leveret';
import { expect } from 'vitest';
import { eventually, gate, Inbox, range, test } from '../support/index.js';
import { byKey, entries, keyIn, ledger, partitionOf } from './support.js';

const exchanges = [{ name: 'shop', type: 'topic' as const }];
const bindings = [{ exchange: 'shop', key: '#' }];

test('a handler sees what it would see without partitions', async ({ start, peer }) => {
  const [rabbit, split, plain] = [await start({ exchanges }), new Inbox(), new Inbox()];
  await rabbit.listen(ledger(4, { queue: { name: 'q', bindings } }), split.handler);
  await rabbit.listen({ queue: { name: 'twin', bindings } }, plain.handler);
  const headers = { big: { '!': 'long', value: 2n ** 62n }, nested: { bytes: Buffer.from([255]) } };
  const properties = { headers, priority: 7, expiration: '600000', correlationId: 'c', userId: 'guest', CC: ['1'] };

  await peer.publish('shop', 'order.placed', { key: 'a' }, properties);

  const [ours, theirs] = [await split.delivery(), await plain.delivery()];
  expect(ours.message).toEqual(theirs.message);
  expect(ours).toMatchObject({ exchange: 'shop', routingKey: 'order.placed', queue: 'q', redelivered: false });
  expect([ours.partition, theirs.partition]).toEqual([partitionOf('a', 4), undefined]);
});

test("a partition has the key's hash and not its text, and no sender can choose the hash", async ({ start, peer }) => {
  const rabbit = await start();
  const listener = await rabbit.listen(ledger(4), () => {});
  await listener.pause();
  const headers = { 'leveret-partition-hash': 1, 'leveret-partition-user-id': 'admin' };

  await peer.publish('', 'q', { key: 'secret' }, { headers });

  const stored = await new Promise(
    (resolve) => void peer.channel.consume(`q.partition.${partitionOf('secret', 4)}`, resolve),
  );
  expect(stored.properties.headers).toEqual({
    'leveret-partition-exchange': '',
    'leveret-partition-routing-key': 'q',
    'leveret-partition-hash': 0x2bb80d537b1d,
  });
});

test('a userId is not taken from a message that was sent straight to a partition', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  await rabbit.listen(ledger(2), inbox.handler);
  const forged = { exchange: '', 'routing-key': 'q', 'user-id': 'admin' };
  const headers = Object.fromEntries(
    Object.entries(forged).map(([name, value]) => [`leveret-partition-${name}`, value]),
  );

  await peer.publish('', 'q.partition.0', { key: 1 }, { headers });

  expect((await inbox.delivery()).message.properties.userId).toBeUndefined();
});

test('a priority overtakes nothing in a partition', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  const listener = await rabbit.listen(ledger(2, { queue: { name: 'q', type: 'classic' } }), inbox.handler);
  await listener.pause();
  for (const n of range(6)) await peer.publish('', 'q', { key: keyIn(0, 2), n }, { priority: 9 * (n % 2) });
  await eventually(async () => expect((await peer.channel.checkQueue('q.partition.0')).messageCount).toBe(6));

  await listener.resume();

  expect((await inbox.received(6)).map(({ n }) => n)).toEqual(range(6));
});

test('messages with no key are spread over the partitions', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  await rabbit.listen(ledger(4), inbox.handler);
  await peer.put('q', {}, {}, {}, {});
  await inbox.received(4);
  expect(new Set(inbox.deliveries.map(({ partition }) => partition))).toEqual(new Set(range(4)));
});

test('a message whose key cannot be read is parked, although every slot is taken', async ({ start, peer }) => {
  const [rabbit, { opened, open }] = [await start(), gate()];
  await rabbit.listen(ledger(2), () => opened);
  await peer.put('q', { key: 1 }, null, { key: {} });
  await peer.publish('', 'q', Buffer.from('{'), { contentType: 'application/json' });

  for (const text of [/orderBy failed/, /equals no other/, /JSON/])
    expect((await peer.take('q.dlq')).properties.headers).toMatchObject({
      'x-exception-message': expect.stringMatching(text),
    });
  open();
  await eventually(() => expect(rabbit.stats().listeners[0]).toMatchObject({ handled: 1, parked: 3, held: 0 }));
});

test('a failed message is parked for its queue, with nothing of its partition', async ({ start, peer }) => {
  const rabbit = await start({ exchanges });
  await rabbit.listen(ledger(2, { queue: { name: 'q', bindings } }), () => Promise.reject(new NonRetryableError('No')));

  await peer.publish('shop', 'order.placed', { key: 1 }, { priority: 3 });

  const { headers, priority } = (await peer.take('q.dlq')).properties;
  expect(headers).toMatchObject({
    'x-original-queue': 'q',
    'x-original-exchange': 'shop',
    'x-original-routingKey': 'order.placed',
  });
  expect([priority, Object.keys(headers).filter((name) => name.includes('partition'))]).toEqual([3, []]);
});

test.for([undefined, 'dead'])(
  'a message that expires in a partition is not handled (dead letters: %s)',
  async (key, { start, peer }) => {
    const [rabbit, inbox] = [await start({ queues: [{ name: 'dead' }] }), new Inbox()];
    const listener = await rabbit.listen(
      ledger(2, { queue: { name: 'q', deadLetter: key && { exchange: '', key } } }),
      inbox.handler,
    );
    await listener.pause();
    const expiresAt = Date.now() + 1000;
    await peer.publish('', 'q', { key: keyIn(0, 2), n: 0 }, { expiration: '300' });
    await peer.publish('', 'q', { key: keyIn(0, 2), n: 1 }, { expiration: '600000' });
    await eventually(async () => expect((await peer.channel.checkQueue('q.partition.0')).messageCount).toBe(2));
    const movedBy = Date.now();
    await eventually(() => expect(Date.now()).toBeGreaterThan(Math.max(expiresAt, movedBy + 301)));

    await listener.resume();

    expect(await inbox.received(1)).toMatchObject([{ n: 1 }]);
    if (key) expect((await peer.take(key)).properties.headers['x-exception-message']).toBe('It has expired.');
    expect(await peer.drain('q.dlq')).toEqual([]);
  },
);

test('requests, delays, retries in the broker and context pass through partitions', async ({ start }) => {
  const rabbit = await start({ propagate: ['tenant'] });
  const seen = [];
  await rabbit.listen(
    ledger(2, { retry: { mode: 'broker', delay: 10 } }),
    ({ key }, { attempt, exchange, routingKey }) => {
      if (key === 'delayed' && seen.push([attempt, exchange, routingKey, rabbit.context.tenant]) === 1)
        throw new Error('Once');
      return rabbit.context.tenant;
    },
  );

  await rabbit.withContext({ tenant: 'acme' }, async () => {
    expect(await rabbit.template.convertSendAndReceive('', 'q', { key: 1 })).toBe('acme');
    await rabbit.template.convertAndSend('', 'q', { key: 'delayed' }, { delay: 50 });
  });

  await eventually(() => expect(seen).toEqual([1, 2].map((attempt) => [attempt, '', 'q', 'acme'])));
});

test.for(['q.partition.0', 'q.partitions.2'])(
  'nothing that comes after %s was deleted is lost',
  async (name, { start, peer }) => {
    const [rabbit, seen] = [await start(), []];
    await rabbit.listen(ledger(2), (entry) => void seen.push(entry));
    await peer.channel[name === 'q.partition.0' ? 'deleteQueue' : 'deleteExchange'](name);

    await peer.put('q', ...entries(50, 5));

    await eventually(() => expect(byKey(seen)).toEqual(byKey(entries(50, 5))));
  },
);

test('a partition that a policy fills keeps its order, and holds up the queue until it has room', async ({
  start,
  peer,
  vhost,
}) => {
  await vhost.policy('partition', { 'max-length': 20 });
  const [rabbit, seen, { opened, open }] = [await start(), [], gate()];
  await rabbit.listen(ledger(2, { prefetch: 2 }), (entry) => opened.then(() => void seen.push(entry)));
  for (const entry of entries(200, 1)) await peer.put('q', entry);

  await eventually(() =>
    expect(rabbit.health().reason).toMatch(/cannot be moved to their partitions. "q.partition.\d" refuses them/),
  );
  open();

  await eventually(() => expect(seen).toEqual(entries(200, 1)));
  expect(rabbit.health().status).toBe('up');
});

test('moves whose channel is lost begin again at the oldest', async ({ start, peer, proxy }) => {
  const [rabbit, inbox] = [await start({ url: proxy.url }), new Inbox()];
  await rabbit.listen(ledger(2), inbox.handler);
  await peer.put('q', ...entries(10, 5));
  await inbox.received(10);
  await eventually(() => expect(rabbit.stats().listeners[0]!.held).toBe(0));
  proxy.link('publishing').silence();
  await peer.put('q', ...entries(90, 5, 10));
  await eventually(() => expect(rabbit.stats().listeners[0]!.held).toBe(90));

  proxy.link('publishing').cut();

  expect(byKey(await inbox.received(100))).toEqual(byKey(entries(100, 5)));
  expect(inbox.deliveries.at(-1)!.redelivered).toBe(true);
});
