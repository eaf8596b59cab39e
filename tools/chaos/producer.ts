import { RabbitApplication, type PublishError } from 'leveret';
import { setTimeout as sleep } from 'node:timers/promises';
import { ledgerWriter } from './ledger.js';
import { supervise } from './supervised.js';
import type { Settings } from './workload.js';

const IN_FLIGHT = 500;

// Each number from the supervisor is how many messages it may have sent in all.
await supervise(async ({ urls, folder, topology }: Settings) => {
  const record = ledgerWriter(folder);
  const rabbit = new RabbitApplication({ url: urls, ...topology });
  await rabbit.start();

  let allowed = 0;
  let next = 0;
  let senders = 0;
  async function send(id: number): Promise<void> {
    record('sent', id);
    try {
      await rabbit.template.convertAndSend('jobs', 'job', { id });
      record('confirmed', id);
    } catch (error) {
      console.error(`Send ${id} was rejected: ${String(error)}`);
      // This one is not repeated, so that the ledger can tell if it arrives after all.
      if ((error as PublishError).outcome === 'not-sent') return record('not-sent', id);
      record('rejected', id);
      await sleep(500);
      return send(id);
    }
  }
  async function keepSending() {
    senders++;
    while (next < allowed) await send(next++);
    senders--;
  }
  process.on('message', (total: number) => {
    allowed = total;
    while (senders < IN_FLIGHT && next < allowed) void keepSending();
  });
  return () => rabbit.stop();
});
