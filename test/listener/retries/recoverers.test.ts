import { expect } from 'vitest';
import { eventually, events, Inbox, json, test } from '../../support/index.js';

const queue = { name: 'q' };
const failing = () => Promise.reject(new TypeError('no funds'));
const listener = { retry: false } as const;
const deadLettering = {
  listener,
  exchanges: [{ name: 'dead', type: 'topic' as const }],
  queues: [
    { name: 'q', deadLetter: { exchange: 'dead', key: 'gone' } },
    { name: 'graveyard', bindings: [{ exchange: 'dead', key: 'gone' }] },
  ],
};

test("park copies the message to <queue>.dlq, with the error in Spring's headers", async ({ start, peer, vhost }) => {
  const rabbit = await start({ exchanges: [{ name: 'orders' }] });
  const parked = events(rabbit, 'parked');
  const bound = { name: 'q', bindings: [{ exchange: 'orders', key: 'placed' }] };
  await rabbit.listen({ id: 'billing', queue: bound, retry: { attempts: 2, delay: 10 } }, failing);

  await peer.publish('orders', 'placed', { id: 7 }, { messageId: 'm', headers: { tenant: 'acme' } });

  const copy = await peer.take('q.dlq');
  expect(json(copy)).toEqual({ id: 7 });
  expect(copy.properties).toMatchObject({ messageId: 'm', contentType: 'application/json' });
  expect(copy.properties.headers).toMatchObject({
    tenant: 'acme',
    'x-exception-message': 'no funds',
    'x-exception-type': 'TypeError',
    'x-exception-stacktrace': expect.stringContaining('recoverers.test.ts'),
    'x-original-exchange': 'orders',
    'x-original-routingKey': 'placed',
    'x-original-queue': 'q',
    'retry-count': expect.any(Number),
  });
  await vhost.empties('q');
  expect(parked).toMatchObject([{ listenerId: 'billing', queue: 'q.dlq', error: { message: 'no funds' } }]);
});

test('a parked copy does not expire', async ({ start, peer }) => {
  await (await start({ listener })).listen({ queue }, failing);

  await peer.publish('', 'q', 1, { expiration: 60_000 });

  expect((await peer.take('q.dlq')).properties.expiration).toBeUndefined();
});

test("a quorum queue's parking queue is quorum, and keeps a message however often it is looked at", async ({
  start,
  peer,
  vhost,
}) => {
  await (await start({ listener })).listen({ queue: { name: 'q', type: 'quorum' } }, failing);
  await peer.put('q', 1);

  for (let look = 0; look < 25; look++) {
    const copy = await eventually(async () => (await peer.channel.get('q.dlq')) || Promise.reject(new Error('Gone')));
    peer.channel.reject(copy, true);
  }

  expect(json(await peer.take('q.dlq'))).toBe(1);
  expect(await vhost.queue('q.dlq')).toMatchObject({ type: 'quorum' });
});

test("an existing parking queue, or the user's own, is used as it is", async ({ start, peer, vhost }) => {
  await peer.channel.assertQueue('a.dlq', { maxLength: 7 });
  const rabbit = await start({ listener, queues: [{ name: 'b.dlq', maxLength: 7 }] });
  await rabbit.listen({ queue: [{ name: 'a' }, { name: 'b' }] }, failing);

  for (const name of ['a', 'b']) {
    await peer.put(name, name);
    expect(json(await peer.take(`${name}.dlq`))).toBe(name);
    expect((await vhost.queue(`${name}.dlq`)).arguments).toMatchObject({ 'x-max-length': 7 });
  }
});

test('a parking queue that was deleted is declared again', async ({ start, peer, vhost }) => {
  await (await start({ listener })).listen({ queue }, failing);
  await peer.channel.deleteQueue('q.dlq');

  await peer.put('q', 1);

  await vhost.empties('q');
  expect(await peer.payloads('q.dlq')).toEqual([1]);
});

test('the original stays until its copy is confirmed, and holds no slot', async ({ start, peer, vhost, proxy }) => {
  const inbox = new Inbox((payload) => (payload === 'bad' ? failing() : undefined));
  await (await start({ listener, url: proxy.url })).listen({ queue }, inbox.handler);
  proxy.link('publishing').silence();

  await peer.put('q', 'bad', 'good');

  await inbox.received(2);
  await vhost.reaches('q', { ready: 0, unacked: 1 });
  proxy.link('publishing').cut();
  await vhost.empties('q');
  expect(await peer.payloads('q.dlq')).toEqual(['bad']);
});

test("copies do not need room in the template's buffer", async ({ start, peer }) => {
  await (await start({ listener, template: { bufferBytes: 1024 } })).listen({ queue }, failing);

  await peer.put('q', 'x'.repeat(10_000));

  expect(json(await peer.take('q.dlq'))).toHaveLength(10_000);
});

