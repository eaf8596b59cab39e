import { expect } from 'vitest';
import { range, test } from '../support/index.js';

test('100,000 sends in one Promise.all all succeed', { timeout: 120_000 }, async ({ start, peer }) => {
  // How long they take is the benchmark's business: on a busy machine it passes the default deadline.
  const rabbit = await start({ queues: [{ name: 'q' }], template: { timeout: '2m' } });

  await Promise.all(range(100_000).map((n) => rabbit.template.convertAndSend('', 'q', { n })));

  expect((await peer.channel.checkQueue('q')).messageCount).toBe(100_000);
});
