import { RabbitApplication } from 'leveret';
import { Outbox, PostgresStore } from 'leveret/outbox';
import { supervise } from '../chaos/supervised.js';
import { openPool } from '../../test/outbox/pool.js';
import { queues, type Settings } from './workload.js';

await supervise(async ({ brokerUrl, databaseUrl }: Settings) => {
  const pool = openPool(databaseUrl);
  const rabbit = new RabbitApplication({ url: brokerUrl, queues, startTimeout: '5m' });
  await rabbit.start();
  const relay = await new Outbox(new PostgresStore(pool), rabbit.template).startRelay({ lease: '3s' });
  return async () => {
    await relay.stop();
    await Promise.all([rabbit.stop(), pool.end()]);
  };
});
