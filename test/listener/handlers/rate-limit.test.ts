import { expect } from 'vitest';
import { Program } from '../../support/program.js';
import { eventually, range, test } from '../../support/index.js';

const queue = { name: 'q' };

test.for(['broker', 'local'] as const)(
  'no window holds too many calls, %s retries included',
  async (mode, { start, peer }) => {
    const rabbit = await start();
    const times: number[] = [];
    const options = { queue, concurrency: 10, rateLimit: { max: 4, per: 100 }, retry: { delay: 10, mode } };
    await rabbit.listen(options, (n, { attempt }) => {
      times.push(performance.now());
      if (Number(n) % 2 === 0 && attempt === 1) throw new Error('Again');
    });

    await peer.put('q', ...range(20));

    await eventually(() => expect(times).toHaveLength(30));
    expect(Math.min(...times.slice(4).map((time, index) => time - times[index]!))).toBeGreaterThanOrEqual(100);
  },
);

test('a batch counts as one call', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const options = { queue, batch: { size: 3, timeout: '10m' }, rateLimit: { max: 2, per: '1h' } } as const;
  await rabbit.listen(options, () => {});

  await peer.put('q', ...range(9));

  await vhost.reaches('q', { ready: 0, unacked: 3 });
});

test('stop() requeues half a batch and what a rate limit holds, and leaves no timer', async ({ vhost, peer }) => {
  using program = new Program(new URL('fixtures/waiting.mjs', import.meta.url), { url: vhost.url });
  await eventually(() => expect(program.output).toContain('started'));
  for (const name of ['batched', 'limited']) await peer.put(name, 1, 2, 3);
  await vhost.reaches('batched', { ready: 0, unacked: 3 });
  await vhost.reaches('limited', { ready: 0, unacked: 2 });
  await peer.take('unanswered');

  expect(await program.stop()).toBe(0);

  expect(program.output.trim().split('\n').toSorted()).toEqual([
    'limited 1',
    'receive undefined',
    'request CONNECTION',
    'started',
    'transaction not-sent',
  ]);
  await vhost.reaches('batched', { ready: 3, unacked: 0 });
  await vhost.reaches('limited', { ready: 2, unacked: 0 });
});
