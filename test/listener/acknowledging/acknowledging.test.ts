import { expect } from 'vitest';
import { eventually, HeldInbox, Inbox, json, range, test } from '../../support/index.js';

const queue = { name: 'q' };
const manual = { queue, acknowledgeMode: 'manual' } as const;

test('auto acks only after the handler resolves', async ({ start, peer, vhost }) => {
  const inbox = new HeldInbox();
  await (await start()).listen({ queue }, inbox.handler);

  await peer.put('q', 1);
  await inbox.received(1);
  expect(await vhost.counts('q')).toEqual({ ready: 0, unacked: 1 });

  inbox.releaseAll();
  await vhost.empties('q');
});

test('manual frees the slot on return, and leaves each message open until its ack', async ({ start, peer, vhost }) => {
  const inbox = new Inbox();
  const rabbit = await start();
  await rabbit.listen({ ...manual, prefetch: 3 }, inbox.handler);

  await peer.put('q', ...range(5));
  await inbox.received(3);
  await vhost.reaches('q', { ready: 2, unacked: 3 });

  inbox.deliveries[1]!.ack();
  await inbox.received(4);
  await vhost.reaches('q', { ready: 1, unacked: 3 });

  await rabbit.stop({ timeout: 100 });
  await vhost.reaches('q', { ready: 4, unacked: 0 });
  expect(await peer.payloads('q')).toEqual([0, 2, 3, 4]);
});

test('under manual, a throw fails the message', async ({ start, peer, vhost }) => {
  await (await start()).listen({ ...manual, retry: false }, () => Promise.reject(new Error('no')));

  await peer.put('q', 1);

  expect(json(await peer.take('q.dlq'))).toBe(1);
  await vhost.empties('q');
});

test('under none the broker forgets a message before it is handled', async ({ start, peer, vhost }) => {
  const inbox = new HeldInbox();
  await (await start()).listen({ queue, acknowledgeMode: 'none' }, inbox.handler);

  await peer.put('q', 1, 2, 3);
  await inbox.received(1);
  await vhost.empties('q');

  inbox.releaseAll();
  expect(await inbox.received(3)).toEqual([1, 2, 3]);
});

test('under none a failure is still retried and parked', async ({ start, peer }) => {
  const inbox = new Inbox(() => Promise.reject(new Error('no')));
  const retry = { attempts: 2, delay: 10 };
  await (await start()).listen({ queue, acknowledgeMode: 'none', retry }, inbox.handler);

  await peer.put('q', 1);

  expect(json(await peer.take('q.dlq'))).toBe(1);
  expect(inbox.payloads).toEqual([1, 1]);
});

// A stray ack makes the broker close the channel, after which the next message would come as a redelivery.
test.for(['auto', 'manual', 'none'] as const)(
  'under %s, settling again does nothing',
  async (acknowledgeMode, { start, peer, vhost, log }) => {
    const inbox = new Inbox((_, delivery) => {
      delivery.ack();
      delivery.ack();
      delivery.ack({ multiple: true });
      delivery.nack({ requeue: true });
      delivery.nack();
      delivery.fail(new Error('too late'));
    });
    await (await start()).listen({ queue, acknowledgeMode, retry: false }, inbox.handler);

    for (const n of range(3)) {
      await peer.put('q', n, n);
      await inbox.received(2 * n + 2);
      await vhost.empties('q');
    }

    expect(inbox.payloads).toEqual([0, 0, 1, 1, 2, 2]);
    expect(await peer.payloads('q.dlq')).toEqual([]);
    expect(log.text).not.toMatch(/delivery tag/i);
  },
);

test('a throw after an ack does not fail the message', async ({ start, peer }) => {
  const rabbit = await start();
  const inbox = new Inbox((_, delivery) => {
    delivery.ack();
    throw new Error('afterwards');
  });
  await rabbit.listen({ queue, retry: false }, inbox.handler);

  await peer.put('q', 1);
  await inbox.received(1);
  await rabbit.stop();

  expect([await peer.payloads('q'), await peer.payloads('q.dlq')]).toEqual([[], []]);
});

test('ack({ multiple }) covers the open messages up to its own', async ({ start, peer, vhost }) => {
  const inbox = new Inbox();
  const rabbit = await start();
  await rabbit.listen(manual, inbox.handler);
  await peer.put('q', ...range(5));
  await inbox.received(5);

  inbox.deliveries[1]!.ack();
  inbox.deliveries[3]!.ack({ multiple: true });
  inbox.deliveries[0]!.nack({ requeue: true });

  await vhost.reaches('q', { ready: 0, unacked: 1 });
  await rabbit.stop({ timeout: 100 });
  await vhost.reaches('q', { ready: 1, unacked: 0 });
  expect(await peer.payloads('q')).toEqual([4]);
});

