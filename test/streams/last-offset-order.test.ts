// With lastOffset, a handler's commit stands for all earlier messages, so none may start before those are settled.
import type { Delivery } from 'leveret';
import { expect } from 'vitest';
import { eventually, Inbox, range, test } from '../support/index.js';
import { logs, named, offsetsOf, queues } from './support.js';

const reader = named({ lastOffset: () => undefined });

test.for([undefined, { size: 2, timeout: 10_000 }])(
  'nothing overtakes a message that is not parked yet, with the batch %j',
  async (batch, { start, peer, log }) => {
    const rabbit = await start({ queues });
    await peer.channel.assertQueue('events.totals.dlq', { maxLength: 0, overflow: 'reject-publish' });
    await peer.put('events', 'a', 'bad', 'b', 'c');
    const seen: unknown[] = [];
    const handle = (payload: unknown, delivery: Delivery) => {
      seen.push(payload);
      if (payload === 'bad') delivery.fail(new Error('bad'));
    };
    const options = { ...reader, retry: false as const };
    await (batch
      ? rabbit.listen({ ...options, batch }, (payloads, deliveries) =>
          payloads.forEach((payload, index) => handle(payload, deliveries[index]!)),
        )
      : rabbit.listen(options, handle));
    await logs(log, 'cannot move');
    expect(seen).toEqual(['a', 'bad']);

    await peer.channel.deleteQueue('events.totals.dlq');
    await eventually(() => expect(seen).toEqual(['a', 'bad', 'b', 'c']));
  },
);

test('nothing overtakes a message that fails after its handler has returned', async ({ start, peer }) => {
  const rabbit = await start({ queues });
  await peer.put('events', ...range(4));
  const inbox = new Inbox((payload, delivery) => {
    setImmediate(() => (payload === 1 && delivery.attempt === 1 ? delivery.fail(new Error('once')) : delivery.ack()));
  });
  await rabbit.listen({ ...reader, acknowledgeMode: 'manual', retry: { attempts: 2, delay: 20 } }, inbox.handler);
  await inbox.received(5);
  expect(offsetsOf(inbox)).toEqual([0, 1, 1, 2, 3]);
});

test('batches still fill up, far beyond the prefetch', async ({ start, peer }) => {
  const rabbit = await start({ queues });
  const batches: unknown[][] = [];
  await rabbit.listen({ ...reader, batch: { size: 10, timeout: 60_000 } }, (payloads) => void batches.push(payloads));
  await peer.put('events', ...range(200));
  await eventually(() => expect(batches.flat()).toEqual(range(200)));
  expect(batches).toHaveLength(20);
});
