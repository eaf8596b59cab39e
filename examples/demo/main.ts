import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { RabbitApplication, UnroutableError } from 'leveret';
import { findBroker } from './find-broker.js';
import { OrderService } from './order-service.js';

const broker = await findBroker('demo.');
const orders = new OrderService();
const quiet = () => {};
const rabbit = new RabbitApplication({
  url: broker.url,
  services: [orders],
  // The demo prints its own lines for retries and parking.
  logger: { info: quiet, warn: quiet, error: quiet },
});

rabbit.on('parked', ({ delivery, error, queue }) => {
  console.log(`   parked in ${queue}: ${(error as Error).message}`);
  orders.finished.emit(delivery.message.properties.messageId ?? '');
});

/** Sends an order, and waits until it is charged, parked or cancelled. */
async function follow(key: string, item: string, quantity: number) {
  const id = randomUUID();
  await Promise.all([
    once(orders.finished, id, { signal: AbortSignal.timeout(30_000) }),
    rabbit.template.convertAndSend('demo.orders', key, { id, item, quantity }, { messageId: id }),
  ]);
}

try {
  await rabbit.start();

  console.log('\n1. An order is validated, handled and acknowledged.');
  await follow('order.placed', 'carrot', 2);

  console.log('\n2. An invalid order never reaches the handler. It is parked with its reasons.');
  await follow('order.placed', '', 0);

  console.log('\n3. A flaky order waits in the broker and is tried again.');
  await follow('order.placed', 'clover', 5);

  console.log('\n4. An unpaid order is cancelled after 2 s, through a TTL and a dead-letter exchange.');
  await follow('order.invoiced', 'parsley', 1);

  console.log('\n5. A send that no queue would get is rejected.');
  try {
    await rabbit.template.convertAndSend('demo.orders', 'order.misspelt', {});
  } catch (error) {
    if (!(error instanceof UnroutableError)) throw error;
    console.log(`   ${error.name}: ${error.message}`);
  }
} finally {
  await rabbit.stop();
  await broker.stop?.();
}
console.log('\nDone. The service is examples/demo/order-service.ts.');
