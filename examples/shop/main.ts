// Runs the three services, each as an application of its own, with some customers and the console. Ctrl-C stops it.
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express, { type Request } from 'express';
import { NonRetryableError } from 'leveret';
import { createConsole } from 'leveret/console';
import { logger } from '../support.js';
import { startOrders } from './orders.js';
import { startPayments } from './payments.js';
import { startStock } from './stock.js';

const url = process.env.RABBITMQ_URL;
const declined = new Set<string>();

const stock = await startStock(url, logger, { carrot: 1000, clover: 3 });
const payments = await startPayments(url, logger, {
  charge(tenant, orderId, cents) {
    // Only once, so that a replay from the console succeeds.
    if (cents > 5000 && !declined.has(orderId)) {
      declined.add(orderId);
      throw new NonRetryableError('The card was declined.');
    }
    console.log(`Charged ${cents} cents for ${tenant}.`);
  },
  refund: (tenant, orderId) => console.log(`Refunded the order ${orderId} of ${tenant}.`),
});
const orders = await startOrders(url, logger);

let count = 0;
const customers = setInterval(() => {
  const order = { orderId: randomUUID(), sku: ++count % 4 ? 'carrot' : 'clover', cents: count % 10 ? 40 : 9900 };
  orders.place(count % 2 ? 'acme' : 'globex', order).catch(console.error);
}, 1000);

// A real application checks its own authentication here.
const token = randomBytes(16).toString('hex');
const options = { authorize: (request: Request) => request.query.token === token, allowWrites: true };
const server = express()
  .use('/orders', createConsole(orders.rabbit, options))
  .use('/stock', createConsole(stock.rabbit, options))
  .use('/payments', createConsole(payments.rabbit, options))
  .listen(Number(process.env.PORT ?? 0), '127.0.0.1');
await once(server, 'listening');
const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
const { port } = server.address() as AddressInfo;
for (const name of ['orders', 'stock', 'payments'])
  console.log(`The console of ${name} is at http://127.0.0.1:${port}/${name}?token=${token}`);

await signalled;
clearInterval(customers);
await once(server.close(), 'close');
await Promise.all([orders, stock, payments].map(({ rabbit }) => rabbit.stop()));
