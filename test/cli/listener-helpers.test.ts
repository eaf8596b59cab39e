import { expect } from 'vitest';
import { eventually, Inbox, test } from '../support/index.js';
import { leveret, management, moduleOf, report } from './command.js';
import { holds, park } from './parked.js';

const queues = [{ name: 'ledger', type: 'quorum' as const }];
const ordered = { queue: 'ledger', retry: false as const, orderBy: () => 'a' };
const appWith = (options: object, listener = '') =>
  moduleOf({ queues, ...options }, `rabbit.listen({ queue: 'ledger', orderBy: () => 'a', ${listener} }, () => {});`);
const definitionsOf = async (app: string[]) => JSON.parse((await leveret(['topology', ...app, '--json'])).stdout);

test.for(['the definitions', 'apply'])(
  'after %s, a user who may declare nothing takes the lock and uses the crash log',
  async (how, { vhost, peer, create }) => {
    const url = await vhost.user(`user-${vhost.name}`, 'secret', { configure: '^$' });
    const app = appWith({ url, declare: false });
    const asAdmin = [...app, '--url', vhost.url, ...management];
    const before = await report(['check', ...asAdmin]);
    expect(before.problems).toContainEqual(expect.stringContaining('"ledger.lock" does not exist'));
    expect(before.problems).not.toContainEqual(expect.stringContaining('ledger.crashes'));
    expect(before.warnings).toEqual([expect.stringContaining('The crash log "ledger.crashes" is missing')]);

    if (how === 'apply') expect(await leveret(['apply', '--yes', ...asAdmin])).toMatchObject({ code: 0 });
    else await vhost.api('POST', 'definitions', await definitionsOf(app));

    expect(await report(['check', ...asAdmin])).toMatchObject({ code: 0, warnings: [], toCreate: [] });
    expect(await report(['plan', '--prune', ...asAdmin])).toMatchObject({ code: 0, steps: [], notes: [] });
    await peer.put('ledger', 'redelivered');
    await peer.channel.get('ledger').then((message) => message && peer.channel.nack(message));
    await holds(peer, 'ledger', 1);
    const rabbit = create({ queues, url, declare: false });
    const records: number[] = [];
    await rabbit.listen(
      ordered,
      async () => void records.push((await peer.channel.checkQueue('ledger.crashes')).messageCount),
    );
    await rabbit.start();
    await eventually(() => expect(records).toEqual([1]));
    expect(rabbit.health().listeners).toMatchObject([{ status: 'up', role: 'active' }]);
  },
);

test('an application that may declare lacks nothing while it has no crash log', async ({ vhost, start }) => {
  await (await start({ queues })).listen(ordered, new Inbox().handler);
  const flags = [...appWith({ url: vhost.url }), ...management];

  expect(await report(['check', ...flags])).toMatchObject({ code: 0, warnings: [], toCreate: [] });
  expect(await report(['plan', '--prune', ...flags])).toMatchObject({ code: 0, steps: [], notes: [] });
});

test('the definitions have a lock only for an order across processes, and leave a name that the user has taken', async () => {
  const taken = { queues: [...queues, { name: 'ledger.crashes' }] };
  const definitions = await definitionsOf(appWith(taken, `orderScope: 'process'`));

  expect(definitions.queues.map(({ name }) => name).sort()).toEqual(['ledger', 'ledger.crashes', 'ledger.dlq']);
  expect(definitions.policies.filter(({ pattern }) => new RegExp(pattern).test('ledger.crashes'))).toEqual([]);
});

test("status hides locks and crash logs, and shows a user's queue with such a name", async ({ vhost, peer }) => {
  const both = moduleOf(
    { url: vhost.url, queues },
    `rabbit.listen({ queue: ['ledger', 'ledger.dlq'], orderBy: () => 'a' }, () => {});`,
  );
  await vhost.api('POST', 'definitions', await definitionsOf(both));
  await peer.channel.assertQueue('ledger.sweep.lock', { exclusive: true });
  for (const name of ['app', 'app.crashes', 'app.lock']) await peer.channel.assertQueue(name);
  expect(await vhost.queueNames()).toEqual(
    expect.arrayContaining(['ledger.lock', 'ledger.crashes', 'ledger.dlq.order.lock']),
  );

  const status = await report(['status', '--url', vhost.url, ...management]);

  expect(status.queues.map(({ name }) => name)).toEqual(['app', 'app.crashes', 'app.lock', 'ledger']);
});

test.for([
  ['AMQP alone', ['--force']],
  ['the management API', management],
] as const)('with %s, nothing is replayed to a lock or a crash log', async ([, flags], { vhost, peer }) => {
  await vhost.api('POST', 'definitions', await definitionsOf(appWith({ url: vhost.url })));
  await peer.channel.assertQueue('app.crashes');
  await park(peer, 1, { into: 'ledger.dlq', queue: 'ledger' });
  const replayTo = (to: string) => leveret(['dlq', 'replay', 'ledger', '--to', to, '--url', vhost.url, ...flags]);

  for (const to of ['ledger.lock', 'ledger.crashes'])
    expect(await replayTo(to)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Nothing was replayed.*Use "ledger" instead/),
    });

  expect(await replayTo('app.crashes')).toMatchObject({ code: 0 });
  await holds(peer, 'app.crashes', 1);
});

test('a policy on a lock or a crash log is a warning, and the definitions shield both', async ({ vhost }) => {
  const app = appWith({ url: vhost.url });
  await vhost.policy('(lock|crashes)$', { expires: 60_000, 'max-length': 1000 });

  expect(await report(['check', ...app, ...management])).toMatchObject({
    code: 0,
    warnings: [
      expect.stringMatching(/expires 60000 on "ledger.lock".*cannot start/),
      expect.stringMatching(/expires 60000 on "ledger.crashes".*no record of its crash/),
    ],
  });
  await vhost.api('POST', 'definitions', await definitionsOf(app));
  expect(await report(['check', ...app, ...management])).toMatchObject({ code: 0, warnings: [] });
});

test.for([
  ['quorum', 19, undefined, /drop or dead-letter them/],
  ['quorum', 100, 1000, /drop or dead-letter them/],
  ['quorum', 100, undefined, /gives up the order/],
  ['quorum', 100, 100, undefined],
  ['classic', 5, undefined, undefined],
] as const)(
  'check judges an ordered %s queue with a delivery limit of %s by policy and %s by declaration',
  async ([type, byPolicy, declared, warning], { vhost }) => {
    const queue = { name: 'ledger', type, arguments: { 'x-delivery-limit': declared } };
    await vhost.policy('^ledger$', { 'delivery-limit': byPolicy, 'dead-letter-exchange': 'amq.fanout' });

    expect(await report(['check', ...appWith({ url: vhost.url, queues: [queue] }), ...management])).toMatchObject({
      code: 0,
      warnings: warning ? [expect.stringMatching(warning)] : [],
    });
  },
);
