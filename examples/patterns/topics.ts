// A topic exchange matches keys against patterns: * is one word, and # is zero or more words.
import { Exchange, Queue, RabbitApplication, RabbitHandler, RabbitListener } from 'leveret';
import { countdown, logger } from '../support.js';

const { tick, finished } = countdown(3);

@Exchange({ name: 'example.shop', type: 'topic' })
@Queue({ name: 'example.orders', bindings: [{ exchange: 'example.shop', key: 'order.#' }] })
// One consumer for the class. The first handler whose key matches gets the message.
@RabbitListener({ queue: 'example.orders' })
class Orders {
  @RabbitHandler({ key: 'order.*.placed', type: Number })
  placed(id: number) {
    console.log(`Order ${id} was placed.`);
    tick();
  }

  @RabbitHandler({ key: 'order.eu.#', type: Number })
  changedInEurope(id: number) {
    console.log(`Order ${id} changed in Europe.`);
    tick();
  }
}

const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, services: [new Orders()] });
await rabbit.start();
await rabbit.template.convertAndSend('example.shop', 'order.us.placed', 1);
await rabbit.template.convertAndSend('example.shop', 'order.eu.placed', 2);
await rabbit.template.convertAndSend('example.shop', 'order.eu.parcel.sent', 2);
await finished;
await rabbit.stop();
