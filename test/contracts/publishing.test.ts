import { Expose } from 'class-transformer';
import { IsInt, IsString } from 'class-validator';
import {
  ConfigError,
  defineMessage,
  Publishes,
  RabbitHandler,
  RabbitListener,
  RemoteError,
  ValidationError,
} from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import * as v from 'valibot';
import { expect } from 'vitest';
import { z } from 'zod';
import { eventually, Inbox, json, rejection, test } from '../support/index.js';

const exchange = { name: 'orders', type: 'topic' } as const;
const queue = { name: 'q' };
const order = z.object({ region: z.string(), quantity: z.number().default(1) });
const OrderPlaced = defineMessage({ exchange, key: 'order.{region}.placed', type: order, typeId: 'com.shop.Order' });
const GetQuote = defineMessage({ exchange, key: 'quote', type: String, reply: z.object({ cents: z.int() }) });

class Line {
  @IsString() @Expose({ name: 'item_id' }) itemId!: string;
  @IsInt() count!: number;
}

test('a listener binds its contract, and gets the output of its schema', async ({ start }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  await rabbit.listen({ queue, message: OrderPlaced }, inbox.handler);
  await rabbit.template.publish(OrderPlaced, { region: 'eu' });

  expect(await inbox.received(1)).toEqual([{ region: 'eu', quantity: 1 }]);
  expect(inbox.deliveries[0]!.routingKey).toBe('order.eu.placed');
});

test("a payload's toJSON applies although it is not enumerable", async () => {
  const harness = new RabbitHarness();
  const toJSON = () => ({ item_id: 'a', count: 1 });
  const payload = Object.defineProperty({ itemId: 'a', count: 1, secret: 2 }, 'toJSON', { value: toJSON });

  await harness.template.publish(defineMessage({ exchange, type: Line }), payload);

  expect(harness.sent[0]!.message.body.toString()).toBe('{"item_id":"a","count":1}');
});

test('on the wire it is what convertAndSend sends', async ({ start, peer }) => {
  const rabbit = await start({
    publishes: [OrderPlaced],
    queues: [{ ...queue, bindings: [{ exchange: 'orders', key: '#' }] }],
  });
  const options = { messageId: 'm', headers: { a: 1 } };
  await rabbit.template.publish(OrderPlaced, { region: 'eu' }, options);
  await rabbit.template.convertAndSend(
    'orders',
    'order.eu.placed',
    { region: 'eu' },
    { ...options, typeId: 'com.shop.Order' },
  );

  const [published, plain] = [await peer.take('q'), await peer.take('q')];
  expect(published.content).toEqual(plain.content);
  expect(published.properties).toEqual({ ...plain.properties, timestamp: published.properties.timestamp });
});

test('plain data for a class is written as an instance would be', async ({ start, peer }) => {
  const rabbit = await start({ queues: [queue] });
  await rabbit.template.publish(defineMessage({ exchange: '', key: 'q', type: Line }), { itemId: 'a', count: 2 });
  expect(json(await peer.take('q'))).toEqual({ item_id: 'a', count: 2 });
});

test.for([
  ['a Date', z.object({ placedAt: z.date() }), { placedAt: new Date() }, 'placedAt'],
  ['undefined in a list', z.object({ all: z.array(z.undefined()) }), { all: [undefined] }, 'all'],
  ['undefined for a value', v.object({ sku: v.string() }), { sku: undefined }, 'sku'],
  ['NaN', z.object({ size: z.union([z.number(), z.nan()]) }), { size: Number.NaN }, 'size'],
  ['NaN in a class', Line, { itemId: 'a', count: Number.NaN }, 'count'],
  ['what an async rule refuses', z.object({ sku: z.string().refine(async () => false) }), { sku: 'a' }, 'sku'],
  ['no payload', order, undefined, 'undefined'],
] as const)('%s is refused, and nothing is sent', async ([, type, payload, path], { start, peer }) => {
  const rabbit = await start({ queues: [queue] });
  const contract = defineMessage({ exchange: '', key: 'q', type: type as never });

  const error = await rejection(rabbit.template.publish(contract, payload as never));
  expect(error).toBeInstanceOf(ValidationError);
  expect(error.message).toContain(path);
  await rejection(rabbit.template.transaction((tx) => tx.publish(contract, payload as never)));
  await rabbit.template.convertAndSend('', 'q', 1);
  expect(await peer.payloads('q')).toEqual([1]);
});

test.for([['a.b'], [''], [undefined], [true], [1.5]])('%j cannot be a part of a key', async ([region], { create }) => {
  const contract = defineMessage({ exchange, key: '{region}', type: Object });
  const error = await rejection(create().template.publish(contract, { region } as never));
  expect(error).toBeInstanceOf(ValidationError);
  expect(error.message).toContain('region');
});

