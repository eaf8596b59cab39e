import { ConfigError, defineMessage } from 'leveret';
import { expect } from 'vitest';
import { eventually, rejection, test } from '../support/index.js';

const exchanges = [{ name: 'shop', type: 'topic' }];
const renamed = [
  { exchange: 'shop', key: 'new' },
  { exchange: 'shop', key: ['old', 'older'], retired: true },
];
const queues = [{ name: 'q', bindings: renamed }];

const keysOf = async (vhost, destination = 'q') =>
  (await vhost.api('GET', `bindings/${vhost.name}`))
    .filter((each) => each.source === 'shop' && each.destination === destination)
    .map((each) => each.routing_key)
    .sort();

async function bindOld(peer) {
  await peer.channel.assertExchange('shop', 'topic');
  await peer.channel.assertQueue('q');
  for (const key of ['old', 'theirs']) await peer.channel.bindQueue('q', 'shop', key);
}

test('a retired binding is removed at start, after a reconnect, and when it comes back', async ({
  start,
  peer,
  vhost,
  proxy,
}) => {
  await bindOld(peer);
  const rabbit = await start({ url: proxy.url, exchanges, queues });
  expect(await keysOf(vhost)).toEqual(['new', 'theirs']);

  proxy.down();
  await bindOld(peer);
  await eventually(() => expect(rabbit.health().status).toBe('down'));
  proxy.resume();
  await eventually(() => expect(rabbit.health().status).toBe('up'));
  expect(await keysOf(vhost)).toEqual(['new', 'theirs']);

  await bindOld(peer);
  await eventually(async () => expect(await keysOf(vhost)).toEqual(['new', 'theirs']));
  expect((await rabbit.describe()).queues[0].bindings).toEqual(renamed);
});

test('a listener and an exchange can retire one too, and its exchange may be gone', async ({ start, peer, vhost }) => {
  await bindOld(peer);
  await peer.channel.assertExchange('audit', 'direct');
  await peer.channel.bindExchange('audit', 'shop', 'old');
  const gone = { exchange: 'deleted long ago', retired: true };
  const rabbit = await start({ exchanges: [...exchanges, { name: 'audit', bindings: [...renamed, gone] }] });
  await rabbit.listen({ queue: { name: 'q', bindings: [...renamed, gone] } }, () => {});
  expect([await keysOf(vhost), await keysOf(vhost, 'audit')]).toEqual([['new', 'theirs'], ['new']]);
});

test('under declare: false it is ignored', async ({ start, peer, vhost }) => {
  await bindOld(peer);
  await start({ declare: false, exchanges, queues });
  expect(await keysOf(vhost)).toEqual(['old', 'theirs']);
});

test('retired and live in one set-up is a mistake', async ({ create }) => {
  const both = [...renamed, { exchange: 'shop', key: 'older' }];
  const error = await rejection(create({ exchanges, queues: [{ name: 'q', bindings: both }] }).start());
  expect(error).toBeInstanceOf(ConfigError);
  expect(error.message).toMatch(/the key "older" is retired here, but .* still declares it/);

  const message = defineMessage({ exchange: 'shop', key: 'old', type: Object });
  const onlyRetired = [{ name: 'q', bindings: [{ exchange: 'shop', key: 'old', retired: true }] }];
  await expect(create({ exchanges, queues: onlyRetired }).listen({ queue: 'q', message }, () => {})).rejects.toThrow(
    'is retired here',
  );
});
