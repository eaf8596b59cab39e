import { expect } from 'vitest';
import { eventually, events, HeldInbox, range, test } from '../../support/index.js';

const queue = { name: 'q' };
const summary = (settled) => settled.map(({ delivery, status }) => `${delivery.attempt} ${status}`);

test.for(['broker', 'local'] as const)(
  'it fires once for each attempt, with %s retries',
  async (mode, { start, peer }) => {
    const rabbit = await start();
    const settled = events(rabbit, 'settled');
    const error = new Error('no');
    await rabbit.listen({ id: 'it', queue, retry: { attempts: 3, delays: [10, 20], mode } }, () =>
      Promise.reject(error),
    );

    await peer.publish('', 'q', 1);

    await eventually(() => expect(summary(settled)).toEqual(['1 retried', '2 retried', '3 parked']));
    expect(settled).toMatchObject([{ listenerId: 'it', error, delay: 10 }, { delay: 20 }, { error }]);
  },
);

test('acks that are written together fire one event each, in order, with the result', async ({
  start,
  peer,
  vhost,
}) => {
  const rabbit = await start();
  const listener = await rabbit.listen({ queue, autoStartup: false }, (n) => n);
  for (const n of range(20)) await peer.publish('', 'q', n);
  const settled = events(rabbit, 'settled');

  await listener.start();

  await eventually(() => expect(settled.map(({ result }) => result)).toEqual(range(20)));
  await vhost.empties('q');
});

test('an attempt whose channel is lost is requeued, and its late return is no event', async ({
  start,
  peer,
  proxy,
}) => {
  const rabbit = await start({ url: proxy.url });
  const settled = events(rabbit, 'settled');
  const inbox = new HeldInbox();
  await rabbit.listen({ queue }, inbox.handler);
  await peer.publish('', 'q', 1);
  await inbox.received(1);

  proxy.cut();
  await eventually(() => expect(summary(settled)).toEqual(['1 requeued']));
  inbox.releaseAll();

  await eventually(() => expect(summary(settled)).toEqual(['1 requeued', '1 handled']));
  expect(settled.map(({ delivery }) => delivery)).toEqual(inbox.deliveries);
});

test('a manual ack after the handler has returned fires it', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const settled = events(rabbit, 'settled');
  const inbox = new HeldInbox();
  inbox.releaseAll();
  await rabbit.listen({ queue, acknowledgeMode: 'manual' }, inbox.handler);
  await peer.publish('', 'q', 1);
  const delivery = await inbox.delivery();
  await vhost.reaches('q', { ready: 0, unacked: 1 });
  expect([settled, delivery.state]).toEqual([[], 'open']);

  delivery.ack();
  delivery.ack();

  await vhost.empties('q');
  await eventually(() => expect([summary(settled), delivery.state]).toEqual([['1 handled'], 'acked']));
});
