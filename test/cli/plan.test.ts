import { randomUUID } from 'node:crypto';
import { expect, inject } from 'vitest';
import { test } from '../support/index.js';
import { Vhost } from '../support/vhost.js';
import { config, leveret, management, report } from './command.js';
import { bindings, declareOld, deployOf, exchanges, topologyOf } from './deploy.js';

test('plan lists what is missing and changes nothing; apply asks, and then plan has no step', async ({ vhost }) => {
  const { flags, plan } = deployOf(vhost, {});
  const before = await topologyOf(vhost);
  expect(await plan()).toMatchObject({
    code: 3,
    steps: [
      { action: 'create', kind: 'exchange', name: 'shop' },
      { action: 'create', kind: 'queue', name: 'billing' },
      { action: 'bind', kind: 'queue', name: 'billing', exchange: 'shop', key: 'order.#' },
    ],
  });
  const declined = await leveret(['apply', ...flags], { input: 'n\n' });
  expect(declined).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing was changed') });
  expect(await topologyOf(vhost)).toEqual(before);

  expect(await leveret(['apply', ...flags], { input: 'y\n' })).toMatchObject({ code: 0, stdout: 'Done: 3 steps.\n' });
  expect(await plan()).toMatchObject({ code: 0, steps: [] });
});

test('a plan reads like a diff', async ({ vhost, peer }) => {
  await declareOld(peer, { 'x-message-ttl': 60_000 });
  await peer.channel.bindQueue('billing', 'shop', 'old.#');
  const { flags } = deployOf(vhost, { type: 'quorum', bindings: [...bindings, { exchange: 'shop', key: 'new' }] });
  const { stdout, code } = await leveret(['plan', '--prune', ...flags]);
  expect([code, stdout.split('\n').filter((line) => !line.startsWith('Note'))]).toEqual([
    3,
    [
      '~ queue "billing": rebuild, which moves 3 messages',
      '    - x-queue-type: "classic"',
      '    + x-queue-type: "quorum"',
      '    - x-message-ttl: 60000',
      '+ binding "shop" -> queue "billing", key "new"',
      '- binding "shop" -> queue "billing", key "old.#"',
      '3 steps. "leveret apply --prune" carries them out.',
      '',
    ],
  ]);
});

test("stale bindings are reported, and only --prune removes them, but never Leveret's own", async ({
  vhost,
  peer,
  start,
}) => {
  const rabbit = await start({ exchanges, queues: [{ name: 'billing', bindings }] });
  await rabbit.template.convertAndSend('', 'billing', 1, { delay: '1h' });
  await rabbit.stop();
  await peer.channel.assertExchange('billing.retry.return', 'fanout');
  await peer.channel.bindQueue('billing', 'billing.retry.return', '');
  await peer.channel.assertQueue('theirs');
  await peer.channel.bindQueue('theirs', 'shop', 'old');
  const kept = await topologyOf(vhost);
  await peer.channel.bindQueue('billing', 'shop', 'old');
  // As a client in another language makes it, with a type that amqplib would not pick.
  await peer.channel.bindQueue('billing', 'amq.headers', 'a/b', { version: { '!': 'long', value: 1 } });
  const { flags, plan, apply } = deployOf(vhost, {});

  const { warnings } = await report(['check', ...flags]);
  expect(warnings.filter((each) => each.includes('is stale'))).toHaveLength(2);
  expect(await plan()).toMatchObject({ code: 0, notes: expect.arrayContaining([expect.stringContaining('2 stale')]) });
  expect(await plan('--prune')).toMatchObject({
    steps: [{ action: 'unbind' }, { action: 'unbind' }],
    notes: expect.arrayContaining([expect.stringContaining('declared in code counts as stale')]),
  });
  const retired = [{ exchange: 'amq.headers', headers: { version: 1 }, retired: true }];
  await peer.channel.bindQueue('billing', 'amq.headers', '', { 'x-match': 'all', version: { '!': 'long', value: 1 } });
  const retiring = await report(['check', ...deployOf(vhost, { bindings: retired }).flags]);
  expect(retiring.warnings).toContainEqual(expect.stringContaining('another type of number'));
  expect(await apply('--prune')).toMatchObject({ code: 0 });
  expect(await topologyOf(vhost)).toEqual(kept);
});

