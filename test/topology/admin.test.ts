import { ConfigError, TopologyError, UnroutableError } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, rejection, test } from '../support/index.js';

test('declares, binds and unbinds a queue', async ({ start, peer }) => {
  const { admin, template } = await start();
  await admin.declareExchange({ name: 'orders', type: 'topic' });
  expect(await admin.declareQueue({ name: 'q' })).toBe('q');

  await admin.bind({ queue: 'q', exchange: 'orders', key: ['a', 'b'] });
  await template.convertAndSend('orders', 'a', 1);
  await admin.unbind({ queue: 'q', exchange: 'orders', key: 'a' });
  await template.convertAndSend('orders', 'b', 2);

  await expect(template.convertAndSend('orders', 'a', 3)).rejects.toThrow(UnroutableError);
  expect(await peer.payloads('q')).toEqual([1, 2]);
});

test('binds and unbinds an exchange, by headers', async ({ start, peer }) => {
  const { admin, template } = await start({
    exchanges: [
      { name: 'from', type: 'headers' },
      { name: 'to', type: 'fanout' },
    ],
    queues: [{ name: 'q', bindings: [{ exchange: 'to' }] }],
  });
  const binding = { destinationExchange: 'to', exchange: 'from', headers: { a: 1, b: 2 }, match: 'any' } as const;
  const send = () => template.convertAndSend('from', '', 1, { headers: { a: 1 } });

  await admin.bind(binding);
  await send();
  await admin.unbind(binding);

  await expect(send()).rejects.toThrow(UnroutableError);
  expect(await peer.payloads('q')).toEqual([1]);
});

test('names a queue that has no name, and makes it exclusive', async ({ start, vhost }) => {
  const { admin } = await start();

  const names = [await admin.declareQueue({}), await admin.declareQueue({})];

  expect(names[0]).not.toBe(names[1]);
  for (const name of names) expect(await vhost.queue(name)).toMatchObject({ exclusive: true });
});

test('counts, purges and deletes', async ({ start, peer, vhost }) => {
  const { admin } = await start({ exchanges: [{ name: 'orders' }], queues: [{ name: 'q' }] });
  await peer.put('q', 1, 2, 3);

  expect(await admin.queueInfo('q')).toEqual({ ready: 3, consumers: 0 });
  expect(await admin.purgeQueue('q')).toBe(3);
  await peer.channel.consume('q', () => {});
  expect(await admin.queueInfo('q')).toEqual({ ready: 0, consumers: 1 });

  await admin.deleteQueue('q');
  await admin.deleteExchange('orders');
  expect(await admin.queueInfo('q')).toBeUndefined();
  expect(await vhost.exchange('orders')).toBeUndefined();
});

test('works before start(), and takes names literally', async ({ create, vhost }) => {
  await create({ properties: { env: 'prod' } }).admin.declareQueue({ name: '${env}' });

  expect(await vhost.queueNames()).toEqual(['${env}']);
});

test('a call that the broker refuses fails alone', async ({ start, vhost }) => {
  const { admin } = await start();

  const [before, bad, after] = await Promise.allSettled([
    admin.declareQueue({ name: 'a' }),
    admin.purgeQueue('missing'),
    admin.declareQueue({ name: 'b' }),
  ]);

  expect([before.status, after.status]).toEqual(['fulfilled', 'fulfilled']);
  expect(bad).toMatchObject({ reason: expect.any(TopologyError) });
  expect(bad).toMatchObject({ reason: { message: expect.stringContaining('missing') } });
  expect(await vhost.queueNames()).toEqual(['a', 'b']);
});

test('refuses a wrong option', async ({ start, vhost }) => {
  const { admin } = await start();

  const error = await rejection(admin.declareQueue({ name: 'q', maxLenght: 1 } as never));

  expect(error).toBeInstanceOf(ConfigError);
  expect(error.message).toMatch(/maxLenght.*maxLength/s);
  expect(await vhost.queueNames()).toEqual([]);
});

test('a reconnect restores what it declared, but not what it removed or was refused', async ({
  start,
  proxy,
  peer,
  vhost,
}) => {
  const rabbit = await start({ url: proxy.url });
  const { admin } = rabbit;
  await admin.declareExchange({ name: 'kept' });
  await admin.declareExchange({ name: 'removed' });
  await admin.declareQueue({ name: 'removed', bindings: [{ exchange: 'kept', key: 'a' }] });
  await admin.declareQueue({ name: 'q', bindings: [{ exchange: 'removed', key: 'a' }] });
  await admin.bind({ queue: 'q', exchange: 'kept', key: ['a', 'b'] });
  await admin.unbind({ queue: 'q', exchange: 'kept', key: 'b' });
  await admin.deleteQueue('removed');
  await admin.deleteExchange('removed');
  await rejection(admin.bind({ queue: 'q', exchange: 'never', key: 'a' }));
  const disconnected = events(rabbit, 'disconnected');

  proxy.down();
  await eventually(() => expect(disconnected).toHaveLength(2));
  await peer.channel.deleteQueue('q');
  await peer.channel.deleteExchange('kept');
  proxy.resume();
  await eventually(() => expect(rabbit.health().status).toBe('up'));

  for (const key of ['a', 'b']) await peer.publish('kept', key, key);
  expect(await peer.payloads('q')).toEqual(['a']);
  expect(await vhost.queueNames()).toEqual(['q']);
  expect(await vhost.exchange('removed')).toBeUndefined();
});
