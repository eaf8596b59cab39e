import { expect } from 'vitest';
import { eventually, Inbox, json, range, test } from '../support/index.js';

// An application keeps its helper queues in use 10 s after its start, and then every 50 s.

const ready = async (peer, queue: string) => (await peer.channel.checkQueue(queue)).messageCount;
const failOnce = () => new Inbox((_, { attempt }) => attempt === 1 && Promise.reject(new Error('later')));

test('several processes leave waiting messages in their order', { timeout: 60_000 }, async ({ start, peer, vhost }) => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const retry = { delays: ['20s'] } as const;
  const applications = await Promise.all(range(6).map(() => start()));
  const listen = (name: string) =>
    applications.map((rabbit) => rabbit.listen({ queue: { name }, retry }, failOnce().handler));
  await Promise.all(names.flatMap(listen));
  for (const n of range(4)) {
    for (const name of names) await peer.put(name, n);
    for (const name of names) {
      // The first retry declares it, and asking about a missing queue closes the channel.
      if (n === 0) await eventually(async () => expect(await vhost.queueNames()).toContain(`${name}.retry.20000`));
      await eventually(async () => expect(await ready(peer, `${name}.retry.20000`)).toBe(n + 1));
    }
  }
  for (const name of names) {
    await peer.channel.assertQueue(`spy.${name}`);
    await peer.channel.bindQueue(`spy.${name}`, `${name}.retry.return`, '');
  }

  // Only the first message of a queue can expire. So one that is put back behind a later one is late.
  for (const name of names) {
    await eventually(async () => expect(await ready(peer, `spy.${name}`)).toBe(4), 40_000);
    expect(await peer.payloads(`spy.${name}`)).toEqual(range(4));
  }
});

test('a retry is sent on by a connection with few channels', { timeout: 60_000 }, async ({ start, peer, vhost }) => {
  const inbox = failOnce();
  const rabbit = await start({ channelMax: 8 });
  await rabbit.listen({ queue: { name: 'q' }, retry: { delays: ['17s'] } }, inbox.handler);
  await peer.put('q', 1);
  await eventually(async () => expect(await vhost.queueNames()).toContain('q.retry.17000'));
  await peer.deliver('q.retry.17000', 5);

  await eventually(() => expect(inbox.payloads).toEqual([1, 1]), 40_000);
});

test(
  'a parked message that cannot be copied is not read up to its delivery limit',
  { timeout: 120_000 },
  async ({ start, peer, vhost, log }) => {
    const url = await vhost.user(vhost.name, 'secret', { write: '^[qr](\\.retry.*)?$' });
    const parking = { name: 'q.dlq', type: 'quorum', arguments: { 'x-delivery-limit': 4 } } as const;
    const rabbit = await start({ url, queues: [parking] });
    for (const name of ['q', 'r']) await rabbit.listen({ queue: { name } }, () => {});
    await peer.put('q.dlq', 'parked');
    await peer.deliver('q.dlq', 3);
    // The lock of the other parking queue shows the rounds.
    await peer.put('r.dlq', 'other');

    for (const _ of range(2)) {
      await eventually(async () => expect(await vhost.queueNames()).toContain('r.dlq.lock'), 60_000);
      await eventually(async () => expect(await vhost.queueNames()).not.toContain('r.dlq.lock'));
    }

    expect((await peer.drain('q.dlq')).map(json)).toEqual(['parked']);
    expect(log.text).toContain('"q.dlq" is no longer kept in use');
  },
);
