import { defineMessage, gzip, Message, RabbitApplication, UnroutableError } from 'leveret';
import { MemoryBroker, RabbitHarness } from 'leveret/testing';
import { expect } from 'vitest';
import { z } from 'zod';
import { events, Inbox, range, rejection, test } from '../support/index.js';
import { batchOf, contentOf, IS_BATCH } from './format.js';

const queues = [{ name: 'q' }, { name: 'other' }];
/** Only its size, or another send, ends it within a test. */
const patient = (size = 100) => ({ batch: { size, timeout: '1m' as const }, timeout: '10m' as const });

test("sends are combined in Spring's format, and each gets its member's id", async ({ start, peer }) => {
  const rabbit = await start({ queues });
  const confirms = events(rabbit, 'confirm');

  const results = await Promise.all(range(250).map((n) => rabbit.template.convertAndSend('', 'q', n, { batch: true })));

  const batches = await peer.drain('q');
  expect(batches.map(contentOf)).toEqual([range(100), range(200).slice(100), range(250).slice(200)]);
  expect(batches[0]!.content).toEqual(batchOf(range(100)));
  expect(batches[0]!.properties).toMatchObject({ headers: IS_BATCH, contentType: 'application/json', deliveryMode: 2 });
  const ids = range(250).map((n) => `${batches[Math.floor(n / 100)]!.properties.messageId}.${n % 100}`);
  expect(results.map(({ messageId }) => messageId)).toEqual(ids);
  expect(confirms.map(({ message }) => (message as Message).properties.messageId)).toEqual(ids);
  expect(rabbit.stats().sending).toMatchObject({ inFlight: 0, bufferedBytes: 0 });
});

test('a send that nothing joins is an ordinary message', async ({ start, peer }) => {
  const { template } = await start({ queues, template: { batch: true } });

  const { messageId } = await template.convertAndSend('', 'q', 1);

  const { content, properties } = await peer.take('q');
  expect([content.toString(), properties.messageId, properties.headers]).toEqual(['1', messageId, {}]);
});

const withId = (message: Message) => ((message.properties.messageId = 'own'), message);

test.for([
  ['its own id', { messageId: 'own' }],
  ['an id from a post-processor', { postProcessor: withId }],
  ['another header', { headers: { tenant: 'other' } }],
  ['one more header', { headers: { tenant: 'acme', nested: { a: 1 } } }],
  ['another property', { priority: 3 }],
  ['another timeout', { timeout: '9m' }],
  ['a signal', { signal: new AbortController().signal }],
  ['no batch', { batch: false }],
] as const)('a send with %s goes alone, and keeps its place', async ([, own], { start, peer }) => {
  const { template } = await start({ queues });
  const send = (n: number, options = {}) =>
    template.convertAndSend('', 'q', n, { ...patient(3), headers: { tenant: 'acme' }, ...options });

  await Promise.all([send(0), send(1), send(2, own), send(3), send(4), send(5)]);

  expect((await peer.drain('q')).map(contentOf)).toEqual([[0, 1], 2, [3, 4, 5]]);
});

test('compressed, encrypted and delayed messages go alone, and are read', async ({ start }) => {
  const encryption = { current: 'a', keys: { a: Buffer.alloc(32, 1).toString('base64') } };
  const rabbit = await start({ queues, encryption, template: patient(2) });
  const inbox = new Inbox();
  await rabbit.listen({ queue: 'q' }, inbox.handler);
  const kinds = [{ postProcessor: gzip() }, { encrypted: true }, { delay: 1 }];

  await Promise.all(range(6).map((n) => rabbit.template.convertAndSend('', 'q', n, kinds[n >> 1])));

  expect(await inbox.received(6)).toEqual(range(6));
  for (const { message } of inbox.deliveries) expect(message.properties.messageId).not.toContain('.');
});

test('only the trace context may differ, and each key and tenant has its own batches', async ({ start, peer }) => {
  const rabbit = await start({ queues, propagate: ['tenant'], template: patient(2) });
  const send = (queue: string, tenant: string, n: number) =>
    rabbit.withContext({ tenant }, () =>
      rabbit.template.convertAndSend('', queue, n, { headers: { traceparent: `trace ${n}`, list: [1, { a: 2 }] } }),
    );

  await Promise.all([
    send('q', 'a', 0),
    send('other', 'a', 1),
    send('q', 'b', 2),
    send('other', 'a', 3),
    send('q', 'b', 4),
  ]);

  const seen = async (queue: string) =>
    (await peer.drain(queue)).map((each) => [each.properties.headers!.tenant, contentOf(each)]);
  expect(await seen('q')).toEqual([
    ['a', 0],
    ['b', [2, 4]],
  ]);
  expect(await seen('other')).toEqual([['a', [1, 3]]]);
});

test('a batch has at most 256 KiB', async ({ start, peer }) => {
  const { template } = await start({ queues, template: { batch: true } });
  const payloads = [...range(6).map((n) => ({ n, text: 'x'.repeat(60_000) })), { text: 'x'.repeat(300_000) }];

  await Promise.all(payloads.map((payload) => template.convertAndSend('', 'q', payload)));

  expect((await peer.drain('q')).map(contentOf)).toEqual([payloads.slice(0, 4), payloads.slice(4, 6), payloads[6]]);
});

