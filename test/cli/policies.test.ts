import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { test } from '../support/index.js';
import { leveret, management, moduleOf, report } from './command.js';

const appOn = (url: string) =>
  moduleOf(
    { url, queues: [{ name: 'bill.ing+', type: 'quorum' }] },
    `rabbit.listen({ queue: 'bill.ing+' }, () => {});`,
  );

test('check names what a catch-all policy does to the helpers, and the definitions shield them', async ({ vhost }) => {
  const app = appOn(vhost.url);
  await vhost.policy('.*', {
    expires: 3_600_000,
    'message-ttl': 2000,
    'dead-letter-routing-key': 'dead',
    'delivery-limit': 5,
  });

  const before = await report(['check', ...app, ...management]);
  const { code: _code, ...definitions } = await report(['topology', ...app, '--delays', '100ms']);
  await vhost.api('POST', 'definitions', definitions);
  const after = await report(['check', ...app, ...management]);

  expect(before).toMatchObject({
    code: 1,
    problems: [
      /delivery-limit 5 on "bill.ing\+.dlq"/,
      /expires 3600000 on "bill.ing\+.dlq"/,
      /message-ttl 2000 on "bill.ing\+.dlq"/,
      /expires 3600000 on "bill.ing\+.retry.1000" and 1 other/,
    ].map((each) => expect.stringMatching(each)),
  });
  expect(before.warnings).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/message-ttl 2000 on "bill.ing\+.retry.5000" and 24 others.*early/),
      expect.stringMatching(/dead-letter-routing-key "dead" on "leveret.delay.64"/),
    ]),
  );
  expect(after).toMatchObject({
    code: 0,
    problems: [],
    warnings: [expect.stringMatching(/delivery-limit 5 on "bill.ing\+"\./)],
  });
  const queues = await vhost.api('GET', `queues/${vhost.name}`);
  const unshielded = queues.filter(
    ({ name }) => !definitions.policies.some(({ pattern }) => new RegExp(pattern).test(name)),
  );
  expect(unshielded).toMatchObject([{ name: 'bill.ing+' }]);
});

test('check says that an operator policy cannot be shielded from', async ({ vhost }) => {
  await vhost.policy('retry', { expires: 3_600_000 }, 'operator-policies');

  const { problems } = await report(['check', ...appOn(vhost.url), ...management]);

  expect(problems).toEqual([expect.stringMatching(/operator policy.*expires.*out of its pattern/)]);
});

test('apply shields the helpers from a policy that loses messages, whatever its priority', async ({ vhost }) => {
  const flags = [...appOn(vhost.url), ...management];
  await vhost.api('PUT', `policies/${vhost.name}/all`, {
    pattern: '^[[:alpha:]]',
    priority: 5000,
    definition: { expires: 3_600_000 },
  });
  const names = ['leveret-delays', 'leveret-helpers-bill.ing+'];

  const planned = await report(['plan', ...flags]);
  expect(planned).toMatchObject({
    code: 3,
    steps: [...names.map((name) => ({ action: 'shield', name, priority: 5001 })), { action: 'create' }],
  });
  expect((await report(['check', ...flags])).code).toBe(1);

  expect((await report(['apply', '--yes', ...flags])).code).toBe(0);
  expect(await report(['check', ...flags])).toMatchObject({ code: 0, warnings: [] });
  expect(await report(['plan', ...flags])).toMatchObject({ code: 0, steps: [] });
});

test('a length limit is a problem only for a parking queue that would drop messages', async ({ vhost, peer }) => {
  const check = () => report(['check', ...appOn(vhost.url), ...management]);
  await vhost.policy('dlq$', { 'max-length': 3 });
  expect(await check()).toMatchObject({ code: 0, warnings: [expect.stringContaining('refuses more')] });

  // As 0.2 declared it.
  await peer.channel.assertQueue('bill.ing+.dlq', {
    arguments: { 'x-queue-type': 'quorum', 'x-delivery-limit': 2 ** 31 - 1 },
  });
  expect(await check()).toMatchObject({ code: 1, problems: [expect.stringContaining('the oldest messages')] });
});

test('a pattern that cannot be evaluated is a problem, unless its policy cannot win', async ({ vhost }) => {
  const check = () => report(['check', ...appOn(vhost.url), ...management]);
  await vhost.api('PUT', `policies/${vhost.name}/odd`, { pattern: '(?x) dlq $', definition: { expires: 3_600_000 } });
  expect(await check()).toMatchObject({
    code: 1,
    problems: [expect.stringMatching(/cannot evaluate the pattern .* "odd"/)],
  });

  await vhost.api('PUT', `policies/${vhost.name}/all`, {
    pattern: '',
    priority: 1,
    definition: { overflow: 'reject-publish' },
  });
  expect(await check()).toMatchObject({ code: 0 });
});

test('the user that the manual gives a pipeline can run check and plan, and can change nothing', async ({
  vhost,
  start,
}) => {
  const manual = readFileSync(new URL('../../docs/production.md', import.meta.url), 'utf8');
  const [, tags] = /^rabbitmqctl set_user_tags ci (\w+)$/m.exec(manual)!;
  const [, configure, write, read] = /^rabbitmqctl set_permissions -p shop ci '(.*)' '(.*)' '(.*)'$/m.exec(manual)!;
  const ci = `ci-${vhost.name}`;
  await vhost.api('PUT', `users/${ci}`, { password: 'secret', tags });
  await vhost.permit(ci, { configure, write, read });
  const asCi = ['--management-url', Object.assign(new URL(management[1]!), { username: ci, password: 'secret' }).href];
  // The application's own user, with the permissions that the manual gives it.
  const own = '^(orders|billing(\\..+)?)$';
  const options = {
    url: await vhost.user(vhost.name, 'secret', { configure: own, write: own, read: own }),
    exchanges: [{ name: 'orders' }],
    queues: [{ name: 'billing', bindings: [{ exchange: 'orders', key: 'k' }] }],
  };
  const flags = [...moduleOf(options, `rabbit.listen({ queue: 'billing' }, () => {});`), ...asCi];
  await (await start(options)).listen({ queue: 'billing' }, () => {});

  expect(await report(['check', ...flags])).toMatchObject({ code: 0, problems: [], warnings: [], notes: [] });
  expect(await report(['plan', ...flags])).toMatchObject({ code: 0 });
  for (const sort of ['policies', 'operator-policies'] as const) {
    const remove = await vhost.policy('dlq$', { expires: 3_600_000 }, sort);
    expect(await report(['check', ...flags])).toMatchObject({
      code: 1,
      problems: [expect.stringContaining('sets expires')],
    });
    if (sort === 'policies')
      expect(await leveret(['apply', '--yes', ...flags])).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/policymaker.*Nothing was changed/s),
      });
    await remove();
  }
  const purge = await fetch(new URL(`/api/queues/${vhost.name}/billing.dlq/contents`, new URL(management[1]!).origin), {
    method: 'DELETE',
    headers: { authorization: `Basic ${btoa(`${ci}:secret`)}` },
  });
  expect(purge.status).toBe(401);
});

test("for a user who may declare nothing, check says that it knows the management API only by the cluster's name", async ({
  vhost,
}) => {
  const url = await vhost.user(vhost.name, 'secret', { configure: '^$' });
  const { username, password } = new URL(vhost.url);
  const managementUrl = Object.assign(new URL(management[1]!), { username, password }).href;
  expect(await report(['check', ...moduleOf({ url, managementUrl, declare: false })])).toMatchObject({
    code: 0,
    notes: [expect.stringContaining("Only the cluster's name")],
  });
});
