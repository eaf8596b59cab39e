import { ConfigError, RabbitApplication, UnroutableError } from 'leveret';
import { MemoryBroker } from 'leveret/testing';
import { expect } from 'vitest';
import { payloads, queue, test } from './support.js';

test('sent lists sends, requests and replies, and none of the copies and probes', async ({ broker, start }) => {
  const rabbit = await start({ exchanges: [{ name: 'x', type: 'topic' }] });
  await rabbit.listen({ queue: { ...queue, bindings: [{ exchange: 'x', key: '#' }] } }, (payload) =>
    payload === 'ask' ? 'answer' : Promise.reject(new Error('boom')),
  );
  await rabbit.template.convertAndSend('x', 'later', 'delayed', { delay: '1m' });
  await rabbit.template.convertSendAndReceive('', 'q', 'ask');
  await rabbit.template.transaction((tx) => tx.convertAndSend('', 'q', 'committed'));
  await broker.advance('1h');

  expect(payloads(broker.sent)).toEqual(['delayed', 'ask', 'answer', 'committed']);
  expect(broker.sent[0]).toMatchObject({ exchange: 'x', routingKey: 'later', delay: 60_000 });
  expect(broker.messages('q.dlq').map(({ exchange, routingKey }) => [exchange, routingKey])).toEqual([
    ['', 'q'],
    ['x', 'later'],
  ]);
});

test('messages() changes nothing, and names a queue that is missing', async ({ broker, start }) => {
  const rabbit = await start({ queues: [{ name: 'orders', type: 'quorum' }] });
  await rabbit.template.convertAndSend('', 'orders', { id: 1 });
  broker.messages('orders')[0]!.message.body.fill(0);
  expect(payloads(broker.messages('orders'))).toEqual([{ id: 1 }]);
  expect((await rabbit.template.receive('orders'))!.redelivered).toBe(false);
  expect(() => broker.messages('odrers')).toThrow(/no queue "odrers".*"orders"/);
});

test('a wrong binding shows', async ({ start }) => {
  const rabbit = await start({
    exchanges: [{ name: 'x', type: 'topic' }],
    queues: [{ ...queue, bindings: [{ exchange: 'x', key: 'order.*' }] }],
  });
  await expect(rabbit.template.convertAndSend('x', 'orders.placed', 1)).rejects.toBeInstanceOf(UnroutableError);
});

test('after disconnect(), an open message is delivered again', async ({ broker, start }) => {
  const [rabbit, seen] = [await start(), [] as boolean[]];
  await rabbit.listen({ queue, acknowledgeMode: 'manual' }, (_, delivery) => {
    if (seen.push(delivery.redelivered) > 1) delivery.ack();
  });
  await rabbit.template.convertAndSend('', 'q', 1);
  await broker.idle();
  broker.disconnect();
  await broker.idle();
  expect([seen, rabbit.health().status]).toEqual([[false, true], 'up']);
});

test('restart() keeps only what is durable', async ({ broker, start }) => {
  const rabbit = await start({ queues: [queue] });
  await rabbit.template.convertAndSend('', 'q', 'kept');
  await rabbit.template.convertAndSend('', 'q', 'lost', { persistent: false });
  broker.restart();
  await broker.idle();
  expect([payloads(broker.messages('q')), rabbit.health().status]).toEqual([['kept'], 'up']);
});

test('one of two processes reads a stream, and the other takes over', async ({ broker, start }) => {
  const seen: unknown[] = [];
  const [first, second] = [await start(), await start()];
  for (const [index, rabbit] of [first, second].entries())
    await rabbit.listen(
      { queue: { name: 's', type: 'stream' }, stream: { reader: 'r' } },
      (n) => void seen.push([index, n]),
    );
  await second.template.convertAndSend('', 's', 'a');
  await broker.idle();
  await first.stop();
  await second.template.convertAndSend('', 's', 'b');
  await broker.idle();
  expect(seen).toEqual([
    [0, 'a'],
    [1, 'b'],
  ]);
});

test('says what it does not model', async ({ start }) => {
  await expect(start({ exchanges: [{ name: 'x', type: 'x-consistent-hash' }] })).rejects.toThrow(
    "a MemoryBroker does not model the exchange type 'x-consistent-hash'",
  );
});

test('version selects the behaviour', async ({ start }) => {
  const queues = [{ name: 'transient', durable: false }];
  await expect(start({ queues })).rejects.toThrow('refuses from 4.3 on');
  await using older = new MemoryBroker({ version: '4.2' });
  expect((await start({ queues, url: older.url })).health().status).toBe('up');
  expect(() => new MemoryBroker({ version: '3.13' as never })).toThrow(ConfigError);
});

test('stop() stops its applications, and its URL is then refused', async ({ broker, start }) => {
  const rabbit = await start();
  await broker.stop();
  expect(rabbit.health()).toMatchObject({ status: 'down', listeners: [] });
  await expect(new RabbitApplication({ url: broker.url }).start()).rejects.toThrow('MemoryBroker that has been');
});
