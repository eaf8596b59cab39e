import { RabbitApplication, type PublishError } from 'leveret';
import { ledgerWriter } from './ledger.js';
import { supervise } from './supervised.js';
import { topology, type Settings } from './workload.js';

const IN_FLIGHT = 500;

// Each number from the supervisor is how many messages it may have sent in all.
await supervise(async ({ urls, folder }: Settings) => {
  const record = ledgerWriter(folder);
  const rabbit = new RabbitApplication({ url: urls, ...topology });
  await rabbit.start();

  let allowed = 0;
  let next = 0;
  let senders = 0;
  async function send() {
    senders++;
    while (next < allowed) {
      const id = next++;
      record('sent', id);
      await rabbit.template.convertAndSend('jobs', 'job', { id }).then(
        () => record('confirmed', id),
        (error: PublishError) => {
          record(error.outcome === 'not-sent' ? 'not-sent' : 'rejected', id);
          console.error(`Send ${id} was rejected: ${error.message}`);
        },
      );
    }
    senders--;
  }
  process.on('message', (total: number) => {
    allowed = total;
    while (senders < IN_FLIGHT && next < allowed) void send();
  });
  return () => rabbit.stop();
});
