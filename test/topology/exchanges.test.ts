import { UnroutableError } from 'leveret';
import { expect } from 'vitest';
import { eventually, rejection, test } from '../support/index.js';

test('an exchange is direct and durable by default, with no argument added', async ({ start, vhost }) => {
  await start({ exchanges: [{ name: 'orders' }] });

  const exchange = await vhost.exchange('orders');
  expect(exchange).toMatchObject({ type: 'direct', durable: true, auto_delete: false, internal: false });
  expect(exchange.arguments).toEqual({});
});

test('durable, autoDelete, internal and arguments reach the broker', async ({ start, vhost }) => {
  await start({
    exchanges: [{ name: 'orders', durable: false, autoDelete: true, internal: true, arguments: { team: 'sales' } }],
  });

  expect(await vhost.exchange('orders')).toMatchObject({
    durable: false,
    auto_delete: true,
    internal: true,
    arguments: { team: 'sales' },
  });
});

test('a direct exchange routes by the exact key, of which a binding may list several', async ({ start, peer }) => {
  const { template } = await start({
    exchanges: [{ name: 'logs', type: 'direct' }],
    queues: [
      { name: 'pager', bindings: [{ exchange: 'logs', key: 'error' }] },
      { name: 'file', bindings: [{ exchange: 'logs', key: ['error', 'info'] }] },
    ],
  });

  for (const key of ['error', 'info']) await template.convertAndSend('logs', key, key);

  expect(await peer.payloads('pager')).toEqual(['error']);
  expect(await peer.payloads('file')).toEqual(['error', 'info']);
});

test('a fanout exchange copies to every queue, whatever the key', async ({ start, peer }) => {
  const { template } = await start({
    exchanges: [{ name: 'news', type: 'fanout' }],
    queues: ['a', 'b'].map((name) => ({ name, bindings: [{ exchange: 'news' }] })),
  });

  await template.convertAndSend('news', 'anything', 1);

  expect([await peer.payloads('a'), await peer.payloads('b')]).toEqual([[1], [1]]);
});

test('a topic exchange takes * for one word and # for any number', async ({ start, peer }) => {
  const { template } = await start({
    exchanges: [{ name: 'orders', type: 'topic' }],
    queues: [
      { name: 'star', bindings: [{ exchange: 'orders', key: 'order.*' }] },
      { name: 'hash', bindings: [{ exchange: 'orders', key: 'order.#' }] },
    ],
  });
  const keys = ['order', 'order.placed', 'order.placed.eu'];

  for (const key of keys) await template.convertAndSend('orders', key, key);

  expect(await peer.payloads('star')).toEqual(['order.placed']);
  expect(await peer.payloads('hash')).toEqual(keys);
});

test('a headers exchange matches all headers by default, or any', async ({ start, peer }) => {
  const headers = { format: 'pdf', pages: 2 };
  const { template } = await start({
    exchanges: [{ name: 'documents', type: 'headers' }],
    queues: [
      { name: 'default', bindings: [{ exchange: 'documents', headers }] },
      { name: 'all', bindings: [{ exchange: 'documents', headers, match: 'all' }] },
      { name: 'any', bindings: [{ exchange: 'documents', headers, match: 'any' }] },
    ],
  });

  await template.convertAndSend('documents', '', 'both', { headers });
  await template.convertAndSend('documents', '', 'one', { headers: { format: 'pdf' } });
  const error = await rejection(template.convertAndSend('documents', '', 'none', { headers: { format: 'zip' } }));

  expect(await peer.payloads('default')).toEqual(['both']);
  expect(await peer.payloads('all')).toEqual(['both']);
  expect(await peer.payloads('any')).toEqual(['both', 'one']);
  expect(error).toBeInstanceOf(UnroutableError);
});

test('an alternate exchange takes what nothing is bound for', async ({ start, peer }) => {
  const { template } = await start({
    exchanges: [
      { name: 'orders', alternateExchange: 'strays' },
      { name: 'strays', type: 'fanout' },
    ],
    queues: [{ name: 'lost', bindings: [{ exchange: 'strays' }] }],
  });

  await template.convertAndSend('orders', 'nobody', 1);

  expect(await peer.payloads('lost')).toEqual([1]);
});

test('an exchange can be bound to one that is defined after it', async ({ start, peer }) => {
  const { template } = await start({
    exchanges: [
      { name: 'europe', type: 'fanout', internal: true, bindings: [{ exchange: 'world', key: 'eu.#' }] },
      { name: 'world', type: 'topic' },
    ],
    queues: [{ name: 'paris', bindings: [{ exchange: 'europe' }] }],
  });

  await template.convertAndSend('world', 'eu.fr', 'fr');
  await template.convertAndSend('world', 'us.ny', 'ny', { mandatory: false });

  expect(await peer.payloads('paris')).toEqual(['fr']);
});

test('a queue can be bound to an exchange that someone else declared', async ({ start, peer }) => {
  await peer.channel.assertExchange('theirs', 'fanout');
  await start({ queues: [{ name: 'q', bindings: [{ exchange: 'theirs' }, { exchange: 'amq.topic', key: '#' }] }] });

  await peer.publish('theirs', '', 1);
  await peer.publish('amq.topic', 'a.b', 2);

  expect(await peer.payloads('q')).toEqual([1, 2]);
});

test('an auto-delete exchange goes with its last binding', async ({ start, vhost }) => {
  const { admin } = await start({
    exchanges: [{ name: 'brief', type: 'fanout', autoDelete: true }],
    queues: [{ name: 'q', bindings: [{ exchange: 'brief' }] }],
  });

  await admin.deleteQueue('q');

  await eventually(async () => expect(await vhost.exchange('brief')).toBeUndefined());
});

test('a delayed exchange on a broker without the plugin fails start(), naming the plugin', async ({ start }) => {
  const error = await rejection(start({ exchanges: [{ name: 'later', type: 'topic', delayed: true }] }));

  expect(error.code).toBe('TOPOLOGY');
  expect(error.message).toMatch(/"later".*plugin/is);
});
