import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { eventually, range, test } from '../support/index.js';
import { file, leveret, management, report } from './command.js';

const resolve = (name: string) => JSON.stringify(createRequire(import.meta.url).resolve(name));

function appOf({
  url = 'amqp://localhost',
  database = ':memory:',
  state = '{ paid: z.boolean() }',
  upgrades = '[]',
  relays = false,
}) {
  return file(
    'cjs',
    `const { defineMessage, RabbitApplication } = require('leveret');
    const { Outbox, SqliteStore } = require('leveret/outbox');
    const { defineSaga, Sagas } = require('leveret/sagas');
    const { z } = require(${resolve('zod')});
    const [Placed, Paid, Ship] = ['placed', 'paid', 'ship'].map((key) => defineMessage({ exchange: 'amq.topic', key, type: z.object({ id: z.string() }) }));
    const rabbit = new RabbitApplication({ url: '${url}', log() {} });
    const store = new SqliteStore(new (require(${resolve('better-sqlite3')}))(${JSON.stringify(database)}));
    const outbox = new Outbox(store, rabbit.template);
    const sagas = new Sagas(outbox);
    rabbit.use(sagas);
    if (${relays}) rabbit.use(outbox.relayPlugin());
    sagas
      .add(defineSaga({ name: 'order', state: z.object(${state}), upgrades: ${upgrades}, timers: ['payment'], publishes: [Ship] }))
      .start(Placed, { key: 'id' }, (order, saga) => (saga.setTimer('payment', { after: '1h' }), saga.publish(Ship, order), { paid: false }))
      .on(Paid, { key: 'id', when: () => false }, () => {})
      .timer('payment', (saga) => saga.end());
    module.exports = { rabbit, store, Placed, Paid };`,
  );
}

test('saga list and saga show say where an order is', async ({ vhost }) => {
  const cwd = inject('installedIn');
  const app = appOf({ url: vhost.url, database: join(cwd, file('db', '')) });
  const { rabbit, store, Placed, Paid } = createRequire(import.meta.url)(join(cwd, app));
  await store.migrate();
  await rabbit.start();
  for (const [contract, id] of [
    [Placed, '123'],
    [Paid, '123'],
    [Paid, '\u001b[2J'],
  ])
    await rabbit.template.publish(contract, { id });
  await eventually(() => expect(rabbit.stats().listeners[0].handled).toBe(3));
  await rabbit.stop();
  const saga = (...args: string[]) => leveret(['saga', ...args, '--app', app]);

  const [all, waiting, one, asJson, missing, misspelt] = await Promise.all([
    saga('list'),
    saga('list', 'order', '--status', 'waiting'),
    saga('show', 'order', '123'),
    report(['saga', 'show', 'order', '123', '--app', app]),
    saga('show', 'order', '9'),
    saga('list', 'ordr'),
  ]);

  expect(all.stdout).toMatch(/order +123 +running +- +\S+ +payment +1\n/);
  expect(waiting.stdout).not.toMatch(/123/);
  expect(waiting.stdout).toContain('\\u001b[2J');
  expect(one.stdout).toMatch(
    /^order 123: running\n.*"paid": false.*payment, due at .*Held\n {2}paid .*placed .* started; sent ship\n/s,
  );
  expect(asJson).toMatchObject({ code: 0, state: { paid: false }, held: [{ message: 'paid' }] });
  expect([missing.code, missing.stderr]).toEqual([1, expect.stringContaining('has no instance "9"')]);
  expect([misspelt.code, misspelt.stderr]).toEqual([2, expect.stringContaining('Did you mean "order"')]);
});

test('an ignored message is listed and replayed, and its queue is one of the helpers', async ({ vhost, peer }) => {
  const cwd = inject('installedIn');
  const app = ['--app', appOf({ url: vhost.url, database: join(cwd, file('db', '')), relays: true })];
  const { rabbit, store, Placed } = createRequire(import.meta.url)(join(cwd, app[1]));
  await store.migrate();
  await rabbit.start();
  for (const messageId of ['first', 'second']) await rabbit.template.publish(Placed, { id: '1' }, { messageId });
  const isKept = () =>
    eventually(async () => expect((await peer.channel.checkQueue('saga.order.ignored')).messageCount).toBe(1));
  const dlq = (command: string, ...args: string[]) =>
    leveret(['dlq', command, 'saga.order', '--from', 'saga.order.ignored', ...app, ...args]);
  await isKept();

  // With no management API, a queue of unknown limits could be read only once.
  for (const _ of range(3))
    expect(await dlq('list')).toMatchObject({ code: 0, stdout: expect.stringContaining('has ignored "placed"') });
  const [check, own, all, definitions] = await Promise.all([
    report(['check', ...app, ...management]),
    report(['status', ...app, ...management]),
    report(['status', '--url', vhost.url, ...management]),
    leveret(['topology', '--format', 'definitions', ...app]),
  ]);
  expect(check).toMatchObject({ code: 0, problems: [] });
  for (const status of [own, all])
    expect(status).toMatchObject({ code: 0, queues: [{ name: 'saga.order', parked: 0, ignored: 1 }] });
  expect((await leveret(['status', ...app])).stdout).toContain('Attention: saga.order.ignored, ignored.');
  const { policies } = JSON.parse(definitions.stdout);
  expect(policies.filter(({ pattern }) => new RegExp(pattern).test('saga.order.ignored'))).toHaveLength(1);
  expect(JSON.parse(definitions.stdout).queues).toContainEqual(
    expect.objectContaining({
      name: 'saga.order.ignored',
      arguments: expect.objectContaining({ 'x-queue-type': 'quorum' }),
    }),
  );

  expect(await dlq('replay', ...management)).toMatchObject({ code: 0 });
  await eventually(() => expect(rabbit.stats().listeners[0].handled).toBe(3));
  await isKept();
  await rabbit.stop();
});

test("the AsyncAPI document has a saga's contracts, and check notices a state that changed without an upgrade", async () => {
  const upgrade = '(state) => state';
  const { stdout } = await leveret(['asyncapi', '--app', appOf({ upgrades: `[${upgrade}]` })]);
  expect(Object.keys(JSON.parse(stdout).operations)).toEqual([
    'send.ship',
    'receive.placed',
    'receive.paid',
    'receive.saga.order.timer',
  ]);
  const against = ['--offline', '--against', file('json', stdout)];
  const problemsOf = async (state: string, upgrades: string[]) =>
    (await report(['check', '--app', appOf({ state, upgrades: `[${upgrades.join()}]` }), ...against])).problems;
  const wider = '{ paid: z.boolean(), note: z.string().optional() }';

  expect(
    await Promise.all([
      problemsOf("{ paid: z.boolean().describe('Whether it is paid') }", [upgrade]),
      problemsOf(wider, [upgrade, upgrade]),
      problemsOf(wider, [upgrade]),
      problemsOf('{ paid: z.boolean() }', []),
    ]),
  ).toEqual([
    [],
    [],
    [expect.stringContaining('"saga.order" has changed without an upgrade')],
    [expect.stringContaining('Keep every upgrade')],
  ]);
});
