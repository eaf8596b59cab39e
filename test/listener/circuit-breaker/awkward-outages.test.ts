import { RetryAfterError } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, gate, HeldInbox, Inbox, range, test } from '../../support/index.js';
import { isDown, opens, quick, quorum, Service } from './support.js';

const hasty = { delay: 5, maxDelay: 5 };

test('a probe that times out and does not return is followed by the next', async ({ start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  let hangsOnce = false;
  const hanging = gate();
  service.isDown = true;
  const options = { queue: { name: 'q' }, concurrency: 10, timeout: 100, retry: false, circuitBreaker: quick } as const;
  await rabbit.listen(options, (payload, delivery) => {
    if (!hangsOnce) return service.handler(payload, delivery);
    hangsOnce = service.isDown = false;
    return hanging.opened;
  });
  await peer.put('q', ...range(20));
  await opens(rabbit);

  hangsOnce = true;
  await eventually(() => expect(service.done).toHaveLength(19));
  hanging.open();
  await service.finishes(range(20));
});

test('a probe that is told to retry later is not followed at once', async ({ start, peer }) => {
  const rabbit = await start({ queues: [{ name: 'q' }] });
  const times: number[] = [];
  await peer.put('q', ...range(100));
  await rabbit.listen({ queue: 'q', retry: { attempts: 2, delay: '1h' }, circuitBreaker: { delay: 100 } }, () => {
    if (!rabbit.health().listeners[0]!.paused) throw new Error('down');
    times.push(performance.now());
    throw new RetryAfterError(60_000);
  });

  await eventually(() => expect(times.length).toBeGreaterThan(3));
  expect(times[3]! - times[0]!).toBeGreaterThanOrEqual(300);
});

test("a pause during a suspect's call keeps a strict order", async ({ start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  let paused: Promise<void> | undefined;
  service.isDown = true;
  const listener = await rabbit.listen(
    { queue: { name: 'q', expires: '1h' }, retry: { attempts: 1, mode: 'local' }, circuitBreaker: quick },
    async (payload, delivery) => {
      if (service.payloads.length > 0) await (paused ??= listener.pause());
      return service.handler(payload, delivery);
    },
  );
  await peer.put('q', ...range(5));
  await service.received(2);
  await listener.pause();

  service.isDown = false;
  await listener.resume();
  await service.finishes(range(5));
  expect(service.done).toEqual(range(5));
});

test('one success in an outage parks no message that has failed only as a probe', async ({ start, peer }) => {
  const rabbit = await start();
  const paused = events(rabbit, 'paused');
  let successes = 0;
  const inbox = new Inbox(() => successes-- > 0 || Promise.reject(new Error('down')));
  await rabbit.listen(
    { queue: { name: 'q' }, retry: false, circuitBreaker: { delay: 20, maxDelay: 20 } },
    inbox.handler,
  );
  await peer.put('q', ...range(30));
  await eventually(() => expect(new Set(inbox.payloads).size).toBe(30));

  successes = 1;
  await eventually(() => expect(paused).toHaveLength(2));
  await inbox.received(inbox.payloads.length + 5);
  // The five that opened the breaker have had their last attempt, and their last chance.
  expect(range(5)).toEqual(expect.arrayContaining(await peer.payloads('q.dlq')));
});

test('a second outage parks only what has failed before and after a success', async ({ start, peer }) => {
  const [rabbit, service] = [await start({ queues: [{ name: 'q' }] }), new Service()];
  const [paused, parked] = [events(rabbit, 'paused'), events(rabbit, 'parked')];
  await peer.put('q', ...range(100));
  service.isDown = true;
  await rabbit.listen({ queue: 'q', prefetch: 10, retry: false, circuitBreaker: hasty }, (n, delivery) => {
    if (service.done.length === 20 && paused.length === 1) service.isDown = true;
    return service.handler(n, delivery);
  });
  await eventually(() => expect(service.payloads).toContain(10));

  const failedInFirst = new Set(service.payloads);
  service.isDown = false;
  await eventually(() => expect(paused).toHaveLength(2));
  service.isDown = false;
  await eventually(() => expect(service.done.length + parked.length).toBe(100));
  const lost = await peer.payloads('q.dlq');
  expect([...failedInFirst]).toEqual(expect.arrayContaining(lost));
  expect(new Set([...service.done, ...lost])).toEqual(new Set(range(100)));
});

test.for([
  ['classic', { maxLength: 20 }],
  ['quorum', { maxLength: 20 }],
  ['classic', { maxLengthBytes: 40 }],
] as const)('a full %s queue with %j is not made to drop messages', async ([type, limit], { start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  service.isDown = true;
  const queue = { name: 'q', type, ...limit };
  const listener = await rabbit.listen({ queue, prefetch: 10, retry: false, circuitBreaker: hasty }, service.handler);
  const all = range(30).map((n) => n + 10);
  await peer.put('q', ...all.slice(0, 9));
  await eventually(() => expect(new Set(service.payloads).size).toBe(9));
  await peer.put('q', ...all.slice(9));
  await service.received(service.payloads.length + 150);
  await listener.pause();

  service.isDown = false;
  await listener.resume();
  await service.finishes(all);
});

test('an open breaker does not hide that the queue is gone', async ({ start, peer }) => {
  await start({ queues: [{ name: 'q' }] });
  const rabbit = await start();
  await rabbit.listen({ queue: 'q', retry: false, circuitBreaker: quick }, new Service().handler);
  await peer.put('q', ...range(5).map((n) => `poison ${n}`));
  await opens(rabbit);

  await rabbit.admin.deleteQueue('q');
  await eventually(() =>
    expect(rabbit.health()).toMatchObject({ status: 'down', listeners: [{ paused: { by: 'circuit-breaker' } }] }),
  );
});

test('a key in a long retry does not hold up another', async ({ start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  const orderBy = (payload) => payload.at(-1);
  await rabbit.listen(
    { queue: { name: 'q' }, concurrency: 4, prefetch: 20, orderBy, retry: { delay: '10m' }, circuitBreaker: true },
    service.handler,
  );
  await peer.put('q', 'poison a', ...range(17).map((n) => `${n} a`));
  await service.received(1);

  await peer.put('q', 'b');
  await service.finishes(['b']);
});

test('a stop does not wait for a poison message that it finds while finishing in order', async ({
  start,
  peer,
  proxy,
}) => {
  const [rabbit, inbox] = [await start({ url: proxy.url }), new HeldInbox(() => Promise.reject(new Error('no')))];
  const options = { queue: quorum, orderBy: String, concurrency: 2, retry: false, circuitBreaker: quick } as const;
  const listener = await rabbit.listen(options, inbox.handler);
  await peer.put('q', 'poison');
  await inbox.received(1);
  proxy.cut();
  await eventually(() => expect(inbox.deliveries[0]!.signal.aborted).toBe(true));
  inbox.release(0);
  await inbox.received(2);

  const stopped = listener.stop({ timeout: '1h' });
  inbox.releaseAll();
  await stopped;
  expect((await peer.take('q')).content.toString()).toBe('"poison"');
});

const INTERRUPTIONS = {
  'lost connections': ({ proxy, rabbit }) =>
    new Promise((resolve) => (rabbit.on('disconnected', resolve), proxy.link('consuming').cut())),
  stops: ({ listener }) => listener.stop().then(() => listener.start()),
  'restarts of the application object': ({ rabbit }) => rabbit.stop().then(() => rabbit.start()),
};

test.for(Object.keys(INTERRUPTIONS))(
  'a window that one failing key fills keeps its size and its order across %s',
  async (name, { start, peer, proxy }) => {
    const [rabbit, service] = [await start({ url: proxy.url }), new Service()];
    const queue = { ...quorum, arguments: { 'x-delivery-limit': 1_000_000 } };
    const options = { queue, prefetch: 4, orderBy: () => 'key', retry: { delays: [5] }, circuitBreaker: quick };
    const listener = await rabbit.listen(options, service.handler);
    service.isDown = true;
    await peer.put('q', ...range(20));
    await isDown(rabbit, /keeps failing/);

    for (const _ of range(2)) {
      await INTERRUPTIONS[name]({ proxy, listener, rabbit });
      await service.received(service.payloads.length + 1);
    }
    await eventually(async () => expect((await peer.channel.checkQueue('q')).messageCount).toBe(16));
    service.isDown = false;

    await service.finishes(range(20));
    expect(service.done).toEqual(range(20));
  },
);
