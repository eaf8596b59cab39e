import { JsonMessageConverter, Message, RemoteError, ValidationError } from 'leveret';
import { expect } from 'vitest';
import { z } from 'zod';
import { exactly } from '../../../packages/core/src/message/exact-headers';
import { driverOf } from '../../../packages/core/src/connection/amqplib-internals';
import { connect } from 'amqplib';
import { eventually, Inbox, json, rejection, test } from '../../support/index.js';

const queue = { name: 'q' };
const retry = { delays: [10] };
const failing = () => Promise.reject(new Error('no'));

test.for([
  ['an invalid reply', ({ template }) => template.convertSendAndReceive('', 'prices', 1, { replyType: Number })],
  ['a send that cannot be written', ({ template }) => template.convertAndSend('', 'prices', new Map())],
  ['its own use of the converter', () => new JsonMessageConverter().fromMessage(new Message(Buffer.from('{')))],
] as const)('a handler that fails on %s has its retries', async ([, call], { start, peer }) => {
  const rabbit = await start();
  const inbox = new Inbox(() => call(rabbit));
  await rabbit.listen({ queue: { name: 'prices' } }, () => 'not a number');
  await rabbit.listen({ queue, retry }, inbox.handler);

  await peer.put('q', 1);

  expect((await peer.take('q.dlq')).properties.headers!['x-exception-type']).toMatch(/^(Conversion|Validation)Error$/);
  expect(inbox.payloads).toEqual([1, 1]);
});

test('a handler that takes an invalid message from another queue has its retries, and that message has none', async ({
  start,
  peer,
}) => {
  const rabbit = await start({ queues: [{ name: 'side' }] });
  const inbox = new Inbox(() => rabbit.template.receiveAndConvert('side', { type: z.number() }));
  await peer.put('side', 'a', 'b');
  await rabbit.listen({ queue, retry }, inbox.handler);

  await peer.put('q', 1);

  await peer.take('q.dlq');
  expect(inbox.payloads).toEqual([1, 1]);
  await rabbit.stop();
  expect(await peer.payloads('side.dlq')).toEqual(['a', 'b']);
});

test('a ValidationError that a handler makes itself is about its own message, and ends the attempts', async ({
  start,
  peer,
}) => {
  const inbox = new Inbox(() => Promise.reject(new ValidationError([{ path: 'id', message: 'is unknown' }])));
  await (await start()).listen({ queue, retry }, inbox.handler);

  await peer.put('q', 1);

  await peer.take('q.dlq');
  expect(inbox.payloads).toEqual([1]);
});

test('the causes of an error are on the parked copy and in the log, also if they go in a circle', async ({
  start,
  peer,
  log,
}) => {
  const refusals = new AggregateError([new RangeError('port 1 refused'), 'port 2 refused'], 'no connection');
  const error = new Error('the charge failed', { cause: refusals });
  refusals.cause = error;
  await (await start()).listen({ queue, retry: false }, () => Promise.reject(error));

  await peer.put('q', 1);

  const causes = ['AggregateError: no connection', 'RangeError: port 1 refused', 'port 2 refused'];
  expect((await peer.take('q.dlq')).properties.headers!['x-exception-cause']).toBe(causes.join('\n'));
  await eventually(() => expect(log.text).toContain(['the charge failed', ...causes].join('; caused by ')));
});

test('a copy keeps the type and every digit of each header', async ({ start, peer, vhost }) => {
  const typed = (type: string, value: unknown) => ({ '!': type, value });
  const own = {
    id: typed('long', 1234567890123456789n),
    small: typed('long', 7n),
    whole: typed('double', 2),
    float: typed('float', 0.5),
    price: typed('decimal', { places: 2, digits: 1999 }),
    nested: [{ id: typed('long', -(2n ** 63n)), count: typed('int32', 1) }],
  };
  const inbox = new Inbox(failing);
  await (await start()).listen({ queue, retry }, inbox.handler);
  // Plain amqplib would round what it reads.
  const witness = await connect(vhost.url);
  driverOf(witness, () => {});

  await peer.publish('', 'q', 1, { headers: own });

  const channel = await witness.createChannel();
  const { properties } = await eventually(async () => (await channel.get('q.dlq')) || failing());
  await witness.close();
  expect(exactly(properties.headers!, properties)).toMatchObject(own);
  expect(inbox.deliveries).toHaveLength(2);
  for (const delivery of inbox.deliveries) {
    expect(delivery.headers).toMatchObject({ id: 1234567890123456789n, small: 7, nested: [{ id: -(2n ** 63n) }] });
    expect(JSON.stringify(delivery)).toContain('"id":"1234567890123456789"');
  }
});

test('a reply that the broker refuses is an error for the caller, and the next one arrives', async ({
  start,
  peer,
}) => {
  const rabbit = await start();
  // Above the limit of every supported broker: 3.10 takes 128 MiB.
  await rabbit.listen({ queue, type: Number }, (size) => (size > 0 ? Buffer.alloc(size) : new Map()));
  const ask = (size: number) => rabbit.template.convertSendAndReceive('', 'q', size, { timeout: '25s' });

  expect(await rejection(ask(129 * 2 ** 20))).toBeInstanceOf(RemoteError);
  expect(await rejection(ask(0))).toMatchObject({ remoteName: 'ConversionError' });
  expect(await ask(40_000)).toHaveLength(40_000);
  expect((await peer.drain('q.dlq')).map(json)).toEqual([]);
});

test.for([
  [{ value: { status: 401, headers: { authorization: 'Bearer secret' } } }, 'status 401'],
  [{ value: new TypeError('failed') }, 'TypeError: failed'],
  [{ get: () => JSON.parse('{') }, undefined],
] as const)('an odd cause shows no secret, and costs no retry (%#)', async ([cause, shown], { start, peer, log }) => {
  const inbox = new Inbox(() => Promise.reject(Object.defineProperty(new Error('fetch failed'), 'cause', cause)));
  await (await start()).listen({ queue, retry }, inbox.handler);

  await peer.put('q', 1);

  expect((await peer.take('q.dlq')).properties.headers!['x-exception-cause']).toBe(shown);
  expect(inbox.payloads).toEqual([1, 1]);
  expect(log.text).not.toContain('secret');
});

test.for([
  ['a body that the handler cannot read itself', (message) => new JsonMessageConverter().fromMessage(message)],
  ['a result that cannot be written', () => new Map()],
] as const)('%s ends the attempts', async ([, behave], { start, peer }) => {
  const inbox = new Inbox(behave);
  await (await start()).listen({ queue, type: Message, retry }, inbox.handler);

  await peer.publish('', 'q', Buffer.from('{'), { replyTo: 'answers' });

  await peer.take('q.dlq');
  expect(inbox.payloads).toHaveLength(1);
});
