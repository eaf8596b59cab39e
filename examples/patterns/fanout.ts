// Every queue that is bound to a fanout exchange gets its own copy.
import { Exchange, RabbitApplication, RabbitListener } from 'leveret';
import { countdown, logger } from '../support.js';

const { tick, finished } = countdown(2);

@Exchange({ name: 'example.signups', type: 'fanout' })
class Welcome {
  @RabbitListener({ queue: { name: 'example.mail', bindings: [{ exchange: 'example.signups' }] }, type: String })
  mail(user: string) {
    console.log(`Mailed a welcome to ${user}.`);
    tick();
  }

  // A queue with no name is temporary: it receives what is sent while this process runs.
  @RabbitListener({ queue: { bindings: [{ exchange: 'example.signups' }] }, type: String })
  show(user: string) {
    console.log(`Showed ${user} on the dashboard.`);
    tick();
  }
}

const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, services: [new Welcome()] });
await rabbit.start();
await rabbit.template.convertAndSend('example.signups', '', 'user-1');
await finished;
await rabbit.stop();
