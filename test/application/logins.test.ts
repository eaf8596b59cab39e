import { inspect } from 'node:util';
import { ConfigError, ConnectionError, TopologyError } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, Inbox, rejection, test } from '../support/index.js';
import { TcpProxy } from '../support/tcp-proxy.js';
import { Vhost } from '../support/vhost.js';

const queue = { name: 'q' };
const ODD = '/#@:%41 ?ü日本';
// The plain ends survive any escaping, so a search for them finds the password in every spelling.
const password = `hunter2${ODD}swordfish`;
const SECRET = /hunter2|swordfish/;
const everything = (...values: unknown[]) => inspect(values, { depth: null, showHidden: true, maxStringLength: null });

test.for(['a URL', 'fields'])(
  'an odd login and vhost work as %s, and the password shows nowhere',
  async (form, { start, log, vhost: { name }, onTestFinished }) => {
    const vhost = new Vhost(undefined, `${name}${ODD}`);
    await vhost.create();
    const proxy = await TcpProxy.to(await vhost.user(vhost.name, password));
    onTestFinished(() => proxy.close().then(() => vhost.delete()));
    const fields = {
      url: `amqp://${new URL(proxy.url).host}`,
      username: vhost.name,
      password,
      virtualHost: vhost.name,
    };
    const rabbit = await start(form === 'fields' ? fields : { url: proxy.url });
    const disconnected = events(rabbit, 'disconnected');
    const inbox = new Inbox();
    await rabbit.listen({ queue }, inbox.handler);

    await rabbit.template.convertAndSend('', 'q', 1);
    expect(await inbox.received(1)).toEqual([1]);
    expect(await vhost.queueNames()).toContain('q');

    const seen = [rabbit.health(), await rejection(rabbit.template.convertAndSend('missing', '', 1))];
    proxy.down();
    await eventually(() => expect(log.text).toContain('keeps trying'));
    seen.push(rabbit.health(), await rejection(rabbit.template.convertAndSend('', 'q', 1, { timeout: 50 })));
    expect(everything(seen, disconnected, log.text, rabbit)).not.toMatch(SECRET);
  },
);

test('a wrong password, a wrong vhost and an unescaped URL fail at once, without the password', async ({
  start,
  vhost,
  log,
}) => {
  const url = await vhost.user(vhost.name, password);
  const fail = (url: string) => rejection(start({ url, startTimeout: '1h' }));

  const errors = [
    await fail(url.replace('swordfish', 'swordfish2')),
    await fail(`${url}-missing`),
    await fail(`amqp://me:${password}@${new URL(url).host}`),
  ];

  expect(errors).toEqual([expect.any(ConnectionError), expect.any(ConnectionError), expect.any(ConfigError)]);
  expect(errors[0].message).toContain('refused the login');
  expect(errors[1].message).toContain('refused the virtual host');
  expect(errors[2].message).toContain('encodeURIComponent');
  expect(everything(errors, log.text)).not.toMatch(SECRET);
});

test('credentials is asked at each connect, and a stale or failing one is waited out', async ({
  start,
  vhost,
  proxy,
  log,
}) => {
  const username = vhost.name;
  await vhost.user(username, 'hunter2');
  let secret = async () => 'hunter2';
  const rabbit = await start({ url: proxy.url, credentials: async () => ({ username, password: await secret() }) });
  const inbox = new Inbox();
  await rabbit.listen({ queue }, inbox.handler);

  await vhost.user(username, 'swordfish');
  proxy.cut();
  await eventually(() => expect(rabbit.health().reason).toContain('refused the login'));
  const sending = rabbit.template.convertAndSend('', 'q', 1);
  secret = () => Promise.reject(new Error('The vault is sealed'));
  await eventually(() => expect(rabbit.health().reason).toContain('The vault is sealed'));
  secret = async () => 'swordfish';

  await sending;
  expect(await inbox.received(1)).toEqual([1]);
  await eventually(() => expect(rabbit.health().status).toBe('up'));
  expect(log.text).not.toMatch(SECRET);
});

