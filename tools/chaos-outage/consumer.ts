import { existsSync, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ListenerTuning, RabbitApplication } from 'leveret';
import { supervise } from '../chaos/supervised.js';
import { type Job, type Settings, VARIANTS } from './workload.js';

await supervise(async ({ url, variant, circuitBreaker, journal, outageFlag }: Settings) => {
  const file = openSync(journal, 'a');
  const rabbit = new RabbitApplication({ url, queues: [{ name: variant, ...VARIANTS[variant].queue }] });
  await rabbit.listen(
    { ...(VARIANTS[variant] as ListenerTuning), queue: variant, type: Object, circuitBreaker },
    async (payload: unknown) => {
      const jobs = [payload].flat() as Job[];
      await sleep(2);
      if (existsSync(outageFlag)) {
        writeSync(file, 'down\n');
        throw new Error('The dependency is down');
      }
      if (jobs.some(({ isPoison }) => isPoison)) throw new Error('A job is poison');
      writeSync(file, jobs.map(({ id }) => `${id}\n`).join(''));
    },
  );
  await rabbit.start();
  return () => rabbit.stop();
});
