import { RabbitApplication } from 'leveret';
import { Inbox } from 'leveret/outbox';
import { setTimeout as sleep } from 'node:timers/promises';
import { supervise } from '../chaos/supervised.js';
import { openStore } from '../../test/outbox/open-store.js';
import { customerOf, QUEUE, queues, type Settings } from './workload.js';

/** Milliseconds between the commit and the ack, where a kill makes a copy. */
const LINGER = 20;

await supervise(async ({ brokerUrl, databaseUrl, library, without }: Settings) => {
  const db = await openStore(library, databaseUrl);
  const inbox = new Inbox(db.store, { consumer: 'billing' });
  const rabbit = new RabbitApplication({ url: brokerUrl, queues, startTimeout: '5m' });
  const orderBy = (id: number) => customerOf(id) ?? `order ${id}`;
  await rabbit.listen({ queue: QUEUE, type: Number, concurrency: 40, orderBy }, async (id, delivery) => {
    const takeEffect = (tx: unknown) => db.query(`INSERT INTO effects (order_id) VALUES (${id})`, tx);
    if (without === 'inbox') await db.transaction(takeEffect);
    else if (!(await inbox.once(id, delivery, takeEffect))) await db.query(`INSERT INTO copies VALUES (${id})`);
    await sleep(LINGER);
  });
  await rabbit.start();
  return async () => {
    await rabbit.stop();
    await db.close();
  };
});
