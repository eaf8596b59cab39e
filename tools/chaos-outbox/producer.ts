import { RabbitApplication } from 'leveret';
import { Outbox } from 'leveret/outbox';
import { setTimeout as sleep } from 'node:timers/promises';
import { supervise } from '../chaos/supervised.js';
import { openStore } from '../../test/outbox/open-store.js';
import { customerOf, QUEUE, queues, type Settings } from './workload.js';

const WRITERS = 4;
const rollback = new Error('Rolled back on purpose');

await supervise(async ({ brokerUrl, databaseUrl, library, without }: Settings) => {
  const db = await openStore(library, databaseUrl);
  const isMysql = library === 'mysql2';
  const rabbit = new RabbitApplication({ url: brokerUrl, queues });
  const outbox = new Outbox(db.store, rabbit.template);
  // The lock is free once the last producer's connections are gone, so that none of its commits comes after the count.
  const lock = isMysql ? 'SELECT count(*) FROM orders LOCK IN SHARE MODE' : 'LOCK orders IN SHARE MODE';
  await db.transaction((tx) => db.query(lock, tx));
  let placed = Number((await db.query('SELECT count(*) AS total FROM orders'))[0]!.total);
  let allowed = 0;
  let isStopping = false;
  process.on('message', (count: number) => (allowed = count));

  async function place() {
    const id = await db.transaction(async (tx) => {
      await db.query('INSERT INTO orders (customer) VALUES (NULL)', tx);
      const id = Number((await db.query(`SELECT ${isMysql ? 'LAST_INSERT_ID' : 'lastval'}() AS id`, tx))[0]!.id);
      const customer = customerOf(id);
      if (customer) {
        // It locks the customer's row until the commit, so that one customer's orders have an order.
        await db.query(`UPDATE customers SET sequence = sequence + 1 WHERE name = '${customer}'`, tx);
        const sequence = `(SELECT sequence FROM customers WHERE name = '${customer}')`;
        await db.query(`UPDATE orders SET customer = '${customer}', sequence = ${sequence} WHERE id = ${id}`, tx);
      }
      const orderingKey = without === 'keys' ? undefined : customer;
      if (without !== 'outbox') await outbox.convertAndSend(tx, '', QUEUE, id, { orderingKey });
      if (id % 50 === 0) throw rollback;
      return id;
    });
    if (without === 'outbox') await rabbit.template.convertAndSend('', QUEUE, id, { timeout: '5m' });
  }

  const writers = Array.from({ length: WRITERS }, async () => {
    while (!isStopping) {
      if (placed >= allowed) await sleep(5);
      else {
        placed++;
        await place().catch((error: unknown) => (error === rollback ? placed-- : Promise.reject(error)));
      }
    }
  });
  return async () => {
    isStopping = true;
    await Promise.all(writers);
    await Promise.all([rabbit.stop(), db.close()]);
  };
});
