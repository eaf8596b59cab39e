import { ConfigError, ConnectionError, PublishError } from 'leveret';
import { expect } from 'vitest';
import { eventually, Inbox, rejection, test } from '../support/index.js';

const waitForBroker = false;
const queue = { name: 'q' };
const isUp = (rabbit) => eventually(() => expect(rabbit.health()).toMatchObject({ status: 'up' }));
const isDown = (rabbit, reason: RegExp) =>
  eventually(() => expect(rabbit.health()).toMatchObject({ status: 'down', reason: expect.stringMatching(reason) }));

test('it starts before its broker, is down with a reason, and then works with no restart', async ({
  create,
  proxy,
}) => {
  proxy.down();
  const rabbit = create({ url: proxy.url, waitForBroker, startTimeout: 100 });
  const [early, late] = [new Inbox(), new Inbox()];
  await rabbit.listen({ queue }, early.handler);

  await rabbit.start();
  await rabbit.listen({ queue: { name: 'late', bindings: [{ exchange: 'amq.fanout' }] } }, late.handler);
  const sends = [rabbit.template.convertAndSend('', 'q', 1), rabbit.template.convertAndSend('amq.fanout', '', 2)];
  await isDown(rabbit, /cannot be reached/);
  expect(await rejection(rabbit.template.convertAndSend('', 'q', 3, { timeout: 200 }))).toBeInstanceOf(PublishError);
  expect(await rejection(rabbit.template.receive('q'))).toBeInstanceOf(ConnectionError);
  proxy.resume();

  await Promise.all(sends);
  expect([await early.received(1), await late.received(1)]).toEqual([[1], [2]]);
  await isUp(rabbit);
});

test('a mistake in the set-up is still refused by start()', async ({ start, proxy }) => {
  proxy.down();
  const starting = start({ url: proxy.url, waitForBroker, listeners: { nobody: { prefetch: 1 } } });
  expect(await rejection(starting)).toBeInstanceOf(ConfigError);
});

test('a refused login is tried again', async ({ start, vhost }) => {
  const url = await vhost.user(vhost.name, 'secret');
  await vhost.user(vhost.name, 'not yet');
  const rabbit = await start({ url, waitForBroker });

  await isDown(rabbit, /refused the login/);
  await vhost.user(vhost.name, 'secret');

  await isUp(rabbit);
});

test('a queue that differs is logged once and tried again, while a send waits', async ({ start, peer, log }) => {
  await peer.channel.assertQueue('q', { arguments: { 'x-max-length': 1 } });
  const rabbit = await start({ waitForBroker, queues: [{ name: 'q', maxLength: 2 }] });
  const sent = rabbit.template.convertAndSend('', 'q', 1);

  await isDown(rabbit, /cannot start yet.*"q"/s);
  await peer.channel.deleteQueue('q');

  await sent;
  await isUp(rabbit);
  expect(await peer.payloads('q')).toEqual([1]);
  expect(log.text.match(/cannot start yet/g)).toHaveLength(1);
});

test("a missing queue and a plugin's failed start are tried again, and no other plugin starts twice", async ({
  create,
  peer,
}) => {
  const calls: string[] = [];
  let isReady = false;
  const steady = { name: 'steady', start: () => void calls.push('steady') };
  const shaky = { name: 'shaky', start: () => (isReady ? undefined : Promise.reject(new Error('no database'))) };
  const rabbit = create({ waitForBroker, plugins: [steady, shaky] });
  const inbox = new Inbox();
  await rabbit.listen({ queue: 'theirs' }, inbox.handler);
  await rabbit.start();

  await isDown(rabbit, /no database/);
  isReady = true;
  await isDown(rabbit, /"theirs"/);
  await peer.channel.assertQueue('theirs');
  await peer.put('theirs', 1);

  expect(await inbox.received(1)).toEqual([1]);
  await isUp(rabbit);
  expect(calls).toEqual(['steady']);
});

test('a listener that is added during a later outage resolves, and consumes afterwards', async ({
  start,
  proxy,
  peer,
}) => {
  const rabbit = await start({ url: proxy.url, waitForBroker });
  await isUp(rabbit);
  proxy.down();
  await eventually(() => expect(rabbit.health().connections.consuming.status).toBe('down'));
  const inbox = new Inbox();

  await rabbit.listen({ queue }, inbox.handler);
  await (await rabbit.listen({ queue: { name: 'closed' } }, inbox.handler)).close();
  proxy.resume();

  await rabbit.template.convertAndSend('', 'q', 1);
  expect(await inbox.received(1)).toEqual([1]);
  await isUp(rabbit);
  expect(await peer.consumers('closed')).toBe(0);
});

test('a temporary listener that is closed during an outage leaves no queue', async ({ start, proxy, vhost }) => {
  const rabbit = await start({ url: proxy.url, waitForBroker });
  await isUp(rabbit);
  proxy.down();
  await eventually(() => expect(rabbit.health().connections.consuming.status).toBe('down'));
  const listener = await rabbit.listen({ queue: { bindings: [{ exchange: 'amq.fanout' }] } }, () => {});
  // By then, its declaration is waiting for the broker.
  const { refused } = proxy;
  await eventually(() => expect(proxy.refused).toBeGreaterThan(refused));

  await listener.close();
  const inbox = new Inbox();
  await rabbit.listen({ queue, recoverer: 'reject', retry: false }, inbox.handler);
  proxy.resume();

  await rabbit.template.convertAndSend('', 'q', 1);
  await inbox.received(1);
  await eventually(async () => expect(await vhost.queueNames()).toEqual(['q']));
});

test('a stop ends the trying and rejects the sends, and it can start again', async ({ start, proxy, log }) => {
  proxy.down();
  const rabbit = await start({ url: proxy.url, waitForBroker, queues: [queue] });
  const sent = rejection(rabbit.template.convertAndSend('', 'q', 1));

  await rabbit.stop();

  expect(await sent).toMatchObject({ outcome: 'not-sent' });
  expect(log.text).not.toContain('cannot start yet');
  proxy.resume();
  await rabbit.start();
  await isUp(rabbit);
});

test('a listener that is stopped before the broker is there stays stopped', async ({ create, proxy }) => {
  proxy.down();
  const rabbit = create({ url: proxy.url, waitForBroker: false });
  const listen = (name) => rabbit.listen({ queue: { name } }, () => {});
  const early = await listen('early');
  await rabbit.start();
  const late = await listen('late');
  await listen('last');
  await Promise.all([early.stop(), late.stop()]);

  proxy.resume();
  const statuses = () => rabbit.health().listeners.map(({ status }) => status);
  await eventually(() => expect(statuses()).toEqual(['stopped', 'stopped', 'up']));
  await Promise.all([early.start(), late.start()]);
  expect(statuses()).toEqual(['up', 'up', 'up']);
});
