import { PublishError } from 'leveret';
import { expect } from 'vitest';
import { eventually, range, test } from '../support/index.js';

const queue = { name: 'q' };

test('a link that goes silent under load loses nothing', async ({ start, proxy, vhost }) => {
  const seen = new Set();
  const rabbit = await start({ url: proxy.url, heartbeat: '1s' });
  await rabbit.listen({ queue, concurrency: 5 }, (n) => {
    if (n === 150 && !seen.has(n)) for (const link of proxy.links) link.silence();
    seen.add(n);
  });

  await Promise.all(
    range(10).map(async (sender) => {
      for (const n of range(50)) await rabbit.template.convertAndSend('', 'q', n * 10 + sender);
    }),
  );

  await vhost.empties('q');
  expect(seen).toEqual(new Set(range(500)));
});

test.for([['exchange'], ['queue'], ['exchange', 'queue']].map((deleted) => ({ deleted })))(
  'with $deleted deleted, each send is delivered or rejected, and all is restored with its bindings',
  async ({ deleted }, { start, peer }) => {
    const seen = new Set();
    const rabbit = await start({ exchanges: [{ name: 'orders' }] });
    const bound = { name: 'q', bindings: [{ exchange: 'orders', key: 'placed' }] };
    await rabbit.listen({ queue: bound }, (n) => void seen.add(n));
    const send = (n) => rabbit.template.convertAndSend('orders', 'placed', n);
    await send('before');
    await eventually(() => expect(seen).toContain('before'));

    if (deleted.includes('exchange')) await peer.channel.deleteExchange('orders');
    if (deleted.includes('queue')) await peer.channel.deleteQueue('q');
    const outcomes = await Promise.allSettled(range(100).map(send));
    await eventually(() => send('after'));

    await eventually(() => expect(seen).toContain('after'));
    for (const [n, outcome] of outcomes.entries()) {
      if (outcome.status === 'fulfilled') expect(seen).toContain(n);
      else expect(outcome.reason).toBeInstanceOf(PublishError);
    }
    await eventually(() => expect(rabbit.health().status).toBe('up'));
  },
);
