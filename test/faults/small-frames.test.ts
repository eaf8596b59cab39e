import { RetryAfterError } from 'leveret';
import { expect } from 'vitest';
import { events, Inbox, json } from '../support/index.js';
import { testOnOwnBroker } from '../support/own-broker.js';

const test = testOnOwnBroker(async () => ({ config: { frame_max: 8192 } }));

test('copies stay within frame_max, and keep the headers that fit', async ({ start, peer }) => {
  const rabbit = await start();
  const lost = events(rabbit, 'disconnected');
  const errors = [new Error('no'), new RetryAfterError(1000), new Error('x'.repeat(20_000))];
  const inbox = new Inbox((_, { attempt }) => Promise.reject(errors[attempt - 1]));
  await rabbit.listen({ queue: { name: 'q' }, retry: { delay: 10 } }, inbox.handler);

  await peer.publish('', 'q', 1, { headers: { small: 'kept', medium: 'm'.repeat(3000), large: 'l'.repeat(5000) } });

  const parked = await peer.take('q.dlq');
  expect([json(parked), inbox.payloads.length, lost]).toEqual([1, 3, []]);
  expect(parked.properties.headers).toMatchObject({
    small: 'kept',
    medium: 'm'.repeat(3000),
    'x-leveret-trimmed': 'large',
  });
});
