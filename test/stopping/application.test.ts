import { once } from 'node:events';
import { RabbitError } from 'leveret';
import { expect } from 'vitest';
import { eventually, gate, HeldInbox, Inbox, range, rejection, test } from '../support/index.js';

const queue = { name: 'q' };

test('stop() takes no new work, lets handlers finish and send, and flushes their acks', async ({
  start,
  peer,
  vhost,
  proxy,
}) => {
  const rabbit = await start({ url: proxy.url, queues: [{ name: 'out' }] });
  const inbox = new HeldInbox(async (n) => {
    await rabbit.admin.queueInfo('out');
    await rabbit.template.convertAndSend('', 'out', n);
  });
  await rabbit.listen({ queue, concurrency: 20 }, inbox.handler);
  await peer.put('q', ...range(50));
  await inbox.received(20);

  const stopping = rabbit.stop();
  await eventually(async () => expect(await peer.consumers('q')).toBe(0));
  inbox.releaseAll();
  await stopping;

  await vhost.reaches('q', { ready: 30, unacked: 0 });
  expect(inbox.payloads).toEqual(range(20));
  expect(await peer.payloads('q')).toEqual(range(50).slice(20));
  expect(new Set(await peer.payloads('out'))).toEqual(new Set(range(20)));
  await eventually(() => expect(proxy.links.size).toBe(0));
});

test('a handler that fails during stop() still has its message parked', async ({ start, peer }) => {
  const inbox = new HeldInbox(() => Promise.reject(new Error('no')));
  const rabbit = await start();
  await rabbit.listen({ queue, retry: false }, inbox.handler);
  await peer.put('q', 1);
  await inbox.received(1);

  const stopping = rabbit.stop();
  inbox.releaseAll();
  await stopping;

  expect([await peer.payloads('q'), await peer.payloads('q.dlq')]).toEqual([[], [1]]);
});

test('past its deadline, stop() aborts the signal and hands the message back', async ({ start, peer, vhost }) => {
  const inbox = new Inbox((_, { signal }) => once(signal, 'abort').then(() => signal.throwIfAborted()));
  const rabbit = await start();
  await rabbit.listen({ queue, retry: false }, inbox.handler);
  await peer.put('q', 1);
  const { signal } = await inbox.delivery();

  await rabbit.stop({ timeout: 100 });

  expect(signal.aborted).toBe(true);
  await vhost.reaches('q', { ready: 1, unacked: 0 });
  expect(await peer.payloads('q.dlq')).toEqual([]);
});

test('stop() returns although a handler never does, or the network is silent', async ({ start, peer, proxy }) => {
  const inbox = new HeldInbox();
  const rabbit = await start({ url: proxy.url, heartbeat: '1m' });
  await rabbit.listen({ queue }, inbox.handler);
  await peer.put('q', 1);
  await inbox.received(1);
  proxy.silence();

  await rabbit.stop({ timeout: 100 });

  await eventually(() => expect(proxy.links.size).toBe(0));
});

test('under none, stop() finishes what the broker has already forgotten', async ({ start, peer, vhost }) => {
  const inbox = new HeldInbox();
  const rabbit = await start();
  await rabbit.listen({ queue, acknowledgeMode: 'none' }, inbox.handler);
  await peer.put('q', ...range(5));
  await vhost.empties('q');

  const stopping = rabbit.stop();
  inbox.releaseAll();
  await stopping;

  expect(inbox.payloads).toEqual(range(5));
});

test('inside a handler, stop() waits for the others, and that one is still acked', async ({
  start,
  peer,
  vhost,
  proxy,
}) => {
  const steps: string[] = [];
  const other = gate();
  const rabbit = await start({ url: proxy.url });
  await rabbit.listen({ queue, concurrency: 2 }, async (payload) => {
    await (payload === 'other' ? other.opened : rabbit.stop({ timeout: '1h' }));
    steps.push(payload as string);
  });

  await peer.put('q', 'other', 'stopper');
  await eventually(async () => expect(await peer.consumers('q')).toBe(0));
  other.open();

  await eventually(() => expect(proxy.links.size).toBe(0));
  expect(steps).toEqual(['other', 'stopper']);
  await vhost.empties('q');
});

test('stop() waits for sends that nobody awaited', async ({ start, peer }) => {
  const rabbit = await start({ queues: [queue] });

  const sends = Promise.all(range(100).map((n) => rabbit.template.convertAndSend('', 'q', n)));
  await rabbit.stop();

  await sends;
  expect(await peer.payloads('q')).toEqual(range(100));
});

test('after stop(), calls reject until the next start()', async ({ start }) => {
  const inbox = new Inbox();
  const rabbit = await start();
  await rabbit.listen({ queue }, inbox.handler);

  await Promise.all([rabbit.stop(), rabbit.stop()]);
  expect(rabbit.health().status).toBe('down');
  for (const call of [() => rabbit.template.convertAndSend('', 'q', 1), () => rabbit.admin.queueInfo('q')]) {
    const error = await rejection(call());
    expect(error).toBeInstanceOf(RabbitError);
    expect(error.message).toContain('stopped');
  }

  await rabbit.start();
  await rabbit.template.convertAndSend('', 'q', 2);
  expect(await inbox.received(1)).toEqual([2]);
});

test('stop() ends a start() that waits for the broker', async ({ create, proxy }) => {
  proxy.refuse();
  const rabbit = create({ url: proxy.url, startTimeout: '1h' });
  const starting = rejection(rabbit.start());
  await eventually(() => expect(proxy.refused).toBeGreaterThan(0));

  await rabbit.stop();

  expect((await starting).message).toMatch(/stop/);
});

test('disposing stops the application', async ({ start, peer }) => {
  {
    await using rabbit = await start();
    await rabbit.listen({ queue }, () => {});
  }

  expect(await peer.consumers('q')).toBe(0);
});
