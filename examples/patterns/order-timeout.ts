// Each order sends itself a delayed check. The check waits in the broker, so it survives a restart of this process.
import { Queue, RabbitApplication, RabbitListener } from 'leveret';
import { countdown, logger } from '../support.js';

const { tick, finished } = countdown(2);
const paid = new Set<number>();

@Queue({ name: 'example.payment-due' })
class Orders {
  @RabbitListener({ queue: 'example.payment-due', type: Number })
  check(id: number) {
    console.log(paid.has(id) ? `Order ${id} was paid in time.` : `Order ${id} is unpaid, and is cancelled.`);
    tick();
  }
}

const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, services: [new Orders()] });
await rabbit.start();

async function place(id: number) {
  // A real shop would wait '30m'.
  await rabbit.template.convertAndSend('', 'example.payment-due', id, { delay: '2s' });
  console.log(`Order ${id} is placed, and has 2 s to be paid.`);
}

await place(1);
paid.add(1);
await place(2);
await finished;
await rabbit.stop();
