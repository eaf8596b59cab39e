import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { named, queues, saves } from '../streams/support.js';
import { eventually, HeldInbox, Inbox, type Peer, range } from '../support/index.js';
import { testWithShortConsumerTimeout } from '../support/own-broker.js';

// Longer than the 2 s for which a lock's holder keeps each token. The shortest that RabbitMQ supports is a minute.
const test = testWithShortConsumerTimeout(3000);

/** Lets the broker's consumer timeout pass several times, as a consumer that acks nothing shows. */
async function outlastTimeouts(peer: Peer) {
  await peer.channel.assertQueue('witness', { arguments: { 'x-queue-type': 'quorum' } });
  await peer.put('witness', 1);
  for (const _ of range(3)) {
    const channel = await peer.openChannel();
    await new Promise((resolve) => {
      channel.on('error', resolve);
      void channel.consume('witness', (message) => void (message ?? channel.close().then(resolve)));
    });
  }
}

test('a reader that is idle for longer than the consumer timeout stays the reader', async ({ start, peer, log }) => {
  const [reader, standby] = [new Inbox(), new Inbox()];
  await (await start({ queues })).listen(named(), reader.handler);
  await (await start({ queues })).listen(named(), standby.handler);
  await peer.put('events', 0);
  await saves(peer, 0);
  await outlastTimeouts(peer);
  await peer.put('events', 1);
  expect([await reader.received(2), standby.payloads, log.complaints]).toEqual([[0, 1], [], []]);
});

test.for([
  ['totals', 4],
  ['totals', 100],
  [undefined, 4],
] as const)(
  'the reader %s with a prefetch of %i finishes a job that is longer than the consumer timeout, and repeats nothing',
  async ([reader, prefetch], { start, peer, log }) => {
    const [rabbit, inbox, standby] = [await start({ queues }), new HeldInbox(), new Inbox()];
    for (const n of range(20)) await peer.put('events', n);
    await rabbit.listen({ ...named({ reader }), prefetch }, inbox.handler);
    if (reader) await (await start({ queues })).listen(named(), standby.handler);
    const job = await inbox.delivery();
    await outlastTimeouts(peer);
    expect([job.signal.aborted, rabbit.health().status]).toEqual([false, 'up']);
    expect(rabbit.stats().listeners[0]).toMatchObject({ running: 1, held: Math.min(prefetch, 20) - 1 });

    inbox.releaseAll();
    await peer.put('events', 20);
    expect([await inbox.received(21), standby.payloads, log.complaints]).toEqual([range(21), [], []]);
    if (reader) await saves(peer, 20);
  },
);

test('a slow reader that is busy for longer than the consumer timeout handles each message once', async ({
  start,
  peer,
  log,
}) => {
  const [rabbit, inbox] = [await start({ queues }), new Inbox(() => sleep(300))];
  await peer.put('events', ...range(30));
  await rabbit.listen(named(), inbox.handler);
  await eventually(() => expect(rabbit.stats().listeners[0]!.handled).toBe(30));
  expect([inbox.payloads, log.complaints]).toEqual([range(30), []]);
});
