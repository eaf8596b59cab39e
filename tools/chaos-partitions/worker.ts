import { RabbitApplication } from 'leveret';
import { openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { supervise } from '../chaos/supervised.js';
import { type Entry, PARTITIONS, QUEUE, type Settings, topology } from './workload.js';

await supervise(async ({ urls, file, isOrdered }: Settings) => {
  // Every process appends to one file, so the file has the true order.
  const journal = openSync(file, 'a');
  const rabbit = new RabbitApplication({ url: urls, ...topology });
  const order = isOrdered && { orderBy: (entry: unknown) => (entry as Entry).key, partitions: PARTITIONS };
  await rabbit.listen(
    { queue: QUEUE, type: Object, concurrency: 50, retry: { delay: 20 }, ...order },
    async (entry, { attempt }) => {
      const { id } = entry as Entry;
      writeSync(journal, `begins ${id}\n`);
      await sleep(1 + (id % 7));
      if (id % 101 === 50 && attempt === 1) throw new Error(`Entry ${id} fails on purpose`);
      writeSync(journal, `ends ${id}\n`);
    },
  );
  await rabbit.start();
  const report = setInterval(() => process.send!(rabbit.health().listeners[0]!.partitions ?? []), 100);
  return () => {
    clearInterval(report);
    return rabbit.stop();
  };
});
