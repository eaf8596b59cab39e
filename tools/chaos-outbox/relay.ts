import { RabbitApplication } from 'leveret';
import { Outbox } from 'leveret/outbox';
import { supervise } from '../chaos/supervised.js';
import { openStore } from '../../test/outbox/open-store.js';
import { queues, type Settings } from './workload.js';

await supervise(async ({ brokerUrl, databaseUrl, library }: Settings) => {
  const db = await openStore(library, databaseUrl);
  const rabbit = new RabbitApplication({ url: brokerUrl, queues, startTimeout: '5m' });
  await rabbit.use(new Outbox(db.store, rabbit.template).relayPlugin({ lease: '3s' })).start();
  return async () => {
    await rabbit.stop();
    await db.close();
  };
});
