import { defineMessage, RabbitApplication } from 'leveret';
import { MemoryBroker } from 'leveret/testing';
import { expect } from 'vitest';
import { Inbox, json, test } from '../support/index.js';

const exchange = { name: 'orders', type: 'topic' } as const;
const queue = { name: 'q' };
const Placed = defineMessage({ exchange, key: 'order.placed', type: Number });

test.for([
  ['a topic exchange', Placed, {}],
  ['a direct exchange', defineMessage({ exchange: { name: 'orders' }, key: 'order.placed', type: Number }), {}],
  ['batches', Placed, { batch: { size: 2 } }],
  ['orderBy', Placed, { orderBy: () => 'key' }],
  ['partitions', Placed, { orderBy: () => 'key', partitions: 2 }],
] as const)('what a forgotten binding brings is parked, with %s', async ([, message, options], { start, peer }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  await rabbit.listen({ queue, message, ...options }, inbox.handler);
  await peer.channel.bindQueue('q', 'orders', 'order.cancelled');

  await peer.publish('orders', 'order.cancelled', 1);
  await rabbit.template.publish(message, 2);

  const parked = await peer.take('q.dlq');
  expect(json(parked)).toBe(1);
  expect(parked.properties.headers!['x-exception-message']).toMatch(/"order.cancelled" fits neither the contract/);
  expect((await inbox.received(1)).flat()).toEqual([2]);
});

test('what the application has asked for is handled, whatever its key', async ({ start, peer }) => {
  const bindings = [
    { exchange: 'orders', key: ['order.placed', 'order.*.placed'] },
    { exchange: 'orders', key: 'order.created', retired: true },
  ];
  const [rabbit, inbox] = [await start(), new Inbox()];
  await rabbit.listen({ queue: { ...queue, bindings }, message: Placed }, inbox.handler);
  await rabbit.admin.bind({ queue: 'q', exchange: 'orders', key: 'order.imported' });
  // As a process of the previous version would.
  await peer.channel.bindQueue('q', 'orders', 'order.created');

  await peer.publish('orders', 'order.eu.placed', 1);
  await peer.publish('orders', 'order.created', 2);
  await peer.publish('orders', 'order.imported', 3);
  await peer.publish('orders', 'other', 4, { CC: ['order.placed'] });
  await peer.put('q', 5);

  expect(await inbox.received(5)).toEqual([1, 2, 3, 4, 5]);
});

test('so is what comes by way of another exchange', async ({ start, peer }) => {
  const exchanges = [{ name: 'all', type: 'fanout', bindings: [{ exchange: 'orders', key: '#' }] }];
  const [rabbit, inbox] = [await start({ exchanges: [exchange, ...exchanges] }), new Inbox()];
  await rabbit.listen({ queue: { ...queue, bindings: [{ exchange: 'all' }] }, message: Placed }, inbox.handler);

  await peer.publish('orders', 'order.imported', 1);

  expect(await inbox.received(1)).toEqual([1]);
});

test('an exchange of unknown type may ignore keys', async ({ start, peer }) => {
  await peer.channel.assertExchange('orders', 'fanout');
  const [rabbit, inbox] = [await start(), new Inbox()];
  await rabbit.listen(
    { queue, message: defineMessage({ exchange: 'orders', key: 'placed', type: Number }) },
    inbox.handler,
  );

  await peer.publish('orders', '', 1);

  expect(await inbox.received(1)).toEqual([1]);
});

test('a queue with no name gets what it has asked for after a reconnect', async () => {
  await using broker = new MemoryBroker();
  const [rabbit, inbox] = [new RabbitApplication({ url: broker.url, log() {} }), new Inbox()];
  await rabbit.listen(
    { queue: { bindings: [{ exchange: 'orders', key: 'order.#' }] }, message: Placed },
    inbox.handler,
  );
  await rabbit.start();
  broker.disconnect();
  await broker.idle();

  await rabbit.template.convertAndSend('orders', 'order.imported', 1);

  expect(await inbox.received(1)).toEqual([1]);
});

test('a delayed message that the broker routes by a forgotten binding is parked too', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  await rabbit.listen({ queue, message: Placed }, inbox.handler);
  await peer.channel.bindQueue('q', 'orders', 'order.cancelled');

  await rabbit.template.convertAndSend('orders', 'order.cancelled', 1, { delay: 1, mandatory: false });

  expect(json(await peer.take('q.dlq'))).toBe(1);
  expect(inbox.payloads).toEqual([]);
});
