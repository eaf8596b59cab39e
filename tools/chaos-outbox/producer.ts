import { RabbitApplication } from 'leveret';
import { Outbox, PostgresStore } from 'leveret/outbox';
import { setTimeout as sleep } from 'node:timers/promises';
import { supervise } from '../chaos/supervised.js';
import { inTransaction, openPool } from '../../test/outbox/pool.js';
import { customerOf, QUEUE, queues, type Settings } from './workload.js';

const WRITERS = 4;
/** It locks the customer's row until the commit, so that one customer's orders have an order. */
const ASSIGN_SEQUENCE = `WITH taken AS (
    INSERT INTO customers VALUES ($2, 1) ON CONFLICT (name) DO UPDATE SET sequence = customers.sequence + 1 RETURNING sequence
  ) UPDATE orders SET customer = $2, sequence = (SELECT sequence FROM taken) WHERE id = $1`;
const rollback = new Error('Rolled back on purpose');

await supervise(async ({ brokerUrl, databaseUrl, without }: Settings) => {
  const pool = openPool(databaseUrl);
  const rabbit = new RabbitApplication({ url: brokerUrl, queues });
  const outbox = new Outbox(new PostgresStore(pool), rabbit.template);
  // The lock is free once the last producer's connections are gone, so that none of its commits comes after the count.
  await pool.query('BEGIN; LOCK orders IN SHARE MODE; COMMIT');
  let placed = Number((await pool.query<{ count: string }>('SELECT count(*) FROM orders')).rows[0]!.count);
  let allowed = 0;
  let isStopping = false;
  process.on('message', (count: number) => (allowed = count));

  async function place() {
    const id = await inTransaction(pool, async (tx) => {
      const id = Number((await tx.query<{ id: string }>('INSERT INTO orders DEFAULT VALUES RETURNING id')).rows[0]!.id);
      const customer = customerOf(id);
      if (customer) await tx.query(ASSIGN_SEQUENCE, [id, customer]);
      const orderingKey = without === 'keys' ? undefined : customer;
      if (without !== 'outbox') await outbox.add(tx, await outbox.prepare('', QUEUE, id, { orderingKey }));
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
    await Promise.all([rabbit.stop(), pool.end()]);
  };
});
