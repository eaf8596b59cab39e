import { RabbitApplication } from 'leveret';
import { Inbox, PostgresStore } from 'leveret/outbox';
import { setTimeout as sleep } from 'node:timers/promises';
import { supervise } from '../chaos/supervised.js';
import { inTransaction, openPool } from '../../test/outbox/pool.js';
import { customerOf, QUEUE, queues, type Settings } from './workload.js';

/** Milliseconds between the commit and the ack, where a kill makes a copy. */
const LINGER = 20;

await supervise(async ({ brokerUrl, databaseUrl, without }: Settings) => {
  const pool = openPool(databaseUrl);
  const inbox = new Inbox(new PostgresStore(pool), { consumer: 'billing' });
  const rabbit = new RabbitApplication({ url: brokerUrl, queues, startTimeout: '5m' });
  const orderBy = (id: number) => customerOf(id) ?? `order ${id}`;
  await rabbit.listen({ queue: QUEUE, type: Number, concurrency: 40, orderBy }, async (id, delivery) => {
    await inTransaction(pool, async (tx) => {
      const isNew = without === 'inbox' || (await inbox.record(tx, id, delivery));
      await tx.query(`INSERT INTO ${isNew ? 'effects' : 'copies'} VALUES ($1)`, [id]);
    });
    await sleep(LINGER);
  });
  await rabbit.start();
  return async () => {
    await rabbit.stop();
    await pool.end();
  };
});
