import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigError } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, HeldInbox, Inbox, range, rejection, test } from '../support/index.js';
import { opens, quick, quorum, Service } from '../listener/circuit-breaker/support.js';

test('pause() waits for the running handlers, and gives the rest back', async ({ start, peer, vhost, log }) => {
  const [rabbit, inbox] = [await start(), new HeldInbox()];
  const [paused, resumed] = [events(rabbit, 'paused'), events(rabbit, 'resumed')];
  const listener = await rabbit.listen({ queue: { name: 'q' }, concurrency: 2 }, inbox.handler);
  await peer.put('q', ...range(50));
  await inbox.received(2);

  let isDone = false;
  const pausing = Promise.all([listener.pause(), listener.pause()]).then(() => (isDone = true));
  await vhost.reaches('q', { ready: 18, unacked: 32 });
  expect(isDone).toBe(false);
  inbox.releaseAll();
  await pausing;

  await vhost.reaches('q', { ready: 48, unacked: 0 });
  const pause = { by: 'call', since: expect.any(Date), reason: 'pause() was called.' };
  expect(rabbit.health()).toMatchObject({ status: 'up', listeners: [{ status: 'paused', paused: pause }] });
  expect([inbox.payloads, paused]).toEqual([[0, 1], [{ listenerId: 'q', ...pause }]]);

  await Promise.all([listener.resume(), listener.resume()]);
  expect([await peer.consumers('q'), rabbit.health().listeners[0]!.status]).toEqual([1, 'up']);
  expect(await inbox.received(50)).toEqual(range(50));
  expect([resumed, log.complaints]).toEqual([[{ listenerId: 'q' }], []]);
});

test.for([
  ['by default', {}],
  ['with orderBy', { orderBy: () => 1, concurrency: 4 }],
  ['with manual acks', { acknowledgeMode: 'manual' }],
] as const)(
  'thirty pauses on a quorum queue park and drop nothing, %s',
  async ([, options], { start, peer, vhost }) => {
    await vhost.policy('^q$', { 'delivery-limit': 5 });
    const rabbit = await start({ queues: [quorum] });
    const inbox = new Inbox((_, delivery) => sleep(10).then(() => void setTimeout(() => delivery.ack(), 5)));
    await peer.put('q', ...range(100));
    const listener = await rabbit.listen({ queue: 'q', ...options }, inbox.handler);

    for (const _ of range(30)) {
      await listener.pause();
      const calls = inbox.payloads.length;
      await sleep(15);
      expect(inbox.payloads).toHaveLength(calls);
      await listener.resume();
    }

    expect(await inbox.received(100)).toEqual(range(100));
    expect(await peer.payloads('q.dlq')).toEqual([]);
  },
);

test('messages that are on their way as a pause begins keep their place in a quorum queue', async ({ start, peer }) => {
  const [rabbit, inbox] = [await start({ queues: [quorum] }), new HeldInbox()];
  const listener = await rabbit.listen({ queue: 'q', prefetch: 5000 }, inbox.handler);
  let [sent, isPaused] = [0, false];
  const keepSending = async () => {
    while (!isPaused) await peer.put('q', sent++);
  };
  const senders = range(3).map(keepSending);
  await inbox.received(1);

  const pausing = listener.pause().then(() => (isPaused = true));
  inbox.releaseAll();
  await Promise.all([pausing, ...senders]);
  await listener.resume();

  expect(await inbox.received(sent)).toEqual(range(sent));
});

test.for([
  ['deletes itself', { autoDelete: true }, {}],
  ['deletes itself, under no-ack', { autoDelete: true }, { acknowledgeMode: 'none' }],
  ['expires', { expires: 1000 }, {}],
  ['is quorum and expires', { expires: 1000, type: 'quorum' }, {}],
  ['expires by a policy', {}, {}],
  ['is declared by someone else', undefined, {}],
] as const)('a queue that %s outlasts a pause', async ([name, queue, options], { start, peer, vhost }) => {
  if (name.includes('policy')) await vhost.policy('^q$', { expires: 2000 });
  if (!queue) await peer.channel.assertQueue('q', { autoDelete: true });
  const [rabbit, inbox] = [await start(), new Inbox()];
  const listener = await rabbit.listen({ queue: queue ? { name: 'q', ...queue } : 'q', ...options }, inbox.handler);

  await listener.pause();
  await peer.put('q', ...range(50));
  await peer.channel.assertQueue('clock', { expires: 3000 });
  await eventually(async () => expect(await vhost.queueNames()).not.toContain('clock'));
  expect(inbox.payloads).toEqual([]);

  await listener.resume();
  expect(await inbox.received(50)).toEqual(range(50));
});

