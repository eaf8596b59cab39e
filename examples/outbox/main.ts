// An order and its message are committed together, and a message that arrives twice is billed once.
import Database from 'better-sqlite3';
import { RabbitApplication } from 'leveret';
import { Inbox, Outbox, SqliteStore } from 'leveret/outbox';
import { findBroker } from '../demo/find-broker.js';
import { countdown, logger } from '../support.js';

const broker = await findBroker('example.');
const { tick, finished } = countdown(3);

// A real service passes a file name, and sets synchronous = FULL.
const db = new Database(':memory:');
db.exec('CREATE TABLE orders (id integer PRIMARY KEY, quantity integer CHECK (quantity > 0))');
db.exec('CREATE TABLE invoices (order_id integer)');
const store = new SqliteStore(db);
await store.migrate();

const rabbit = new RabbitApplication({ url: broker.url, logger });
const outbox = new Outbox(store, rabbit.template);
const inbox = new Inbox(store, { consumer: 'billing' });

await rabbit.listen({ queue: { name: 'example.outbox.billing' }, type: Number }, (id, delivery) => {
  const isNew = db.transaction(() => {
    if (!inbox.record(db, id, delivery)) return false;
    db.prepare('INSERT INTO invoices VALUES (?)').run(id);
    return true;
  })();
  console.log(isNew ? `Order ${id} is billed.` : `Order ${id} came again, and is not billed twice.`);
  tick();
});
await rabbit.start();

async function place(id: number, quantity: number) {
  const message = await outbox.prepare('', 'example.outbox.billing', id, { orderingKey: 'customer-1' });
  db.transaction(() => {
    outbox.add(db, message);
    db.prepare('INSERT INTO orders VALUES (?, ?)').run(id, quantity);
  })();
  return message;
}

const first = await place(1, 5);
await place(2, 0).catch((error: Error) => console.log(`Order 2 is rolled back: ${error.message}`));
await place(3, 1);
// A duplicate, as when a relay dies after the broker's confirm but before it marks the row as sent.
db.transaction(() => outbox.add(db, first))();

const relay = await outbox.startRelay({ logger });
await finished;
await relay.stop();
await rabbit.stop();
await broker.stop?.();