test("a batch is no larger than the application's own listeners accept", async ({ start, peer }) => {
  const { template } = await start({ queues, template: { batch: true }, limits: { maxBodyBytes: 20 } });

  await Promise.all(range(6).map((n) => template.convertAndSend('', 'q', n)));

  expect((await peer.drain('q')).map(contentOf)).toEqual([range(4), [4, 5]]);
});

test('a contract checks each payload by itself', async ({ start, peer }) => {
  const { template } = await start({ queues, template: patient(2) });
  const contract = defineMessage({ exchange: '', key: 'q', type: z.number() });

  const results = await Promise.allSettled([1, 'bad', 2].map((n) => template.publish(contract, n as number)));

  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect((await peer.drain('q')).map(contentOf)).toEqual([[1, 2]]);
});

test('each send of a returned batch rejects with its own message', async ({ start }) => {
  const rabbit = await start({ template: patient(2) });
  const returns = events(rabbit, 'return');

  const errors = await Promise.all([1, 2].map((n) => rejection(rabbit.template.convertAndSend('', 'nowhere', n))));

  expect(errors).toEqual([expect.any(UnroutableError), expect.any(UnroutableError)]);
  expect(errors.map((error) => (error as UnroutableError).returned.body.toString())).toEqual(['1', '2']);
  expect(returns.map(({ message }) => (message as Message).body.toString())).toEqual(['1', '2']);
  expect(rabbit.stats().sending).toMatchObject({ inFlight: 0, bufferedBytes: 0 });
});

test('an abort ends the wait of a batch, and none of it is sent', async ({ start, peer }) => {
  const { template } = await start({ queues, template: patient() });
  const controller = new AbortController();
  const sends = [1, 2].map((n) => rejection(template.convertAndSend('', 'q', n, { signal: controller.signal })));

  controller.abort();

  expect(await Promise.all(sends)).toMatchObject([{ outcome: 'not-sent' }, { outcome: 'not-sent' }]);
  expect(await peer.drain('q')).toEqual([]);
});

test("a batch leaves time for the send's own timeout", async ({ start }) => {
  const { template } = await start({ queues, template: patient() });

  await expect(template.convertAndSend('', 'q', 1, { timeout: '6s' })).resolves.toHaveProperty('messageId');
});

test('a stop sends the open batches', async ({ start, peer }) => {
  const rabbit = await start({ queues, template: patient() });
  const sends = range(3).map((n) => rabbit.template.convertAndSend('', 'q', n));

  await rabbit.stop();

  await Promise.all(sends);
  expect((await peer.drain('q')).map(contentOf)).toEqual([range(3)]);
});

test('members that wait for their batch count toward the send buffer', async ({ start }) => {
  const rabbit = await start({ queues, template: { ...patient(), bufferBytes: 3000 } });
  const sends = [1, 2].map((n) => rabbit.template.convertAndSend('', 'q', n));

  await expect(rabbit.template.convertAndSend('', 'q', 3)).rejects.toThrow('the send buffer is full');

  await rabbit.stop();
  await Promise.all(sends);
});

test("requests, replies and transactions do not wait for the template's batch", async ({ start, peer }) => {
  const rabbit = await start({ queues, template: patient() });
  await rabbit.listen({ queue: 'q' }, (n) => Number(n) + 1);

  await peer.publish('', 'q', 1, { replyTo: 'other' });
  expect(contentOf(await peer.take('other'))).toBe(2);
  expect(await rabbit.template.convertSendAndReceive('', 'q', 2)).toBe(3);
  await rabbit.template.transaction((tx) => Promise.all([4, 5].map((n) => tx.convertAndSend('', 'other', n))));
  expect((await peer.drain('other')).map(contentOf)).toEqual([4, 5]);
});

test('a wrong option is named', async ({ start }) => {
  const { template } = await start({ queues });

  await expect(template.convertAndSend('', 'q', 1, { batch: { size: 10_001 } })).rejects.toThrow(/batch\.size.*10000/);
  await expect(template.convertSendAndReceive('', 'q', 1, { batch: true } as never)).rejects.toThrow(/batch.*no such/);
});

test('the broker in memory and the harness list each member as sent', async () => {
  await using broker = new MemoryBroker();
  const rabbit = new RabbitApplication({ url: broker.url, queues, template: patient(2), log: () => {} });
  const harness = new RabbitHarness({ template: patient() });

  const results = await Promise.all([1, 2].map((n) => rabbit.template.convertAndSend('', 'q', n)));
  await harness.template.convertAndSend('', 'q', 3);

  expect(broker.sent.map(({ payload, message }) => [payload, message.properties.messageId])).toEqual(
    results.map(({ messageId }, index) => [index + 1, messageId]),
  );
  expect(harness.sent.map(({ payload }) => payload)).toEqual([3]);
});
