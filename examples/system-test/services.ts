// Three services. Each is an application of its own, and knows only the broker's URL and the contracts.
import Database from 'better-sqlite3';
import { RabbitApplication } from 'leveret';
import { Outbox, SqliteStore } from 'leveret/outbox';
import { OrderPaid, OrderPlaced, PaymentOverdue } from './contracts.js';

const log = () => {};

/** Saves an order and its message in one transaction, and cancels the order if it is not paid within 15 minutes. */
export async function startCheckout(url: string) {
  const db = new Database(':memory:');
  db.exec("CREATE TABLE orders (id integer PRIMARY KEY, status text DEFAULT 'open')");
  const store = new SqliteStore(db);
  await store.migrate();
  const rabbit = new RabbitApplication({ url, log, publishes: [OrderPlaced, PaymentOverdue] });
  const outbox = new Outbox(store, rabbit.template);
  const close = db.transaction((id: number, status: string) => {
    db.prepare("UPDATE orders SET status = ? WHERE id = ? AND status = 'open'").run(status, id);
    outbox.cancel(db, `unpaid:${id}`);
  });

  await rabbit.listen({ queue: { name: 'checkout.paid' }, message: OrderPaid }, ({ id }) => close(id, 'paid'));
  await rabbit.listen({ queue: { name: 'checkout.overdue' }, message: PaymentOverdue }, ({ id }) =>
    close(id, 'cancelled'),
  );
  await rabbit.use(outbox.relayPlugin()).start();

  return {
    async place(order: { id: number; cents: number }) {
      const [placed, overdue] = [await outbox.prepare(OrderPlaced, order), await outbox.prepare(PaymentOverdue, order)];
      db.transaction(() => {
        db.prepare('INSERT INTO orders (id) VALUES (?)').run(order.id);
        outbox.add(db, placed);
        outbox.schedule(db, `unpaid:${order.id}`, overdue, { after: '15m' });
      })();
    },
    statusOf: (id: number) => db.prepare('SELECT status FROM orders WHERE id = ?').pluck().get(id),
  };
}

/** Charges each order. It tries three times, a minute apart. */
export async function startBilling(url: string, charge: (cents: number) => void) {
  const rabbit = new RabbitApplication({ url, log, publishes: [OrderPaid] });
  await rabbit.listen(
    { queue: { name: 'billing' }, message: OrderPlaced, retry: { attempts: 3, delay: '1m', multiplier: 1 } },
    async (order) => {
      charge(order.cents);
      await rabbit.template.publish(OrderPaid, order);
    },
  );
  await rabbit.start();
}

/** Ships each order that is paid. */
export async function startShipping(url: string) {
  const shipped: number[] = [];
  const rabbit = new RabbitApplication({ url, log });
  await rabbit.listen({ queue: { name: 'shipping' }, message: OrderPaid }, ({ id }) => void shipped.push(id));
  await rabbit.start();
  return shipped;
}
