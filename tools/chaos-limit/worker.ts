import { RabbitApplication } from 'leveret';
import { openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { supervise } from '../chaos/supervised.js';

export interface Settings {
  readonly url: string;
  readonly folder: string;
  readonly queue: string;
  readonly max: number;
  readonly isShared: boolean;
}

await supervise(async ({ url, folder, queue, max, isShared }: Settings) => {
  const file = openSync(join(folder, `${queue}.calls`), 'a');
  const rabbit = new RabbitApplication({ url });
  const rateLimit = { max, per: '1s', shared: isShared && queue } as const;
  await rabbit.listen({ queue, type: Number, concurrency: 20, rateLimit }, async (id) => {
    // All processes of one machine read the same monotonic clock.
    writeSync(file, `${Number(process.hrtime.bigint()) / 1e6} ${id}\n`);
    await sleep(5);
  });
  await rabbit.start();
  return () => rabbit.stop();
});
