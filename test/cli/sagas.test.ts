import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { eventually, test } from '../support/index.js';
import { file, leveret, report } from './command.js';

const resolve = (name: string) => JSON.stringify(createRequire(import.meta.url).resolve(name));

function appOf({ url = 'amqp://localhost', database = ':memory:', state = '{ paid: z.boolean() }', upgrades = '[]' }) {
  return file(
    'cjs',
    `const { defineMessage, RabbitApplication } = require('leveret');
    const { Outbox, SqliteStore } = require('leveret/outbox');
    const { defineSaga, Sagas } = require('leveret/sagas');
    const { z } = require(${resolve('zod')});
    const [Placed, Paid, Ship] = ['placed', 'paid', 'ship'].map((key) => defineMessage({ exchange: 'amq.topic', key, type: z.object({ id: z.string() }) }));
    const rabbit = new RabbitApplication({ url: '${url}', log() {} });
    const store = new SqliteStore(new (require(${resolve('better-sqlite3')}))(${JSON.stringify(database)}));
    const sagas = new Sagas(new Outbox(store, rabbit.template));
    rabbit.use(sagas);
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
