import { RabbitApplication } from 'leveret';
import { setTimeout as sleep } from 'node:timers/promises';
import { ledgerWriter } from './ledger.js';
import { supervise } from './supervised.js';
import { failsAlways, failsOnce, QUEUE, type Settings } from './workload.js';

/** Milliseconds. Work that took no time would never be caught half done by a kill. */
const WORK = 20;

await supervise(async ({ urls, folder, topology, ackFirst }: Settings) => {
  const record = ledgerWriter(folder);
  const rabbit = new RabbitApplication({ url: urls, ...topology });
  await rabbit.listen({ queue: QUEUE, type: Object, concurrency: 100 }, async (payload, delivery) => {
    const { id } = payload as { id: number };
    if (failsAlways(id) || (failsOnce(id) && delivery.attempt === 1)) throw new Error(`Job ${id} fails on purpose`);
    if (ackFirst) delivery.ack();
    await sleep(WORK);
    record('handled', id);
  });
  await rabbit.start();
  return () => rabbit.stop();
});
