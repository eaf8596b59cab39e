// A rebuild among limits, TTLs and policies.
import { expect } from 'vitest';
import { eventually, json, range, rejection, test } from '../support/index.js';
import { declareOld, deployOf, reaches } from './deploy.js';
import { holds } from './parked.js';

/** Runs `apply`, and holds it still for `meanwhile` while the holding queue has the bindings. */
async function applyAround({ launch }, meanwhile: () => Promise<unknown>) {
  const running = launch();
  await reaches(running, 'moving the rest of "billing"');
  running.child.kill('SIGSTOP');
  await meanwhile().finally(() => running.child.kill('SIGCONT'));
  return running.ended;
}

test('a new queue that fills up meanwhile drops nothing, and the rest follows as consumers make room', async ({
  vhost,
  peer,
}) => {
  await declareOld(peer);
  const deploy = deployOf(vhost, { maxLength: 4 });
  const send = () => Promise.all(range(17).map((n) => peer.publish('shop', 'order.placed', n + 3)));
  expect(await applyAround(deploy, send)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"billing" is full'),
  });
  const got = [];
  await peer.channel.consume('billing', (message) => got.push(json(message)), { noAck: true });

  expect(await deploy.apply()).toMatchObject({ code: 0 });
  await eventually(() => expect(got).toEqual(range(20)));
});

test('going back while the new queue is being filled takes one run', async ({ vhost, peer }) => {
  await declareOld(peer);
  const running = deployOf(vhost, { type: 'quorum' }).launch();
  await reaches(running, 'binding "billing"');
  running.child.kill('SIGKILL');
  await running.ended;
  await eventually(async () => expect(await vhost.queueNames()).not.toContain('billing.rebuild.lock'));

  expect(await deployOf(vhost, {}).apply()).toMatchObject({ code: 0 });
  expect(await vhost.queue('billing')).toMatchObject({ type: 'classic' });
  expect(await peer.payloads('billing')).toEqual(range(3));
});

test('a holding queue that a policy limits refuses a message, and drops none', async ({ vhost, peer }) => {
  await declareOld(peer);
  await vhost.policy('holding', { 'max-length': 4 });
  const ended = await applyAround(deployOf(vhost, { type: 'quorum' }), async () => {
    await peer.publish('shop', 'order.placed', 3);
    await rejection(peer.publish('shop', 'order.placed', 4));
  });
  expect(ended).toMatchObject({ code: 0 });
  expect(await peer.payloads('billing')).toEqual(range(4));
});

test("what expires in the holding queue goes to a policy's dead-letter exchange", async ({ vhost, peer }) => {
  await declareOld(peer, {}, 0);
  await peer.channel.assertQueue('dead');
  await peer.channel.bindQueue('dead', 'amq.fanout', '');
  await vhost.policy('^billing$', { 'dead-letter-exchange': 'amq.fanout' });
  const ended = await applyAround(deployOf(vhost, { type: 'quorum' }), async () => {
    await peer.publish('shop', 'order.placed', 'brief', { expiration: 1 });
    await holds(peer, 'dead', 1);
  });
  expect(ended).toMatchObject({ code: 0 });
});

test.for([
  [{}, { maxLength: 10 }, /drops its oldest messages/],
  [{}, { messageTtl: 500 }, /expire 500 ms after/],
  [{}, { expires: 60_000 }, /deleted with its messages/],
  [{ 'x-queue-type': 'quorum', 'x-delivery-limit': 1 }, {}, /delivery limit of 1/],
  [{}, { maxLength: 10, overflow: 'reject-publish' }, /^$/],
  [{}, { messageTtl: 500, deadLetter: { exchange: 'amq.fanout' } }, /^$/],
] as const)('the plan from %o to %o notes %s', async ([old, wanted, note], { vhost, peer }) => {
  await declareOld(peer, old);
  const { code, notes } = await deployOf(vhost, wanted).plan();
  expect([code, notes.slice(1).join()]).toEqual([3, expect.stringMatching(note)]);
});

test('a message that leaves no room for the headers of a move is named, and stays', async ({ vhost, peer }) => {
  await declareOld(peer, {}, 0);
  await peer.publish('shop', 'order.placed', 0, { messageId: 'large', headers: { a: 'x'.repeat(65_500) } });
  expect(await deployOf(vhost, { type: 'quorum' }).apply()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('The message "large" cannot be copied'),
  });
  await holds(peer, 'billing', 1);
});
