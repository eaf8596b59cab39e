import { setTimeout as sleep } from 'node:timers/promises';
import { defineMessage, Queue, RabbitListener, SendTo } from 'leveret';
import { expect } from 'vitest';
import { z } from 'zod';
import { eventually, gate, HeldInbox, Inbox, range, test } from '../support/index.js';
import { contentOf, events, logs, named, offsetsOf, queues } from './support.js';

test('a decorated listener reads a stream with its exchange, key and offset', async ({ start, vhost, log }) => {
  const inbox = new Inbox();
  const bindings = [{ exchange: 'amq.topic', key: '#' }];
  @Queue({ ...events, maxAge: '7d', maxLengthBytes: 5_000_000_000, segmentBytes: 1_000_000, bindings })
  class Projection {
    @RabbitListener({ queue: 'events', type: Object, stream: { reader: 'totals', from: 'first' } })
    apply(event: unknown, delivery: never) {
      inbox.handler(event, delivery);
    }
  }
  const rabbit = await start({ services: [new Projection()] });
  for (const n of range(3)) await rabbit.template.convertAndSend('amq.topic', `order.${n}`, { n });

  expect(await inbox.received(3)).toEqual([{ n: 0 }, { n: 1 }, { n: 2 }]);
  expect(inbox.deliveries[2]).toMatchObject({
    offset: 2,
    exchange: 'amq.topic',
    routingKey: 'order.2',
    queue: 'events',
  });
  expect((await vhost.queue('events')).arguments).toEqual({
    'x-queue-type': 'stream',
    'x-max-age': '7D',
    'x-max-length-bytes': 5_000_000_000,
    'x-stream-max-segment-size-bytes': 1_000_000,
  });
  expect(await vhost.queueNames()).toEqual(
    ['', '.totals', '.totals.dlq', '.totals.lock', '.totals.position'].map((end) => `events${end}`),
  );
  expect([rabbit.health().status, log.complaints]).toEqual(['up', []]);
});

test.for([
  [172_800_000, '2D'],
  ['36h', '36h'],
  ['90m', '90m'],
  ['61s', '61s'],
] as const)('a maxAge of %s is sent as %s', async ([maxAge, sent], { start, vhost }) => {
  await start({ queues: [{ ...events, maxAge }] });
  expect((await vhost.queue('events')).arguments['x-max-age']).toBe(sent);
});

test.for([
  ['first', [0, 1, 2, 3]],
  ['next', [3]],
  [undefined, [3]],
  [2, [2, 3]],
  [new Date(0), [0, 1, 2, 3]],
  [new Date('2200-01-01'), [3]],
] as const)('from %s, a reader gets the offsets %j', async ([from, offsets], { start, peer, log }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await peer.put('events', ...range(3));
  await rabbit.listen({ queue: 'events', stream: { from } }, inbox.handler);
  await peer.put('events', 3);

  expect(await inbox.received(offsets.length)).toEqual(offsets);
  expect(offsetsOf(inbox)).toEqual(offsets);
  expect(log.text).toContain('has no position');
});

test('a Date begins at the first chunk that is not older', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await peer.put('events', 'old');
  const from = new Date(Math.ceil((Date.now() + 1) / 1000) * 1000);
  await eventually(() => expect(Date.now()).toBeGreaterThan(from.getTime()));
  await peer.put('events', 'new');
  await rabbit.listen({ queue: 'events', stream: { from } }, inbox.handler);
  expect(await inbox.received(1)).toEqual(['new']);
});

test('an offset that the stream has not reached is waited for, also after a restart', async ({ start, peer, log }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await peer.put('events', 0);
  const listener = await rabbit.listen(named({ from: 3 }), inbox.handler);
  await listener.stop();
  await listener.start();
  await peer.put('events', 1, 2, 3);
  expect([await inbox.received(1), log.complaints]).toEqual([[3], []]);
});

test('"next" is exact behind a chunk of many messages', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  for (const _ of range(2999)) peer.channel.sendToQueue('events', Buffer.from('0'));
  await peer.put('events', 0);
  await rabbit.listen({ queue: 'events', stream: {} }, inbox.handler);
  await peer.put('events', 'new');
  expect([await inbox.received(1), offsetsOf(inbox)]).toEqual([['new'], [3000]]);
});

test('"next" is exact wherever the last segment ends', async ({ start, peer }) => {
  const rabbit = await start({ queues: [{ ...events, segmentBytes: 1000 }] });
  for (const n of range(6)) {
    const inbox = new Inbox();
    await peer.put('events', 'old'.padEnd(n * 300));
    const listener = await rabbit.listen({ queue: 'events', stream: {} }, inbox.handler);
    await peer.put('events', n);
    expect(await inbox.received(1)).toEqual([n]);
    await listener.close();
  }
});

test('with no name, every process reads everything, and nothing is kept', async ({ start, peer, vhost }) => {
  const inboxes = [new Inbox(), new Inbox()];
  for (const inbox of inboxes) await (await start({ queues })).listen({ queue: 'events', stream: {} }, inbox.handler);
  await peer.put('events', ...range(100));
  for (const inbox of inboxes) expect(await inbox.received(100)).toEqual(range(100));
  expect(await vhost.queueNames()).toEqual(['events']);
});

test('with no name, a reconnect skips and repeats nothing', async ({ start, peer, proxy }) => {
  const [rabbit, inbox] = [await start({ queues, url: proxy.url }), new HeldInbox()];
  await rabbit.listen({ queue: 'events', stream: {}, prefetch: 4 }, inbox.handler);
  await peer.put('events', ...range(10));
  await inbox.received(1);
  proxy.down();
  await eventually(() => expect(rabbit.health().listeners[0]!.status).toBe('down'));
  await peer.put('events', 10);
  proxy.resume();
  inbox.releaseAll();
  expect(await inbox.received(11)).toEqual(range(11));
});

