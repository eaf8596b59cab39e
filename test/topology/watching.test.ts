import { expect } from 'vitest';
import { eventually, test } from '../support/index.js';

test('a binding comes back although someone else restored its exchange first', async ({ start, peer }) => {
  await start({
    exchanges: [{ name: 'news', type: 'fanout' }],
    queues: [{ name: 'q', bindings: [{ exchange: 'news' }] }],
  });

  await peer.channel.deleteExchange('news');
  await peer.channel.assertExchange('news', 'fanout');

  await eventually(async () => {
    await peer.publish('news', '', 1);
    expect(await peer.payloads('q')).toContain(1);
  });
});

test.for([
  [{ exchange: 'amq.direct', key: 'order.*' }, 'takes literally'],
  [{ exchange: 'amq.topic' }, 'has no key'],
])('a binding that does not suit its exchange gets a warning: %j', async ([binding, warning], { start, log }) => {
  await start({ queues: [{ name: 'q', bindings: [binding] }] });

  expect(log.complaints).toEqual([expect.stringContaining(warning)]);
});
