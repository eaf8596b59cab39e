// The sender writes nothing before it sends. A delayed check looks for the consumer's receipt, and asks for the message
// again if there is none. The three parts would be three services. docs/outbox.md has the limits.
import Database from 'better-sqlite3';
import { RabbitApplication } from 'leveret';
import { Inbox, SqliteStore } from 'leveret/outbox';
import { findBroker } from '../demo/find-broker.js';
import { countdown, logger } from '../support.js';

interface Check {
  id: number;
  sends: number;
}

const MAX_SENDS = 4;
const ORDERS = 'example.check.orders';
const RECEIPTS = 'example.check.receipts';
const CHECKS = 'example.check.due';
const RESENDS = 'example.check.resend';

const broker = await findBroker('example.');
const { tick, finished } = countdown(3);
const rabbit = new RabbitApplication({ url: broker.url, logger });
const { template } = rabbit;

// The sender. To have something to repair, it loses order 2 once and order 3 always.
async function send({ id, sends }: Check) {
  // The check is sent first. After a crash between the two sends, the check finds no receipt and asks for the message.
  await template.convertAndSend('', CHECKS, { id, sends }, { delay: '1s' });
  const isLost = id === 3 || (id === 2 && sends === 1);
  if (!isLost) await template.convertAndSend('', ORDERS, id, { messageId: `order-${id}` });
}
await rabbit.listen({ queue: { name: RESENDS } }, (check) => send(check as Check));

// The consumer.
const warehouse = new Database(':memory:').exec('CREATE TABLE shipments (order_id integer)');
const store = new SqliteStore(warehouse);
await store.migrate();
const inbox = new Inbox(store, { consumer: 'shipping' });
await rabbit.listen({ queue: { name: ORDERS }, type: Number }, async (id, delivery) => {
  const isNew = warehouse.transaction(() => {
    if (!inbox.record(warehouse, id, delivery)) return false;
    warehouse.prepare('INSERT INTO shipments VALUES (?)').run(id);
    return true;
  })();
  if (isNew) console.log(`Order ${id} is shipped.`);
  // A duplicate gets a receipt too, because the first receipt may have been lost.
  await template.convertAndSend('', RECEIPTS, id);
});

// The checker.
const receipts = new Database(':memory:').exec('CREATE TABLE receipts (order_id integer PRIMARY KEY)');
await rabbit.listen({ queue: { name: RECEIPTS }, type: Number }, (id) => {
  receipts.prepare('INSERT OR IGNORE INTO receipts VALUES (?)').run(id);
});
await rabbit.listen({ queue: { name: CHECKS } }, async (check) => {
  const { id, sends } = check as Check;
  const hasReceipt = receipts.prepare('SELECT 1 FROM receipts WHERE order_id = ?').get(id);
  if (!hasReceipt && sends < MAX_SENDS) {
    console.log(`Order ${id} has no receipt, and is asked for again.`);
    await template.convertAndSend('', RESENDS, { id, sends: sends + 1 });
    return;
  }
  console.log(
    `Order ${id} has ${hasReceipt ? 'its receipt' : `no receipt after ${sends} sends. Someone has to look`}.`,
  );
  tick();
});

await rabbit.start();
for (const id of [1, 2, 3]) await send({ id, sends: 1 });
await finished;
await rabbit.stop();
await broker.stop?.();