test.for([
  [{ key: 'order.*' }, 'Use a named part'],
  [{ key: 'order-{id}' }, 'whole word'],
  [{ key: '${env}.order' }, 'placeholder'],
  [{ exchange: { name: 'orders' }, key: '{id}' }, 'topic exchange'],
  [{ type: undefined }, 'type'],
] as const)('defineMessage refuses %j', ([wrong, text]) => {
  expect(() => defineMessage({ exchange, type: Object, ...wrong } as never)).toThrow(text);
});

test('a listener that a message through the default exchange would never reach is refused', async ({ start }) => {
  const rabbit = await start();
  const direct = defineMessage({ exchange: '', key: 'elsewhere', type: Object });
  await expect(rabbit.listen({ queue, message: direct }, () => {})).rejects.toThrow('to the queue "elsewhere"');
  await rabbit.listen({ queue: { name: 'elsewhere' }, message: direct }, () => {});
});

test('a transaction publishes on commit', async ({ start }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  await rabbit.listen({ queue, message: OrderPlaced }, inbox.handler);
  await rabbit.template.transaction((tx) => tx.publish(OrderPlaced, { region: 'us', quantity: 2 }));
  expect(await inbox.received(1)).toEqual([{ region: 'us', quantity: 2 }]);
});

test('a reply is checked by the handler and by the caller', async ({ start }) => {
  const rabbit = await start();
  await rabbit.listen({ queue, message: GetQuote, retry: false }, (sku) => ({ cents: sku === 'carrot' ? 40 : 0.5 }));
  expect(await rabbit.template.request(GetQuote, 'carrot')).toEqual({ cents: 40 });
  const broken = await rejection(rabbit.template.request(GetQuote, 'kale'));
  expect(broken).toBeInstanceOf(RemoteError);
  expect(broken.message).toContain("The handler's reply breaks its contract.");

  const stricter = defineMessage({ exchange, key: 'quote', type: String, reply: z.object({ euros: z.int() }) });
  expect(await rejection(rabbit.template.request(stricter, 'carrot'))).toBeInstanceOf(ValidationError);
  expect(await rejection(rabbit.template.request(OrderPlaced as never, {} as never))).toBeInstanceOf(ConfigError);
});

test('an invalid send inside a handler is retried, and not taken for an invalid delivery', async ({ start, peer }) => {
  const rabbit = await start({ publishes: [OrderPlaced] });
  const inbox = new Inbox(() => rabbit.template.publish(OrderPlaced, { region: 'eu', quantity: 'two' as never }));
  await rabbit.listen({ queue, retry: { attempts: 2, delay: 1 } }, inbox.handler);
  await peer.put('q', 1);
  await peer.take('q.dlq');
  expect(inbox.payloads).toHaveLength(2);
});

const Refund = defineMessage({ exchange, key: 'order.{region}.placed', type: Object, typeId: 'com.shop.Refund' });

@Publishes(GetQuote)
@RabbitListener({ queue })
class Billing {
  readonly seen: string[] = [];

  @RabbitHandler({ message: OrderPlaced })
  order(_order: unknown) {
    this.seen.push('order');
  }

  @RabbitHandler({ message: Refund })
  refund(_refund: unknown) {
    this.seen.push('refund');
  }
}

test('where keys overlap the type id selects the method, and else the first does', async ({ start, peer }) => {
  const billing = new Billing();
  const rabbit = await start({ services: [billing] });
  await rabbit.template.publish(Refund, { region: 'eu' });
  await rabbit.template.publish(OrderPlaced, { region: 'eu' });
  await peer.publish('orders', 'order.us.placed', { region: 'us' });

  await eventually(() => expect(billing.seen).toEqual(['refund', 'order', 'order']));
});

test('publish alone declares nothing', async ({ start }) => {
  const error = await rejection((await start()).template.publish(OrderPlaced, { region: 'eu' }));
  expect(error.message).toMatch(/exchange.*orders/);
});

test('the harness delivers by a contract, and checks what a handler publishes', async () => {
  const billing = new Billing();
  const harness = new RabbitHarness({ services: [billing] });
  await harness.listen({ queue: { name: 'quotes' }, message: GetQuote }, async (region) => {
    await harness.template.publish(OrderPlaced, { region });
    return { cents: 1 };
  });

  await harness.deliver('q', { region: 'eu' }, { message: Refund });
  expect(billing.seen).toEqual(['refund']);
  expect(await harness.deliver('quotes', 'eu')).toMatchObject({ status: 'handled' });
  expect(await harness.deliver('quotes', 'e.u')).toMatchObject({ error: { name: 'ValidationError' } });
  expect(harness.sent).toMatchObject([{ exchange: 'orders', routingKey: 'order.eu.placed' }]);
});
