import { describe, expect } from 'vitest';
import { partitionOf } from '../../partitions/support.js';
import { eventually, events, HeldInbox, Inbox, range, test } from '../../support/index.js';
import { opens, parks, quick, Service } from '../circuit-breaker/support.js';

interface Kind {
  name: string;
  type: 'classic' | 'quorum' | 'stream';
  options?: object;
  /** Missing if it skips a failed message. */
  parking?: string;
  /** Its position lives in the process, and ends with a stop. */
  forgetsAtStop?: boolean;
}

/** A key for each payload. They share one partition, which keeps their order. */
const inFirstPartition = (payload) =>
  range(100)
    .map((salt) => `${payload} ${salt}`)
    .find((key) => partitionOf(key, 2) === 0);

const KINDS: Kind[] = [
  { name: 'a classic queue', type: 'classic', parking: 'q.dlq' },
  { name: 'a quorum queue', type: 'quorum', parking: 'q.dlq' },
  { name: 'an ordered queue with a lock', type: 'quorum', options: { orderBy: String }, parking: 'q.dlq' },
  {
    name: 'a partitioned queue',
    type: 'quorum',
    options: { orderBy: inFirstPartition, partitions: 2 },
    parking: 'q.dlq',
  },
  { name: 'a named stream reader', type: 'stream', options: { stream: { reader: 'r' } }, parking: 'q.r.dlq' },
  { name: 'an unnamed stream reader', type: 'stream', options: { stream: {} }, forgetsAtStop: true },
];

describe.for(KINDS)('$name', ({ type, options, parking, forgetsAtStop }) => {
  const listen = (rabbit, handler, more = {}) =>
    rabbit.listen({ queue: { name: 'q', type }, ...options, ...more }, handler);
  const isEmptyHanded = (rabbit) =>
    eventually(() => expect(rabbit.stats().listeners[0]).toMatchObject({ running: 0, held: 0 }));

  test('hands over each message once and in order, through many windows', async ({ start, peer, log }) => {
    const [rabbit, inbox] = [await start(), new Inbox()];
    await listen(rabbit, inbox.handler, { prefetch: 4 });
    await peer.put('q', ...range(50));

    expect(await inbox.received(50)).toEqual(range(50));
    await isEmptyHanded(rabbit);
    expect([rabbit.health().status, log.complaints]).toEqual(['up', []]);
  });

  test('runs as many handlers as its concurrency, and holds no more than its prefetch', async ({ start, peer }) => {
    const [rabbit, inbox] = [await start(), new HeldInbox()];
    await listen(rabbit, inbox.handler, { concurrency: 3, prefetch: 8 });
    for (const n of range(30)) await peer.put('q', n);

    await eventually(() => expect(rabbit.stats().listeners[0]).toMatchObject({ running: 3, held: 5 }));
    inbox.releaseAll();
    expect(await inbox.received(30)).toEqual(range(30));
  });

  test('retries a failed message, gives up on it, and goes on', async ({ start, peer }) => {
    const [rabbit, service] = [await start(), new Service()];
    const settled = events(rabbit, 'settled');
    await listen(rabbit, service.handler, { retry: { attempts: 3, delay: 5 } });
    await peer.put('q', 0, 'poison', 1);

    await eventually(() => expect(settled.map(({ status }) => status)).toContain(parking ? 'parked' : 'dropped'));
    await service.finishes([0, 1]);
    expect(service.callsFor('poison')).toBe(3);
    if (parking) expect(await peer.payloads(parking)).toEqual(['poison']);
  });

  test('delivers a requeued message again, with no attempt used', async ({ start, peer }) => {
    const rabbit = await start();
    const inbox = new Inbox((_, it) => (it.redelivered ? it.ack() : it.nack({ requeue: true })));
    await listen(rabbit, inbox.handler, { acknowledgeMode: 'manual' });
    await peer.put('q', 0);

    expect(await inbox.delivery(1)).toMatchObject({ attempt: 1, redelivered: true });
    await isEmptyHanded(rabbit);
  });

  test.for(['pause', 'stop'] as const)(
    'finishes the running handler at a %s, and goes on after it',
    async (how, { start, peer, skip }) => {
      skip(how === 'stop' && !!forgetsAtStop, 'It begins at "from" after each start.');
      const [rabbit, inbox] = [await start(), new HeldInbox()];
      const listener = await listen(rabbit, inbox.handler);
      await peer.put('q', ...range(10));
      await inbox.received(1);

      const ended = listener[how]();
      inbox.releaseAll();
      await ended;
      await peer.put('q', 10);
      expect([inbox.payloads, inbox.deliveries[0]!.signal.aborted]).toEqual([[0], false]);

      await listener.start();
      expect(await inbox.received(11)).toEqual(range(11));
    },
  );

  test('aborts a handler that outlasts the stop, and leaves no consumer', async ({ start, peer }) => {
    const [rabbit, inbox] = [await start(), new HeldInbox()];
    const listener = await listen(rabbit, inbox.handler);
    await peer.put('q', 0);
    const { signal } = await inbox.delivery();

    await listener.stop({ timeout: 20 });
    expect([signal.aborted, rabbit.health().listeners[0]!.status]).toEqual([true, 'stopped']);
    await eventually(async () => expect(await peer.consumers('q')).toBe(0));
    inbox.releaseAll();
    if (forgetsAtStop) return;
    await listener.start();
    expect(await inbox.received(2)).toEqual([0, 0]);
  });

  test('loses nothing with its connection', async ({ start, peer, proxy }) => {
    const [rabbit, inbox] = [await start({ url: proxy.url }), new HeldInbox()];
    await listen(rabbit, inbox.handler, { prefetch: 4 });
    await peer.put('q', ...range(10));
    await inbox.received(1);

    proxy.down();
    await eventually(() => expect(rabbit.health().listeners[0]!.status).toBe('down'));
    await peer.put('q', 10);
    proxy.resume();
    inbox.releaseAll();
    await eventually(() => expect(new Set(inbox.payloads)).toEqual(new Set(range(11))));
    await isEmptyHanded(rabbit);
  });

  test('declares its queue again after that was deleted', async ({ start, peer, log }) => {
    const [rabbit, inbox] = [await start(), new Inbox()];
    await listen(rabbit, inbox.handler);
    await peer.put('q', 'old');
    await inbox.received(1);

    await peer.channel.deleteQueue('q');
    await eventually(() => expect([log.text.includes('It will resume'), rabbit.health().status]).toEqual([true, 'up']));
    await peer.put('q', 'new');
    expect(await inbox.received(2)).toEqual(['old', 'new']);
  });

  test.for([undefined, 'a check'])('sits out an outage with %s', async (check, { start, peer }) => {
    const [rabbit, service] = [await start(), new Service()];
    service.isDown = true;
    const circuitBreaker = { ...quick, check: check && service.check };
    await listen(rabbit, service.handler, { concurrency: 3, retry: false, circuitBreaker });
    await peer.put('q', ...range(60));
    await opens(rabbit);

    service.isDown = false;
    await service.finishes(range(60));
    expect(service.done).toHaveLength(60);
    await parks(rabbit, 0);
  });
});
