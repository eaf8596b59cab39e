// Two processes share a queue, and each account's entries are still booked in order.
import { RabbitApplication } from 'leveret';
import { z } from 'zod';
import { countdown, logger } from '../support.js';

const Entry = z.object({ account: z.string(), cents: z.number() });
const accounts = ['ann', 'bob', 'cy'];
const booked = new Map(accounts.map((account) => [account, [] as number[]]));
const { tick, finished } = countdown(9);

async function startProcess() {
  const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger });
  await rabbit.listen(
    {
      queue: { name: 'example.ledger', type: 'quorum' },
      type: Entry,
      orderBy: (entry) => entry.account,
      partitions: 4,
    },
    ({ account, cents }) => {
      booked.get(account)!.push(cents);
      tick();
    },
  );
  await rabbit.start();
  return rabbit;
}

const [first, second] = [await startProcess(), await startProcess()];
console.log(`The second process has taken over ${second.health().listeners[0]!.partitions!.length} of 4 partitions.`);

// A sender knows nothing of partitions.
for (const cents of [100, 200, 300])
  for (const account of accounts) await first.template.convertAndSend('', 'example.ledger', { account, cents });
await finished;
for (const [account, entries] of booked) console.log(`${account}: ${entries.join(', ')}`);
await Promise.all([first.stop(), second.stop()]);
