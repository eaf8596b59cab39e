// An order that is not paid in time is cancelled. A payment cancels the timeout, in the same transaction.
import Database from 'better-sqlite3';
import { RabbitApplication } from 'leveret';
import { Outbox, SqliteStore } from 'leveret/outbox';
import { findBroker } from '../demo/find-broker.js';
import { countdown, logger } from '../support.js';

const QUEUE = 'example.unpaid-order.timeouts';
/** A real shop would use '15m'. */
const TIME_TO_PAY = '500ms';

const broker = await findBroker('example.');
const { tick, finished } = countdown(1);

const db = new Database(':memory:');
db.exec("CREATE TABLE orders (id integer PRIMARY KEY, status text DEFAULT 'open')");
const store = new SqliteStore(db);
await store.migrate();

const rabbit = new RabbitApplication({ url: broker.url, logger });
const outbox = new Outbox(store, rabbit.template);
rabbit.use(outbox.relayPlugin());

/** Only an open order changes, so a concurrent payment and timeout cannot both succeed. */
const close = (id: number, status: string) =>
  db.prepare("UPDATE orders SET status = ? WHERE id = ? AND status = 'open'").run(status, id).changes > 0;

async function place(id: number) {
  const timeout = await outbox.prepare('', QUEUE, id);
  db.transaction(() => {
    db.prepare('INSERT INTO orders (id) VALUES (?)').run(id);
    outbox.schedule(db, `unpaid:${id}`, timeout, { after: TIME_TO_PAY });
  })();
}

const pay = db.transaction((id: number) => {
  outbox.cancel(db, `unpaid:${id}`);
  console.log(close(id, 'paid') ? `Order ${id} is paid.` : `Order ${id} cannot be paid any more.`);
});

await rabbit.listen({ queue: { name: QUEUE }, type: Number }, (id) => {
  if (close(id, 'cancelled')) console.log(`Order ${id} was not paid in time, and is cancelled.`);
  tick();
});

await place(1);
await place(2);
pay(1);
console.log(`Still waiting: ${(await outbox.scheduled()).map(({ name }) => name).join(', ')}`);

await rabbit.start();
await finished;
pay(2);
await rabbit.stop();
await broker.stop?.();