test('a temporary queue logs the failure instead', async ({ start, peer, vhost, log }) => {
  await (await start({ listener })).listen({ queue: { name: 'q', exclusive: true } }, failing);

  await peer.put('q', 1);

  await vhost.empties('q');
  expect(log.complaints.join()).toContain('no funds');
  expect(await vhost.queueNames()).toEqual(['q']);
});

test('whatever a handler throws, the message is parked', async ({ start, peer }) => {
  const thrown = [undefined, null, 'text', Object.create(null), Symbol('odd'), new Error('é'.repeat(200_000))];
  await (await start({ listener })).listen({ queue }, (index) => Promise.reject(thrown[index as number]));

  for (const index of thrown.keys()) {
    await peer.put('q', index);
    const copy = await peer.take('q.dlq');
    expect([json(copy), copy.properties.headers!['x-exception-message']]).toEqual([index, expect.any(String)]);
  }
});

test('headers too large to send again are trimmed, and the copy says so', async ({ start, peer }) => {
  await (await start({ listener })).listen({ queue }, () => Promise.reject(new Error('x'.repeat(2000))));

  await peer.publish('', 'q', 1, { headers: { tenant: 'acme', huge: 'x'.repeat(65_000) } });

  const { headers } = (await peer.take('q.dlq')).properties;
  expect(headers).toMatchObject({ tenant: 'acme', 'x-leveret-trimmed': expect.anything() });
});

test('dead-letter is the default on a queue that declares one, and the copy holds the error', async ({
  start,
  peer,
  vhost,
}) => {
  await (await start(deadLettering)).listen({ queue: 'q' }, failing);

  await peer.put('q', 1);

  const copy = await peer.take('graveyard');
  expect(copy.fields).toMatchObject({ exchange: 'dead', routingKey: 'gone' });
  expect(copy.properties.headers).toMatchObject({ 'x-exception-message': 'no funds', 'x-original-queue': 'q' });
  await vhost.empties('q');
  expect(await peer.payloads('q.dlq')).toEqual([]);
});

test("dead-letter keeps the message's key if the queue names none, and parks what is unroutable", async ({
  start,
  peer,
}) => {
  const rabbit = await start(deadLettering);
  const keyless = { name: 'k', deadLetter: { exchange: 'dead' }, bindings: [{ exchange: 'amq.topic', key: '#' }] };
  await rabbit.listen({ queue: keyless }, failing);

  await peer.publish('amq.topic', 'gone', 'routed');
  await peer.publish('amq.topic', 'elsewhere', 'stray');

  expect(json(await peer.take('graveyard'))).toBe('routed');
  expect(json(await peer.take('k.dlq'))).toBe('stray');
});

test('a dead-letter copy starts its attempts afresh', async ({ start, peer }) => {
  const inbox = new Inbox();
  const rabbit = await start(deadLettering);
  await rabbit.listen({ queue: 'q', retry: { attempts: 2, delay: 10 } }, failing);
  await rabbit.listen({ queue: 'graveyard' }, inbox.handler);

  await peer.put('q', 1);

  const { exchange, routingKey, attempt } = await inbox.delivery();
  expect([exchange, routingKey, attempt]).toEqual(['dead', 'gone', 1]);
});

test('park can be chosen on a queue with a dead-letter exchange', async ({ start, peer }) => {
  await (await start(deadLettering)).listen({ queue: 'q', recoverer: 'park' }, failing);

  await peer.put('q', 1);

  expect(json(await peer.take('q.dlq'))).toBe(1);
  expect(await peer.payloads('graveyard')).toEqual([]);
});

test("reject leaves the message to the broker's policy", async ({ start, peer, vhost }) => {
  await vhost.policy('^q$', { 'dead-letter-exchange': 'amq.fanout' });
  const rabbit = await start({ listener, queues: [{ name: 'graveyard', bindings: [{ exchange: 'amq.fanout' }] }] });
  await rabbit.listen({ queue, recoverer: 'reject' }, failing);

  await peer.put('q', 1);

  expect((await peer.take('graveyard')).properties.headers).toMatchObject({ 'x-first-death-reason': 'rejected' });
  expect(await vhost.queueNames()).toEqual(['graveyard', 'q']);
});

test('a function gets the last error and the delivery, and its return acks', async ({ start, peer, vhost }) => {
  const recovered = new Inbox();
  const retry = { attempts: 2, delay: 10, mode: 'local' } as const;
  await (await start()).listen({ queue, retry, recoverer: recovered.handler }, failing);

  await peer.put('q', 1);

  await vhost.empties('q');
  expect(recovered.payloads).toEqual([new TypeError('no funds')]);
  expect(recovered.deliveries[0]!.attempt).toBe(2);
  expect(await peer.payloads('q.dlq')).toEqual([]);
});

test('when the function throws, the message is parked', async ({ start, peer, vhost }) => {
  await (await start({ listener })).listen({ queue, recoverer: () => Promise.reject(new Error('worse')) }, failing);

  await peer.put('q', 1);

  expect(json(await peer.take('q.dlq'))).toBe(1);
  await vhost.empties('q');
});