const topology = {
  exchanges: [{ name: 'orders' }],
  queues: [{ name: 'q', bindings: [{ exchange: 'orders', key: 'placed' }] }],
};
const listener = { queue: 'q', retry: { delays: [10] } };

test('with no configure permission, declare: false sends, consumes, retries, parks and reconnects', async ({
  create,
  vhost,
  proxy,
  peer,
}) => {
  const fail = () => Promise.reject(new Error('no'));
  const owner = create(topology);
  await owner.listen(listener, fail);
  await owner.start();
  // The retry queue is declared on first use.
  await peer.put('q', 0);
  await peer.take('q.dlq');
  await owner.stop();
  const url = new URL(await vhost.user(vhost.name, 'secret', { configure: '^$' }));
  url.host = new URL(proxy.url).host;
  const rabbit = create({ ...topology, url: url.href, declare: false });
  const inbox = new Inbox(fail);
  await rabbit.listen(listener, inbox.handler);
  await rabbit.start();

  const connected = events(rabbit, 'connected');
  proxy.cut();
  await eventually(() => expect([connected.length, rabbit.health().status]).toEqual([2, 'up']));
  await rabbit.template.convertAndSend('orders', 'placed', 1);

  expect((await peer.take('q.dlq')).content.toString()).toBe('1');
  expect(inbox.deliveries.map(({ attempt }) => attempt)).toEqual([1, 2]);
});

test('with no configure permission, start() names what is missing, or points to declare: false', async ({
  create,
  start,
  vhost,
  peer,
}) => {
  const url = await vhost.user(vhost.name, 'secret', { configure: '^$' });
  const refused = await rejection(start({ ...topology, url }));
  expect(refused).toBeInstanceOf(TopologyError);
  expect(refused.message).toMatch(/orders.*declare: false/s);

  for (const name of ['q', 'q.dlq']) await peer.channel.assertQueue(name);
  const rabbit = create({ url, declare: false });
  await rabbit.listen(listener, () => {});
  const missing = await rejection(rabbit.start());
  expect(missing).toBeInstanceOf(TopologyError);
  expect(missing.message).toContain('q.retry');
});

test('with no permission to park, the original is kept and health() says why, until there is', async ({
  start,
  vhost,
  peer,
  log,
}) => {
  const rabbit = await start({ url: await vhost.user(vhost.name, 'secret', { write: '^$' }) });
  const inbox = new Inbox((payload) => payload === 'bad' && Promise.reject(new Error('no')));
  await rabbit.listen({ queue, retry: false }, inbox.handler);

  await peer.put('q', 'bad');
  await eventually(() => expect(rabbit.health().reason).toMatch(/q\.dlq.*refused/is));
  await peer.put('q', 'good');
  await inbox.received(2);
  await vhost.reaches('q', { ready: 0, unacked: 1 });
  expect(rabbit.health().status).toBe('down');
  await vhost.permit(vhost.name);

  await vhost.empties('q');
  expect(await peer.payloads('q.dlq')).toEqual(['bad']);
  expect(inbox.payloads).toEqual(['bad', 'good']);
  expect(log.complaints.filter((line) => line.includes('cannot move'))).toHaveLength(1);
  await eventually(() => expect(rabbit.health().status).toBe('up'));
});

test('a message that cannot be parked goes back to its queue at stop()', async ({ start, vhost, peer }) => {
  const rabbit = await start({ url: await vhost.user(vhost.name, 'secret', { write: '^$' }) });
  await rabbit.listen({ queue, retry: false }, () => Promise.reject(new Error('no')));
  await peer.put('q', 'bad');
  await eventually(() => expect(rabbit.health().status).toBe('down'));

  await rabbit.stop({ timeout: '1h' });

  await vhost.reaches('q', { ready: 1, unacked: 0 });
});
