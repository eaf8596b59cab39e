import { defineMessage, RabbitApplication } from 'leveret';
import { Outbox, SqliteStore } from 'leveret/outbox';
import { defineSaga, Sagas } from 'leveret/sagas';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { z } from 'zod';
import { on } from '../outbox/database-tests.js';
import { eventually } from '../support/index.js';

const exchange = { name: 'shop', type: 'topic' };
const about = z.object({ orderId: z.string(), note: z.string().optional() });
const contract = (key: string) => defineMessage({ exchange, key, type: about });

export const Placed = defineMessage({ exchange, key: 'placed', type: z.object({ id: z.string() }) });
export const [Paid, Shipped, Noted] = [contract('paid'), contract('shipped'), contract('noted')];
export const [Charge, Ship, Refund] = [contract('do.charge'), contract('do.ship'), contract('do.refund')];

export const state = z.object({ paid: z.boolean(), notes: z.array(z.string()) });
export const Order = defineSaga({ name: 'order', state, timers: ['payment'] });
export const topology = {
  exchanges: [exchange],
  queues: [{ name: 'out', bindings: [{ exchange: 'shop', key: 'do.*' }] }],
};

/** The order process. `before` runs first in each handler, and gets its name and its context. */
export function addOrder(
  sagas,
  { definition = Order, before = (_name, _saga): unknown => undefined, after = '15m', ...options } = {},
) {
  const key = 'orderId';
  return sagas
    .add(definition, { concurrency: 10, retry: { attempts: 2, delay: 10 }, ...options })
    .start(Placed, { key: 'id' }, async (_order, saga) => {
      await before('start', saga);
      saga.publish(Charge, { orderId: saga.key });
      saga.setTimer('payment', { after });
      return { paid: false, notes: [] };
    })
    .on(Paid, { key }, async (_payment, saga) => {
      await before('paid', saga);
      saga.state.paid = true;
      saga.cancelTimer('payment');
      saga.publish(Ship, { orderId: saga.key });
    })
    .on(Noted, { key }, async ({ note }, saga) => {
      await before('noted', saga);
      saga.state.notes.push(note);
    })
    .on(Shipped, { key, when: ({ paid }) => paid }, async (_shipment, saga) => {
      await before('shipped', saga);
      saga.end('shipped');
    })
    .timer('payment', async (saga) => {
      await before('timer', saga);
      saga.end('expired');
    })
    .afterEnd(Paid, { key }, (_payment, saga) => saga.publish(Refund, { orderId: saga.key, note: saga.outcome }));
}

export function controlsOf(rabbit: RabbitApplication, sagas, definition = Order) {
  const get = (key = '1') => sagas.get(definition, key);
  return {
    rabbit,
    sagas,
    get,
    /** About the order 1, unless `extra` says otherwise. */
    send: (message, extra = {}, options = {}) =>
      rabbit.template.publish(message, { id: '1', orderId: '1', ...extra }, options),
    becomes: (expected: object, key?: string) => eventually(async () => expect(await get(key)).toMatchObject(expected)),
    actions: async (key?: string) => (await get(key))?.history.map(({ message, action }) => `${message} ${action}`),
  };
}

/** A `test` with `launch()`, which starts an application that has a store and a relay of its own. */
export const withSagas = (kind) =>
  on(kind).extend<{ launch }>({
    launch: async ({ db, create }, use) => {
      const applications = [];
      await use(async ({ app = {}, add = addOrder, store = db.newStore(), ...options } = {}) => {
        const rabbit = create({ ...topology, ...app });
        const outbox = new Outbox(store, rabbit.template);
        const sagas = new Sagas(outbox);
        await store.migrate();
        applications.push(rabbit.use(outbox.relayPlugin()).use(sagas));
        add(sagas, options);
        await rabbit.start();
        return { ...controlsOf(rabbit, sagas, options.definition), outbox };
      });
      await Promise.all(applications.map((rabbit) => rabbit.stop({ timeout: 0 })));
    },
  });

/** An application on SQLite in memory, not started. */
export async function inMemory(url: string, app = {}) {
  const db = new Sqlite(':memory:');
  const store = new SqliteStore(db);
  await store.migrate();
  const rabbit = new RabbitApplication({ url, log() {}, ...topology, ...app });
  const outbox = new Outbox(store, rabbit.template);
  const sagas = new Sagas(outbox);
  rabbit.use(outbox.relayPlugin()).use(sagas);
  return { ...controlsOf(rabbit, sagas), db, outbox };
}
