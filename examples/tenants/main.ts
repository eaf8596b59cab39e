// One service for many tenants: the tenant follows each message into the log and the database.
import Database from 'better-sqlite3';
import { RabbitApplication } from 'leveret';
import { pino } from 'pino';
import { findBroker } from '../demo/find-broker.js';
import { countdown, logger } from '../support.js';

const broker = await findBroker('example.');
const { tick, finished } = countdown(3);

const rabbit = new RabbitApplication({
  url: broker.url,
  logger,
  propagate: ['tenant', 'x-request-id'],
  exchanges: [{ name: 'example.orders' }],
});

const log = pino({ base: null, timestamp: false, mixin: () => rabbit.context });

const databases = new Map(['acme', 'globex'].map((tenant) => [tenant, new Database(':memory:')]));
for (const db of databases.values()) db.exec('CREATE TABLE invoices (order_id integer)');

function session() {
  const db = databases.get(String(rabbit.context.tenant));
  if (!db) throw new Error('This message has no known tenant.');
  return db;
}

const queueOf = (tenant: string) => ({
  name: `example.billing.${tenant}`,
  bindings: [{ exchange: 'example.orders', key: tenant }],
});

const billing = await rabbit.listen({ id: 'billing', queue: queueOf('acme'), type: Number }, async (order) => {
  session().prepare('INSERT INTO invoices VALUES (?)').run(order);
  await rabbit.template.convertAndSend('', 'example.receipts', order);
});

const rateLimit = { max: 20, per: '1s', shared: 'example.mailer' } as const;
await rabbit.listen({ queue: { name: 'example.receipts' }, type: Number, rateLimit }, (order) => {
  log.info(`Mailed the receipt for order ${order}.`);
  tick();
});

await rabbit.start();
await billing.addQueue(queueOf('globex'));

function place(tenant: string, order: number) {
  return rabbit.withContext({ tenant, 'x-request-id': `request-${order}` }, () =>
    rabbit.template.convertAndSend('example.orders', tenant, order),
  );
}
await Promise.all([place('acme', 1), place('globex', 2), place('acme', 3)]);
await finished;
await rabbit.stop();

for (const [tenant, db] of databases)
  log.info(`${tenant} has the invoices ${db.prepare('SELECT order_id FROM invoices').pluck().all().join(', ')}.`);
await broker.stop?.();
