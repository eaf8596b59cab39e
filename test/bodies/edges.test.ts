import { deferredCopy, NonRetryableError } from 'leveret';
import { expect } from 'vitest';
import { z } from 'zod';
import { gate, Inbox, range, rejection, test } from '../support/index.js';
import { down, encryption, mapStore, queues, take } from './support.js';

const text = 'x'.repeat(500);

test('the error of a message from receive() is encrypted too', async ({ start, peer }) => {
  const { template } = await start({ encryption, queues });
  await peer.channel.assertQueue('q.dlq');
  await template.convertAndSend('', 'q', 'SECRET', { encrypted: true });

  (await template.receive('q')).fail(new NonRetryableError('bad card SECRET'));

  const { headers } = (await take(peer, 'q.dlq')).properties;
  expect(headers).toHaveProperty('x-leveret-encrypted-error');
  expect(JSON.stringify(headers)).not.toContain('SECRET');
});

test('a message that was deferred with a delay is an ordinary one when it comes again', async ({ start, peer }) => {
  const rabbit = await start({ encryption, queues: [...queues, { name: 'out' }], template: { encrypted: true } });
  let calls = 0;
  await rabbit.listen({ queue: 'q' }, async (_, delivery) => {
    if (calls++ === 0) await rabbit.template.send('', 'q', deferredCopy(delivery), { delay: 10 });
    else await rabbit.template.send('', 'out', delivery.message);
  });

  await peer.put('q', 'SECRET');

  expect((await take(peer, 'out')).content.includes('SECRET')).toBe(false);
});

test('with orderBy, the error reply to a stored and encrypted request is encrypted', async ({ start, peer }) => {
  const largeBodies = { store: mapStore(), above: 400 };
  const rabbit = await start({ encryption, largeBodies, queues });
  await rabbit.listen({ queue: 'q', type: z.number(), orderBy: () => 1 }, () => {});
  const { body, properties } = await rabbit.template.convert(text, { encrypted: true });
  const [replyTo, { contentType, contentEncoding }] = ['amq.rabbitmq.reply-to', properties];
  const headers = { 'x-leveret-deadline': Date.now() + 600_000 };
  const inbox = new Inbox();
  await peer.channel.consume(replyTo, (reply) => inbox.handler(reply.properties), { noAck: true });

  peer.channel.sendToQueue('q', body, {
    contentType,
    contentEncoding,
    headers,
    replyTo,
    correlationId: '1',
    expiration: '600000',
  });

  const [reply] = await inbox.received(1);
  expect(reply.headers['x-leveret-reply']).toBe('error');
  expect(reply.contentEncoding).toContain('leveret-aes-256-gcm');
});

test('sends that wait for the store count toward the send buffer', async ({ start }) => {
  const [store, storing] = [mapStore(), gate()];
  store.before = () => storing.opened;
  const rabbit = await start({ queues, largeBodies: { store, above: 100 }, template: { bufferBytes: 100_000 } });
  const send = () => rabbit.template.convertAndSend('', 'q', Buffer.alloc(30_000));
  const first = range(3).map(send);

  expect((await rejection(send())).message).toContain('the send buffer is full');

  storing.open();
  await Promise.all(first);
  await rabbit.template.convertAndSend('', 'q', Buffer.alloc(200_000));
  expect(rabbit.stats().sending).toMatchObject({ bufferedBytes: 0 });
});

test("a request's timeout covers the fetching of its reply", async ({ start }) => {
  const [store, fetching] = [mapStore(), gate()];
  store.before = (call) => call === 'get' && fetching.opened;
  const rabbit = await start({ queues, largeBodies: { store, above: 100 } });
  await rabbit.listen({ queue: 'q' }, () => text);

  const error = await rejection(rabbit.template.convertSendAndReceive('', 'q', 1, { timeout: 1500 }));

  expect(error.code).toBe('BODY_UNAVAILABLE');
  fetching.open();
});

test("with orderBy, a handler's timeout does not cover the wait for the store", async ({ start }) => {
  const [store, inbox] = [mapStore(), new Inbox()];
  // The first fetch is for the key. The pauses between the next six add up to more than the timeout.
  store.before = (call) => call === 'get' && store.gets.length > 1 && store.gets.length < 8 && down();
  const rabbit = await start({ queues, largeBodies: { store, above: 100 } });
  await rabbit.listen({ queue: 'q', orderBy: () => 1, timeout: 100, retry: false }, inbox.handler);

  for (const payload of [text, 'next']) await rabbit.template.convertAndSend('', 'q', payload);

  expect(await inbox.received(1).then(([first]) => first)).toBe(text);
  expect(await inbox.received(2)).toEqual([text, 'next']);
});
