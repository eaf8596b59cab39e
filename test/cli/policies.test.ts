import { expect } from 'vitest';
import { test } from '../support/index.js';
import { management, moduleOf, report } from './command.js';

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
