import { expect } from 'vitest';
import { eventually, range, test } from '../support/index.js';
import { named, queues } from './support.js';

test('a circuit breaker finds its success many windows behind a poisoned key', async ({ start, peer }) => {
  const rabbit = await start({ queues });
  await peer.put('events', 'poison', ...range(40), 'other');
  const handled: unknown[] = [];
  const options = {
    ...named(),
    concurrency: 2,
    prefetch: 4,
    orderBy: (payload: unknown) => (payload === 'other' ? 'b' : 'a'),
    retry: { attempts: 2, delay: 5 },
    circuitBreaker: { delay: 20, maxDelay: 40 },
  };
  await rabbit.listen(options, (payload) => {
    if (payload === 'poison') throw new Error('poison');
    handled.push(payload);
  });
  await eventually(() => expect(handled).toContain('other'));
});