test("someone else's stream is read with the option stream", async ({ start, peer }) => {
  await peer.channel.assertQueue('events', { arguments: { 'x-queue-type': 'stream' } });
  await peer.put('events', 'a');
  const inbox = new Inbox();
  await (await start()).listen(named(), inbox.handler);
  expect(await inbox.received(1)).toEqual(['a']);
});

test('one listener keeps a position in each of its streams', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  const listener = await rabbit.listen({ ...named(), queue: [events, { ...events, name: 'more' }] }, inbox.handler);
  await peer.put('events', 'a', 'b');
  await peer.put('more', 'c');
  await inbox.received(3);
  await listener.stop();
  await peer.put('more', 'd');
  await listener.start();
  expect((await inbox.received(4)).slice(3)).toEqual(['d']);
});

test('a reader holds no more than its prefetch behind a slow handler', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues }), new HeldInbox()];
  // One at a time, since RabbitMQ 3 sends a chunk whole.
  for (const n of range(30)) await peer.put('events', n);
  await rabbit.listen({ ...named(), prefetch: 5 }, inbox.handler);
  await inbox.received(1);
  inbox.release(0);
  await inbox.received(2);
  await eventually(() => expect(rabbit.stats().listeners[0]).toMatchObject({ running: 1, held: 4, handled: 1 }));
  await rabbit.admin.queueInfo('events');
  expect(rabbit.stats().listeners[0]!.held).toBe(4);
  inbox.releaseAll();
  expect(await inbox.received(30)).toEqual(range(30));
});

test('orderBy keeps the order of each key through local retries', async ({ start, peer }) => {
  const rabbit = await start({ queues });
  const done: number[] = [];
  await peer.put('events', ...range(60));
  const options = { ...named(), concurrency: 4, orderBy: (n) => n % 3, retry: { delay: 5 } };
  await rabbit.listen(options, async (n, { attempt }) => {
    await sleep((n as number) % 4);
    if ((n as number) % 7 === 0 && attempt === 1) throw new Error('once');
    done.push(n as number);
  });
  await eventually(() => expect(done).toHaveLength(60));
  for (const key of range(3)) expect(done.filter((n) => n % 3 === key)).toEqual(range(60).filter((n) => n % 3 === key));
});

test('batches, and manual acks with "multiple"', async ({ start, peer }) => {
  const rabbit = await start({ queues });
  const batches: unknown[] = [];
  await peer.put('events', ...range(8));
  await rabbit.listen(
    { ...named(), batch: { size: 4, timeout: '20s' }, acknowledgeMode: 'manual' },
    (_, deliveries) => {
      batches.push(deliveries.map(({ offset }) => offset));
      deliveries.at(-1)!.ack({ multiple: true });
    },
  );
  await eventually(() => expect(rabbit.stats().listeners[0]).toMatchObject({ handled: 8, held: 0 }));
  expect(batches).toEqual([range(4), [4, 5, 6, 7]]);
});

test('a contract binds the stream, and checks what is read', async ({ start, peer }) => {
  const message = defineMessage({ exchange: 'amq.topic', key: 'order.{id}', type: z.object({ id: z.number() }) });
  const [rabbit, inbox] = [await start({ queues }), new Inbox()];
  await rabbit.listen({ ...named(), message }, inbox.handler);
  await peer.publish('amq.topic', 'order.1', { id: 'one' });
  await rabbit.template.publish(message, { id: 2 });
  expect(await inbox.received(1)).toEqual([{ id: 2 }]);
  expect((await peer.take('events.totals.dlq')).properties.headers).toMatchObject({
    'x-exception-type': 'ValidationError',
  });
});

test('a request in a stream is read however old it is, and is not answered; @SendTo sends', async ({ start, peer }) => {
  const handled = gate();
  class Enricher {
    @RabbitListener(named())
    @SendTo('', 'results')
    enrich(text: string) {
      handled.open();
      return `${text}!`;
    }
  }
  await start({ queues: [events, { name: 'results' }, { name: 'replies' }] });
  await peer.publish('', 'events', 'a', {
    replyTo: 'replies',
    expiration: '1000',
    headers: { 'x-leveret-deadline': 1 },
  });
  await start({ queues, services: [new Enricher()] });
  await handled.opened;
  expect((await peer.take('results')).content.toString()).toContain('a!');
  expect([await peer.drain('replies'), await contentOf(peer, 'events')]).toEqual([[], ['a']]);
});

test('a delayed message reaches a stream once, with its own exchange and key', async ({ start, peer, log }) => {
  const rabbit = await start({ queues: [{ ...events, bindings: [{ exchange: 'amq.topic', key: '#' }] }] });
  const inbox = new Inbox();
  await rabbit.listen(named(), inbox.handler);
  await logs(log, 'reads from offset 0');
  await rabbit.template.convertAndSend('amq.topic', 'later', { n: 1 }, { delay: 100 });
  expect(await inbox.delivery()).toMatchObject({ exchange: 'amq.topic', routingKey: 'later', attempt: 1, offset: 0 });
  expect(Object.keys(inbox.deliveries[0]!.headers).filter((name) => /leveret|death/.test(name))).toEqual([]);
  expect(await contentOf(peer, 'events')).toEqual([{ n: 1 }]);
});
