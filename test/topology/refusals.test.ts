import { expect } from 'vitest';
import { rejection, test } from '../support/index.js';

const losing = { name: 'q', deadLetter: { exchange: 'ordres' } };

test.for([
  [{ queues: [losing] }, 'passes messages on to the exchange "ordres", which does not exist'],
  [{ exchanges: [{ name: 'orders', alternateExchange: 'ordres' }] }, 'passes messages on to the exchange "ordres"'],
  [{ queues: [{ name: 'q', bindings: [{ exchange: 'amq.headers', key: 'a' }] }] }, 'would match every message'],
  [
    { queues: [{ name: 'q', bindings: [{ exchange: 'amq.match', key: 'a', headers: {} }] }] },
    'would match every message',
  ],
  [{ queues: [{ name: 'q', bindings: [{ exchange: 'amq.fanout', headers: { a: 1 } }] }] }, 'a fanout exchange ignores'],
] as const)(
  '%j is refused by start(), listen() and the admin, and nothing is declared',
  async ([options, text], { start, vhost }) => {
    const { queues: [queue] = [], exchanges: [exchange] = [] } = options as Record<string, never[]>;
    const rabbit = await start();

    await expect(start(options)).rejects.toThrow(text);
    await expect(queue ? rabbit.admin.declareQueue(queue) : rabbit.admin.declareExchange(exchange!)).rejects.toThrow(
      text,
    );
    if (queue) await expect(rabbit.listen({ queue }, () => {})).rejects.toThrow(text);

    expect(await vhost.queueNames()).toEqual([]);
    expect(await vhost.exchange('orders')).toBeUndefined();
  },
);

test('a dead-letter exchange may be one that somebody else has declared', async ({ start, peer, vhost }) => {
  await peer.channel.assertExchange('ordres', 'direct');

  await start({ queues: [losing] });

  expect(await vhost.queueNames()).toEqual(['q']);
});

test.for([
  [{}, { attempts: 2, delays: [1, 2] }],
  [{ listener: { retry: { attempts: 2 } } }, { delays: [1, 2] }],
  [{ listeners: { q: { retry: { attempts: 2 } } } }, { delays: [1, 2] }],
])('attempts that cut the delays short are refused: %j', async ([options, retry], { create }) => {
  const error = await rejection(create(options).listen({ queue: 'q', retry }, () => {}));

  expect(error.message).toContain('retry.attempts: with 2, only 1 of the 2 delays would be used. Set attempts to 3');
});

test('a listener on a stream needs the stream option', async ({ start }) => {
  const listening = (await start()).listen({ queue: { name: 'events', type: 'stream' } }, () => {});

  await expect(listening).rejects.toThrow('stream: this is required, because "events" is a stream');
});

test.for([
  ['24h', '1d', true],
  ['1M', '30d', true],
  ['1Y', '365d', true],
  ['86400s', '24h', true],
  ['1M', '1m', false],
] as const)(
  'a stream with x-max-age %s and maxAge %s starts: %s',
  async ([existing, maxAge, starts], { start, peer }) => {
    await peer.channel.assertQueue('events', { arguments: { 'x-queue-type': 'stream', 'x-max-age': existing } });

    const outcome = await start({ queues: [{ name: 'events', type: 'stream', maxAge }] }).then(() => 'started', String);

    expect(outcome).toContain(starts ? 'started' : `exists with x-max-age ${existing}`);
  },
);
