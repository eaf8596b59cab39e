// Takes orders. A saga reserves the stock, asks for the payment, and undoes both if the payment is late.
import Database from 'better-sqlite3';
import { type Logger, RabbitApplication } from 'leveret';
import { Outbox, SqliteStore } from 'leveret/outbox';
import { defineSaga, Sagas } from 'leveret/sagas';
import { z } from 'zod';
import * as messages from './contracts.js';

const { Charge, MoveStock, OrderPlaced, PaymentTaken, Refund, SoldOut, StockReserved, propagate } = messages;

const OrderProcess = defineSaga({
  name: 'example.checkout',
  state: z.object({ sku: z.string(), cents: z.int() }),
  timers: ['payment'],
  publishes: [MoveStock, Charge, Refund],
});
const key = 'orderId';

export async function startOrders(url: string | undefined, logger: Logger) {
  const db = new Database(':memory:');
  db.exec('CREATE TABLE orders (id text PRIMARY KEY, tenant text NOT NULL)');
  const store = new SqliteStore(db);
  const rabbit = new RabbitApplication({ url, logger, propagate, publishes: [OrderPlaced] });
  const outbox = new Outbox(store, rabbit.template);
  const sagas = new Sagas(outbox);

  sagas
    .add(OrderProcess)
    .start(OrderPlaced, { key }, ({ orderId, sku, cents }, saga) => {
      saga.publish(MoveStock, { orderId, sku, direction: 'reserve' });
      return { sku, cents };
    })
    .on(SoldOut, { key }, (_answer, saga) => saga.end('sold out'))
    .on(StockReserved, { key }, ({ orderId }, saga) => {
      saga.publish(Charge, { orderId, cents: saga.state.cents });
      saga.setTimer('payment', { after: '15m' });
    })
    .on(PaymentTaken, { key }, (_payment, saga) => saga.end('paid'))
    .timer('payment', (saga) => {
      saga.publish(MoveStock, { orderId: saga.key, sku: saga.state.sku, direction: 'release' });
      saga.end('expired');
    })
    .afterEnd(PaymentTaken, { key }, ({ orderId }, saga) => {
      if (saga.outcome === 'expired') saga.publish(Refund, { orderId });
    });

  rabbit.use(outbox.relayPlugin()).use(sagas);
  await store.migrate();
  await rabbit.start();

  return {
    rabbit,
    /** The order and its message are saved in one transaction, so neither exists without the other. */
    async place(tenant: string, order: z.infer<typeof messages.Order>) {
      const placed = await rabbit.withContext({ tenant }, () => outbox.prepare(OrderPlaced, order));
      db.transaction(() => {
        db.prepare('INSERT INTO orders VALUES (?, ?)').run(order.orderId, tenant);
        outbox.add(db, placed);
      })();
    },
    outcomeOf: async (orderId: string) => (await sagas.get(OrderProcess, orderId))?.outcome,
  };
}