test('ack({ multiple }) never covers a message that awaits its copy', async ({ start, peer, vhost, proxy }) => {
  const inbox = new Inbox();
  await (await start({ url: proxy.url })).listen({ ...manual, retry: false }, inbox.handler);
  await peer.put('q', 0, 1, 2);
  await inbox.received(3);

  proxy.link('publishing').silence();
  inbox.deliveries[1]!.fail(new Error('no'));
  inbox.deliveries[2]!.ack({ multiple: true });
  await vhost.reaches('q', { ready: 0, unacked: 1 });

  proxy.link('publishing').cut();
  expect(json(await peer.take('q.dlq'))).toBe(1);
  await vhost.empties('q');
});

test('multiple is refused where handlers run side by side', async ({ start, peer }) => {
  const inbox = new Inbox();
  await (await start()).listen({ ...manual, concurrency: 2 }, inbox.handler);
  await peer.put('q', 1);

  const delivery = await inbox.delivery();

  expect(() => delivery.ack({ multiple: true })).toThrow(/multiple.*concurrency/s);
});

test('nack() goes to the recoverer without a retry', async ({ start, peer, vhost }) => {
  const inbox = new Inbox((_, delivery) => delivery.nack());
  await (await start()).listen({ queue }, inbox.handler);

  await peer.put('q', 1);

  expect(json(await peer.take('q.dlq'))).toBe(1);
  await vhost.empties('q');
  expect(inbox.payloads).toEqual([1]);
});

test('nack({ multiple }) takes the earlier open messages along', async ({ start, peer, vhost }) => {
  const inbox = new Inbox();
  await (await start()).listen(manual, inbox.handler);
  await peer.put('q', 0, 1, 2);
  await inbox.received(3);

  inbox.deliveries[1]!.nack({ multiple: true });

  await vhost.reaches('q', { ready: 0, unacked: 1 });
  expect(await peer.payloads('q.dlq')).toEqual([0, 1]);
});

test('nack({ requeue }) brings the message back as a redelivery', async ({ start, peer, vhost }) => {
  const inbox = new Inbox((_, delivery) => delivery.redelivered || delivery.nack({ requeue: true }));
  await (await start()).listen({ queue }, inbox.handler);

  await peer.put('q', 1);

  await inbox.received(2);
  await vhost.empties('q');
  expect(inbox.deliveries.map(({ redelivered }) => redelivered)).toEqual([false, true]);
});

test('a message that is requeued again and again is paced, and others pass it', async ({ start, peer }) => {
  const times: number[] = [];
  const inbox = new Inbox((payload, delivery) => {
    if (payload === 'good') return;
    times.push(performance.now());
    delivery.nack({ requeue: true });
  });
  await (await start()).listen({ queue }, inbox.handler);

  await peer.put('q', 'stubborn');
  await eventually(() => expect(times.at(-1)! - times[0]!).toBeGreaterThan(1000));
  await peer.put('q', 'good');

  await eventually(() => expect(inbox.payloads).toContain('good'));
  expect(times.filter((time) => time - times[0]! <= 1000).length).toBeLessThan(30);
});

test('fail() is a throw: the message is retried, then parked with that error', async ({ start, peer }) => {
  const inbox = new Inbox((_, delivery) => delivery.fail(new RangeError('too far')));
  await (await start()).listen({ queue, retry: { attempts: 2, delay: 10 } }, inbox.handler);

  await peer.put('q', 1);

  const { headers } = (await peer.take('q.dlq')).properties;
  expect(headers).toMatchObject({ 'x-exception-message': 'too far', 'x-exception-type': 'RangeError' });
  expect(inbox.deliveries.map(({ attempt }) => attempt)).toEqual([1, 2]);
});

test('a handler that finishes after a reconnect acks nothing on the new channel', async ({
  start,
  peer,
  vhost,
  proxy,
}) => {
  const inbox = new HeldInbox();
  await (await start({ url: proxy.url })).listen({ queue, concurrency: 2 }, inbox.handler);
  await peer.put('q', 'slow');
  const stale = await inbox.delivery(0);

  proxy.cut();
  expect((await inbox.delivery(1)).redelivered).toBe(true);
  stale.ack();
  inbox.release(0);

  // The marker's ack travels behind any stale one.
  await peer.put('q', 'marker');
  await inbox.received(3);
  inbox.release(2);
  await vhost.reaches('q', { ready: 0, unacked: 1 });
  inbox.release(1);
  await vhost.empties('q');
  expect(inbox.payloads).toEqual(['slow', 'slow', 'marker']);
});
