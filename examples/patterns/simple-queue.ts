// One sender, one queue, one listener.
import { Queue, RabbitApplication, RabbitListener } from 'leveret';
import { countdown, logger } from '../support.js';

const { tick, finished } = countdown(1);

@Queue({ name: 'example.greetings' })
class Greeter {
  @RabbitListener({ queue: 'example.greetings', type: String })
  greet(name: string) {
    console.log(`Hello, ${name}!`);
    tick();
  }
}

const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, services: [new Greeter()] });
await rabbit.start();
// The exchange '' routes to the queue that the key names.
await rabbit.template.convertAndSend('', 'example.greetings', 'world');
await finished;
await rabbit.stop();
