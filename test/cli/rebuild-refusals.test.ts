import { startBroker } from 'leveret/testing';
import { expect } from 'vitest';
import { test } from '../support/index.js';
import { Peer } from '../support/peer.js';
import { Vhost } from '../support/vhost.js';
import { leveret } from './command.js';
import { declareOld, deployOf, topologyOf } from './deploy.js';
import { holds } from './parked.js';

const QUORUM = { 'x-queue-type': 'quorum' };
const hold = async (peer) => (await peer.openChannel()).get('billing');

/** `old` are the old queue's arguments, and `left` how many of its three messages are still ready. */
const REFUSALS = {
  'has 1 consumer': {
    left: 2,
    async given(peer) {
      const channel = await peer.openChannel();
      await channel.prefetch(1);
      await channel.consume('billing', () => {});
    },
  },
  'has 1 unacked message': { left: 2, given: hold },
  // A quorum queue may count whoever holds a message as a consumer.
  '"billing" has 1': { left: 2, old: QUORUM, wanted: { type: 'classic' }, given: hold },
  'holds at most 2 messages, and there are 3': { wanted: { maxLength: 2 } },
  'holds at most 2 bytes, and its messages have 3': { wanted: { maxLengthBytes: 2 } },
  'the new "billing" holds at most 1 message': {
    given: (_, vhost) => vhost.policy('^billing$', { 'max-length': 1, 'delivery-limit': 5 }),
  },
  'sets expires on the holding queue': { given: (_, vhost) => vhost.policy('.*', { expires: 600_000 }) },
  'drop its oldest messages when it is full': {
    old: QUORUM,
    wanted: { type: 'classic' },
    given: (_, vhost) => vhost.policy('holding', { 'max-length': 100, overflow: 'drop-head' }),
  },
  '"billing" has a delivery limit of 0': { old: { ...QUORUM, 'x-delivery-limit': 0 }, wanted: { type: 'classic' } },
  'to or from a stream': { old: { 'x-queue-type': 'stream' }, left: null },
  'The broker would refuse the new "billing"': { wanted: { arguments: { 'x-overflow': 'sideways' } } },
  'dead-letters straight to "billing"': {
    async given(peer) {
      await peer.channel.assertQueue('waits', { deadLetterExchange: '', deadLetterRoutingKey: 'billing' });
      await peer.put('waits', 1);
    },
  },
  'cannot be carried over': {
    given: (peer) => peer.channel.bindQueue('billing', 'amq.headers', '', { id: Buffer.from([255]) }),
  },
  'Another "leveret apply"': { given: (peer) => peer.channel.assertQueue('billing.rebuild.lock', { exclusive: true }) },
};

test.for(Object.keys(REFUSALS))(
  'a rebuild is refused with "%s", and nothing changes',
  async (text, { vhost, peer }) => {
    const { old, given, wanted = { type: 'quorum' }, left = 3 } = REFUSALS[text];
    await declareOld(peer, old);
    await given?.(peer, vhost);
    const before = await topologyOf(vhost);
    const { code, stderr } = await deployOf(vhost, wanted, {
      exchanges: [{ name: 'shop', type: 'topic' }, { name: 'new' }],
    }).apply();

    expect(stderr).toContain(text);
    expect([code, stderr.endsWith('Nothing was changed.\n')]).toEqual([1, true]);
    expect(await topologyOf(vhost)).toEqual(before);
    if (left !== null) await holds(peer, 'billing', left);
  },
);

test('a rebuild is refused while messages are sent straight to the queue', async ({ vhost, peer }) => {
  await declareOld(peer, {}, 0);
  const before = await topologyOf(vhost);
  let [count, hasEnded] = [0, false];
  const ended = deployOf(vhost, { type: 'quorum' })
    .apply()
    .finally(() => (hasEnded = true));
  while (!hasEnded) await peer.put('billing', count++);

  expect(await ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/sent straight to "billing".*\nNothing was changed/),
  });
  expect(await topologyOf(vhost)).toEqual(before);
  await holds(peer, 'billing', count);
});

test('a rebuild to a stream is refused', async ({ vhost, peer }) => {
  await declareOld(peer);
  const before = await topologyOf(vhost);
  const { code, stderr } = await deployOf(vhost, { arguments: { 'x-queue-type': 'stream' } }).apply();
  expect([code, stderr]).toEqual([1, expect.stringContaining('stream')]);
  expect(await topologyOf(vhost)).toEqual(before);
});

test("a rebuild is refused with another broker's management API", async ({ vhost, peer }) => {
  await using other = await startBroker({ management: true });
  const namesake = new Vhost(other, vhost.name);
  await namesake.create();
  const otherPeer = await Peer.connect(namesake.url);
  await Promise.all([declareOld(peer), declareOld(otherPeer)]).finally(() => otherPeer.close());
  const before = await topologyOf(vhost);
  const { flags } = deployOf(vhost, { type: 'quorum' });

  const { code, stderr } = await leveret(['apply', '--yes', ...flags, '--management-url', other.managementUrl]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('does not belong to the broker')]);
  expect(await topologyOf(vhost)).toEqual(before);
});
