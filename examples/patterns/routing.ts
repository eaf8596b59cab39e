// A direct exchange routes a message to the queues that are bound with exactly its key.
import { Exchange, Queue, RabbitApplication, RabbitListener, type Delivery } from 'leveret';
import { countdown, logger } from '../support.js';

const { tick, finished } = countdown(3);

@Exchange({ name: 'example.logs', type: 'direct' })
@Queue({ name: 'example.archive', bindings: [{ exchange: 'example.logs', key: ['info', 'error'] }] })
@Queue({ name: 'example.pager', bindings: [{ exchange: 'example.logs', key: 'error' }] })
class Logs {
  @RabbitListener({ queue: 'example.archive', type: String })
  archive(line: string, delivery: Delivery) {
    console.log(`Archived ${delivery.routingKey}: ${line}`);
    tick();
  }

  @RabbitListener({ queue: 'example.pager', type: String })
  page(line: string) {
    console.log(`Paged: ${line}`);
    tick();
  }
}

const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, services: [new Logs()] });
await rabbit.start();
await rabbit.template.convertAndSend('example.logs', 'info', 'Backup done.');
await rabbit.template.convertAndSend('example.logs', 'error', 'Disk full.');
await finished;
await rabbit.stop();
