import { IsInt, Min } from 'class-validator';
import { JsonMessageConverter, Message, MessageType } from 'leveret';
import { expect } from 'vitest';
import { z } from 'zod';
import { HeldInbox, Inbox, test } from '../../support/index.js';

const queue = { name: 'q' };

@MessageType('com.acme.Order')
class Order {
  @IsInt() @Min(1) quantity!: number;
}

test('a class travels with its type id, and arrives as an instance', async ({ start }) => {
  const inbox = new Inbox();
  const rabbit = await start();
  await rabbit.listen({ queue, type: Order }, inbox.handler);

  await rabbit.template.convertAndSend('', 'q', Object.assign(new Order(), { quantity: 2, note: 'undeclared' }));

  expect((await inbox.delivery()).headers).toEqual({ __TypeId__: 'com.acme.Order' });
  expect(inbox.payloads[0]).toBeInstanceOf(Order);
  expect(inbox.payloads).toEqual([{ quantity: 2 }]);
});

test('bad bodies are parked at once with the reason, and others in flight are untouched', async ({
  start,
  peer,
  vhost,
}) => {
  const inbox = new HeldInbox();
  await (await start()).listen({ queue, type: Order, concurrency: 2, retry: { delay: '1h' } }, inbox.handler);
  await peer.put('q', { quantity: 1 });

  for (const [body, type, reason] of [
    ['{"quantity": ', 'ConversionError', /JSON/],
    ['', 'ConversionError', /empty|JSON/],
    ['null', 'ValidationError', /null/],
    ['[]', 'ValidationError', /array|list/],
    ['{"quantity":"2"}', 'ValidationError', /quantity must be an integer/],
    ['{"quantity":9007199254740993}', 'ConversionError', /bigIntegers/],
  ] as const) {
    await peer.publish('', 'q', Buffer.from(body), { contentType: 'application/json' });
    const { content, properties } = await peer.take('q.dlq');
    expect(content.toString()).toBe(body);
    expect(properties.headers).toMatchObject({
      'x-exception-type': type,
      'x-exception-message': expect.stringMatching(reason),
    });
  }

  await peer.put('q', { quantity: 2 });
  inbox.releaseAll();
  await vhost.empties('q');
  expect(inbox.payloads).toEqual([{ quantity: 1 }, { quantity: 2 }]);
});

test("a Standard Schema's output is the payload, and what it refuses is parked", async ({ start, peer }) => {
  const inbox = new Inbox();
  await (await start()).listen({ queue, type: z.object({ at: z.coerce.date() }) }, inbox.handler);

  await peer.put('q', { at: 'never' }, { at: '2030-01-01' });

  expect(await inbox.received(1)).toEqual([{ at: new Date('2030-01-01') }]);
  expect((await peer.take('q.dlq')).properties.headers).toMatchObject({ 'x-exception-type': 'ValidationError' });
});

test('with no content type, the type decides how a body is read', async ({ start, peer }) => {
  const inbox = new Inbox();
  const rabbit = await start();
  const body = Buffer.from('{"a":"é"}');

  for (const [index, type] of [String, Buffer, Object].entries()) {
    await rabbit.listen({ queue: { name: type.name }, type }, inbox.handler);
    await peer.put(type.name, body);
    await inbox.received(index + 1);
  }

  expect(inbox.payloads).toEqual(['{"a":"é"}', body, { a: 'é' }]);
});

test("the application's converter serves sends and listeners", async ({ start }) => {
  const inbox = new Inbox();
  const rabbit = await start({ converter: new JsonMessageConverter({ bigIntegers: 'bigint' }) });
  await rabbit.listen({ queue }, inbox.handler);

  await rabbit.template.convertAndSend('', 'q', { id: 9007199254740993n });

  expect(await inbox.received(1)).toEqual([{ id: 9007199254740993n }]);
});

test("validation follows a listener's own converter", async ({ start, peer }) => {
  const inbox = new Inbox();
  const converter = {
    toMessage: (payload, properties) => new Message(Buffer.from(`${payload.quantity} pieces`), properties),
    fromMessage: (message) => ({ quantity: parseInt(message.body.toString()) }),
  };
  await (await start()).listen({ queue, type: Order, converter }, inbox.handler);
  const { template } = await start({ converter });

  for (const quantity of [0, 3]) await template.convertAndSend('', 'q', { quantity });

  expect(await inbox.received(1)).toEqual([{ quantity: 3 }]);
  expect((await peer.take('q.dlq')).content.toString()).toBe('0 pieces');
});
