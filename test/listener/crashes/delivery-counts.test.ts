import { expect, inject } from 'vitest';
import { eventually, HeldInbox, Inbox, range, test } from '../../support/index.js';
import { isAtLeast } from '../../support/version.js';

const quorum = { name: 'q', type: 'quorum' } as const;
const isVersion3 = !isAtLeast('4', inject('broker'));

/** Takes the first message and closes the channel on it, so many times. */
async function bounce(peer, queue: string, times: number) {
  for (const _ of range(times)) {
    const channel = await peer.openChannel();
    await eventually(async () => expect(await channel.get(queue)).toBeTruthy());
    await channel.close();
  }
}

test.for([12, 20])(
  'a message that a limit of %i dead-lettered is handled in the next queue',
  async (limit, { start, peer }) => {
    const work = { ...quorum, deadLetter: { exchange: '', key: 'dead' }, arguments: { 'x-delivery-limit': limit } };
    const rabbit = await start({ queues: [work, { name: 'dead', type: 'quorum' }] });
    await peer.put('q', 1);
    await bounce(peer, 'q', limit + 1);
    const inbox = new Inbox();

    await rabbit.listen({ queue: 'dead' }, inbox.handler);

    expect(await inbox.received(1)).toEqual([1]);
  },
);

test.skipIf(isVersion3).for(['argument', 'policy'])(
  'with a limit of -1 by %s, a message that came back 25 times is handled',
  async (by, { start, peer, vhost }) => {
    if (by === 'policy') await vhost.policy('^q$', { 'delivery-limit': -1 });
    const rabbit = await start({
      queues: [{ ...quorum, arguments: by === 'argument' ? { 'x-delivery-limit': -1 } : {} }],
    });
    await peer.put('q', 1);
    await bounce(peer, 'q', 25);
    const inbox = new Inbox();

    await rabbit.listen({ queue: 'q' }, inbox.handler);

    expect(await inbox.received(1)).toEqual([1]);
  },
);

test('a limit of -1 is refused on RabbitMQ 3 alone', async ({ start }) => {
  const starting = start({ queues: [{ ...quorum, arguments: { 'x-delivery-limit': -1 } }] });

  const outcome = await starting.then(() => 'started', String);

  expect(outcome).toContain(isVersion3 ? 'negative x-delivery-limit' : 'started');
});

test('lost links under a low limit do not use up the messages that wait behind a slow one', async ({
  start,
  peer,
  vhost,
  proxy,
}) => {
  await vhost.policy('^q$', { 'delivery-limit': 5 });
  const [slow, others] = [new HeldInbox(), new Inbox()];
  const rabbit = await start({ url: proxy.url, queues: [quorum] });
  await peer.put('q', 'slow', ...range(10));
  await rabbit.listen({ queue: 'q' }, (payload, delivery) =>
    (payload === 'slow' ? slow : others).handler(payload, delivery),
  );

  for (const cuts of range(5)) {
    await slow.received(cuts + 1);
    proxy.link('consuming').cut();
    await eventually(() => expect(slow.deliveries[cuts]!.signal.aborted).toBe(true));
    slow.release(cuts);
  }
  slow.releaseAll();

  await eventually(() => expect(new Set(others.payloads)).toEqual(new Set(range(10))));
  expect(Math.max(...others.deliveries.map(({ headers }) => Number(headers['x-delivery-count'] ?? 0)))).toBeLessThan(5);
});

test.for(isVersion3 ? ['classic'] : ['classic', 'quorum'])(
  'where the default queue type is %s, so is the parking queue',
  async (type, { start, vhost }) => {
    await vhost.api('PUT', `vhosts/${vhost.name}`, { default_queue_type: type });

    await (await start()).listen({ queue: { name: 'q' } }, () => {});

    const { type: actual, arguments: table } = await vhost.queue('q.dlq');
    expect([actual, table['x-delivery-limit']]).toEqual([type, type === 'quorum' ? 2 ** 31 - 1 : undefined]);
  },
);
