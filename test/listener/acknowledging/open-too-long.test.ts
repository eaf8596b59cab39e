import { expect, onTestFinished, vi } from 'vitest';
import { baseTest as test, Inbox } from '../../support/index.js';

const MINUTE = 60_000;

// Alone in its file, since it takes over the clock.
test("a message left open is named once, before it meets the broker's 30 minutes", async ({ start, peer, log }) => {
  const rabbit = await start();
  const inbox = new Inbox();
  // amqplib's heartbeat already runs on the real clock.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  await rabbit.listen({ queue: { name: 'q' }, acknowledgeMode: 'manual' }, inbox.handler);
  await peer.publish('', 'q', 1, { messageId: 'forgotten' });
  await inbox.received(1);

  vi.advanceTimersByTime(20 * MINUTE);
  expect(log.complaints).toEqual([]);
  vi.advanceTimersByTime(9 * MINUTE);
  expect(log.complaints).toEqual([expect.stringMatching(/"forgotten".*25 minutes.*consumer_timeout/)]);
});
