// A shop with failing orders, and the console to inspect them. Open the address that it prints.
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import express, { type Request } from 'express';
import { Exchange, Queue, RabbitApplication, RabbitListener } from 'leveret';
import { createConsole } from 'leveret/console';
import { z } from 'zod';

const Order = z.object({ id: z.number(), customer: z.string(), quantity: z.number().min(1) });
type Order = z.infer<typeof Order>;

/** Orders fail only until the page is up, so a replay succeeds. An order with no quantity needs an edit first. */
let hasTrouble = true;

const ofOrders = (key: string) => [{ exchange: 'example.orders', key }];

@Exchange({ name: 'example.orders', type: 'topic' })
@Queue({ name: 'example.billing', bindings: ofOrders('order.placed') })
@Queue({ name: 'example.mail', bindings: ofOrders('order.*') })
@Queue({ name: 'example.archive', bindings: ofOrders('#') })
class Shop {
  @RabbitListener({ id: 'billing', queue: 'example.billing', type: Order, retry: { delays: ['100ms'] } })
  charge({ id, customer }: Order) {
    if (!hasTrouble) return;
    if (id % 3 === 0) {
      const cause = new Error('connect ETIMEDOUT');
      throw new Error(`The payment service gave no answer for order ${id} in 5000 ms`, { cause });
    }
    if (id % 10 === 0) throw new RangeError(`The customer ${customer} has no billing address`);
  }

  @RabbitListener({ id: 'mail', queue: 'example.mail', type: Object })
  async mail() {
    await setTimeout(Math.random() * 40);
  }

  @RabbitListener({ id: 'archive', queue: 'example.archive', type: Object })
  archive() {}
}

// The page shows the failures, so they are not logged.
const logger = { info() {}, warn() {}, error() {} };
const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, services: [new Shop()], logger });
await rabbit.start();

let lastId = 0;
function placeOrder(quantity = 1) {
  const order = { id: ++lastId, customer: randomUUID(), quantity };
  return rabbit.template.convertAndSend('example.orders', 'order.placed', order);
}

await Promise.all(Array.from({ length: 120 }, (_, index) => placeOrder(index % 40 === 0 ? 0 : 1)));
const billing = () => rabbit.stats().listeners.find(({ id }) => id === 'billing')!;
while (billing().handled + billing().parked < lastId) await setTimeout(50);
hasTrouble = false;
await rabbit.listener('archive').pause();
const orders = setInterval(() => void placeOrder().catch(console.error), 500);

// A real application checks its own authentication here.
const token = randomBytes(16).toString('hex');
const authorize = (request: Request) => request.query.token === token;
const server = express()
  .use(
    '/queues',
    createConsole(rabbit, { authorize, managementUrl: process.env.RABBITMQ_MANAGEMENT_URL, allowWrites: true }),
  )
  .listen(Number(process.env.PORT ?? 0), '127.0.0.1');
await once(server, 'listening');
const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
console.log(`The console is at http://127.0.0.1:${(server.address() as AddressInfo).port}/queues?token=${token}`);

await signalled;
clearInterval(orders);
await once(server.close(), 'close');
await rabbit.stop();
