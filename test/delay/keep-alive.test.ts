import { expect } from 'vitest';
import { eventually, Inbox, test } from '../support/index.js';

// An application keeps its helper queues in use 10 s after its start, and then every 50 s.

const failOnce = () => new Inbox((_, { attempt }) => attempt === 1 && Promise.reject(new Error('later')));

test('a retry is sent on by a connection with few channels', { timeout: 60_000 }, async ({ start, peer, vhost }) => {
  const inbox = failOnce();
  const rabbit = await start({ channelMax: 8 });
  await rabbit.listen({ queue: { name: 'q' }, retry: { delays: ['17s'] } }, inbox.handler);
  await peer.put('q', 1);
  await eventually(async () => expect(await vhost.queueNames()).toContain('q.retry.17000'));
  await peer.deliver('q.retry.17000', 5);

  await eventually(() => expect(inbox.payloads).toEqual([1, 1]), 40_000);
});