test('under no-ack, what has arrived waits in the process, and a stop handles it', async ({ start, peer, vhost }) => {
  const [rabbit, inbox] = [await start(), new HeldInbox()];
  const listener = await rabbit.listen({ queue: { name: 'q' }, acknowledgeMode: 'none' }, inbox.handler);
  await peer.put('q', 0, 1, 2);
  await eventually(() => expect(rabbit.stats().listeners[0]!.held).toBe(2));

  const pausing = listener.pause();
  inbox.releaseAll();
  await pausing;
  await peer.put('q', 3);
  await vhost.reaches('q', { ready: 1, unacked: 0 });
  expect(inbox.payloads).toEqual([0]);

  await listener.stop();
  expect(inbox.payloads).toEqual([0, 1, 2]);
});

test('handlers can pause their own listener', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const inbox = new HeldInbox(() => rabbit.listener('q').pause());
  await rabbit.listen({ queue: { name: 'q' }, concurrency: 3 }, inbox.handler);
  await peer.put('q', ...range(10));
  await inbox.received(3);

  inbox.releaseAll();

  await vhost.reaches('q', { ready: 7, unacked: 0 });
  expect(inbox.payloads).toEqual([0, 1, 2]);
});

test('a local retry does not start during a pause', async ({ start, peer, vhost }) => {
  const [rabbit, service] = [await start(), new Service()];
  const listener = await rabbit.listen({ queue: { name: 'q' }, retry: { delay: 300, mode: 'local' } }, service.handler);
  service.isDown = true;
  const pausing = new Promise((resolve) => rabbit.on('retry', () => resolve(listener.pause())));
  await peer.put('q', 0, 1);
  await pausing;

  await vhost.reaches('q', { ready: 2, unacked: 0 });
  service.isDown = false;
  await listener.resume();
  expect(await service.received(3)).toEqual([0, 0, 1]);
});

test('a pause lasts from before the start, and through a reconnect', async ({ create, peer, proxy }) => {
  const [rabbit, inbox] = [create({ url: proxy.url }), new Inbox()];
  const connected = events(rabbit, 'connected');
  const listener = await rabbit.listen({ queue: { name: 'q' } }, inbox.handler);
  await listener.pause();
  await rabbit.start();
  await peer.put('q', 1);
  proxy.cut();
  await eventually(() => expect([connected.length, rabbit.health().status]).toEqual([4, 'up']));
  expect([await peer.consumers('q'), inbox.payloads]).toEqual([0, []]);

  await listener.start();
  expect(await inbox.received(1)).toEqual([1]);
});

test('stop() ends a pause, and resume() does not undo a stop', async ({ start, peer }) => {
  const rabbit = await start();
  const listener = await rabbit.listen({ queue: { name: 'q' } }, () => {});
  await listener.pause();
  await listener.stop();
  await listener.resume();
  expect([await peer.consumers('q'), rabbit.health().listeners]).toEqual([
    0,
    [{ id: 'q', queues: ['q'], status: 'stopped' }],
  ]);

  await listener.close();
  expect(await rejection(listener.pause())).toBeInstanceOf(ConfigError);
});

test('a probe that succeeds does not undo a pause', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const inbox = new HeldInbox((n) => n > 1 || Promise.reject(new Error('down')));
  const circuitBreaker = { ...quick, minimumCalls: 1 };
  const listener = await rabbit.listen({ queue: { name: 'q' }, retry: false, circuitBreaker }, inbox.handler);
  await peer.put('q', 0, 1, 2, 3);
  for (const n of range(2)) await inbox.received(n + 1).then(() => inbox.release(n));
  await inbox.received(3);
  await opens(rabbit);

  const pausing = listener.pause();
  inbox.releaseAll();
  await pausing;

  await vhost.reaches('q', { ready: 3, unacked: 0 });
  expect([inbox.payloads, rabbit.health().listeners[0]!.paused?.by]).toEqual([[0, 1, 2], 'call']);
});

test('resume() closes the circuit breaker', async ({ start, peer }) => {
  const [rabbit, service] = [await start(), new Service()];
  service.isDown = true;
  const options = { queue: { name: 'q' }, retry: false, circuitBreaker: { delay: '1h' } } as const;
  const listener = await rabbit.listen(options, service.handler);
  await peer.put('q', ...range(10));
  await opens(rabbit);

  service.isDown = false;
  await listener.resume();

  await service.finishes(range(10));
  expect(rabbit.health().listeners[0]!.status).toBe('up');
});

test('resume() resolves for a listener that is still starting', async ({ start }) => {
  const rabbit = await start();
  const listener = await rabbit.listen({ queue: { name: 'q' } }, () => {});
  await listener.stop();
  const started = listener.start();
  await listener.pause();

  await Promise.all([listener.resume(), started]);
  expect(rabbit.health().listeners[0]!.status).toBe('up');
});