test('under declare: false, apply creates the helpers too, and the application starts', async ({ vhost, create }) => {
  const listeners = { work: { queue: 'billing' } };
  expect(await deployOf(vhost, {}, { declare: false, listeners }).apply()).toMatchObject({ code: 0 });
  const rabbit = create({ declare: false, exchanges, queues: [{ name: 'billing', bindings }] });
  await rabbit.listen({ queue: 'billing' }, () => {});
  await rabbit.start();
  expect(rabbit.health().status).toBe('up');
});

test("a queue with no type is held against the virtual host's default", async ({ vhost, peer }) => {
  await declareOld(peer, { 'x-queue-type': 'quorum' }, 0);
  const changes = [{ key: 'x-queue-type', from: 'quorum', to: 'classic' }];
  expect(await deployOf(vhost, {}).plan()).toMatchObject({ steps: [{ action: 'rebuild', changes }] });
  await vhost.api('PUT', `vhosts/${vhost.name}`, { default_queue_type: 'quorum' });
  const isKnown = (await vhost.api('GET', `vhosts/${vhost.name}`)).default_queue_type === 'quorum';
  expect((await deployOf(vhost, {}).plan()).steps).toHaveLength(isKnown ? 0 : 1);
});

test('what no step can fix is a problem, and stops apply', async ({ vhost, peer }) => {
  await peer.channel.assertExchange('shop', 'direct');
  const before = await topologyOf(vhost);
  const { plan, apply } = deployOf(vhost, { bindings: [...bindings, { exchange: 'nowhere' }] });
  expect(await plan()).toMatchObject({
    code: 1,
    problems: [
      expect.stringContaining('exists with type "direct"'),
      expect.stringContaining('"nowhere", which does not exist'),
    ],
  });
  expect(await apply()).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing was changed') });
  expect(await topologyOf(vhost)).toEqual(before);
});

test('without the management API, its tag or a permission, apply says so and changes nothing', async ({
  vhost,
  peer,
}) => {
  await declareOld(peer);
  const before = await topologyOf(vhost);
  const name = randomUUID();
  const url = await vhost.user(name, 'secret');
  const queues = [{ name: 'first' }, { name: 'billing', type: 'quorum', bindings }];
  const apply = (...flags) => leveret(['apply', '--yes', ...config({ url, exchanges, queues }), ...flags]);
  const refusal = (code, text) => ({ code, stderr: expect.stringMatching(text) });

  expect(await apply()).toMatchObject(refusal(2, /needs the management API/));
  expect(await apply(...management)).toMatchObject(refusal(1, /needs the tag "management"/));
  await vhost.api('PUT', `users/${name}`, { password: 'secret', tags: 'management' });
  for (const [permissions, text] of [
    [{ configure: '^(?!billing$)' }, /permission is missing.*'billing'/],
    [{ write: '^(first|billing.*)$' }, /permission is missing.*'leveret.delay.rebuild/],
    [{ read: '^(?!shop$)' }, /permission is missing.*'shop'/],
  ]) {
    await vhost.permit(name, permissions);
    expect(await apply(...management)).toMatchObject(refusal(1, text));
  }
  expect(await topologyOf(vhost)).toEqual(before);

  // With neither the tag "monitoring" nor "policymaker".
  await vhost.permit(name);
  expect(await apply(...management)).toMatchObject({ code: 0 });
  expect(await peer.payloads('billing')).toEqual([0, 1, 2]);
});

test('names that need escaping', async ({ onTestFinished }) => {
  const vhost = new Vhost(inject('broker'), `a/b ?#%+ é ${randomUUID()}`);
  await vhost.create();
  onTestFinished(() => vhost.delete());
  const odd = { name: 'q/1 ?#%+é', bindings: [{ exchange: 'amq.headers', key: '%/~', headers: { n: 300 } }] };
  expect(await deployOf(vhost, odd).apply()).toMatchObject({ code: 0 });
  const { apply, plan } = deployOf(vhost, { ...odd, maxLengthBytes: 1000 });
  expect(await apply()).toMatchObject({ code: 0 });
  expect(await plan('--prune')).toMatchObject({ code: 0, steps: [] });
});

test('the error for a queue that differs at start() points to the commands', async ({ peer, start }) => {
  await declareOld(peer);
  await expect(start({ queues: [{ name: 'billing', maxLength: 5 }] })).rejects.toThrow(
    '"leveret plan" and "leveret apply"',
  );
});
