// An order takes a payment and ships. One that is not paid in time expires, and a payment that comes after that is refunded.
import Database from 'better-sqlite3';
import { defineMessage, RabbitApplication } from 'leveret';
import { Outbox, SqliteStore } from 'leveret/outbox';
import { defineSaga, Sagas } from 'leveret/sagas';
import { z } from 'zod';
import { countdown, logger } from '../support.js';

const exchange = { name: 'example.saga', type: 'topic' } as const;
const about = z.object({ orderId: z.string() });
const OrderPlaced = defineMessage({ exchange, key: 'order.placed', type: about.extend({ cents: z.number() }) });
const PaymentTaken = defineMessage({ exchange, key: 'payment.taken', type: about });
const ShipOrder = defineMessage({ exchange, key: 'order.ship', type: about });
const OrderShipped = defineMessage({ exchange, key: 'order.shipped', type: about });
const OrderExpired = defineMessage({ exchange, key: 'order.expired', type: about });
const Refund = defineMessage({ exchange, key: 'payment.refund', type: about });

const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger });
const store = new SqliteStore(new Database(':memory:'));
const outbox = new Outbox(store, rabbit.template);
const sagas = new Sagas(outbox);
rabbit.use(outbox.relayPlugin()).use(sagas);
await store.migrate();

const Order = defineSaga({
  name: 'example.order',
  state: z.object({ cents: z.number(), paid: z.boolean() }),
  timers: ['payment'],
});
const key = 'orderId';

sagas
  .add(Order)
  .start(OrderPlaced, { key }, ({ cents }, saga) => {
    // A real shop would wait '15m'.
    saga.setTimer('payment', { after: '1s' });
    return { cents, paid: false };
  })
  .on(PaymentTaken, { key }, (_payment, saga) => {
    saga.state.paid = true;
    saga.cancelTimer('payment');
    saga.publish(ShipOrder, { orderId: saga.key });
  })
  .on(OrderShipped, { key, when: (state) => state.paid }, (_shipment, saga) => saga.end('shipped'))
  .timer('payment', (saga) => {
    saga.publish(OrderExpired, { orderId: saga.key });
    saga.end('expired');
  })
  .afterEnd(PaymentTaken, { key }, (_payment, saga) => saga.publish(Refund, { orderId: saga.key }));

// The other services. The customer of an expired order pays after all.
const { tick, finished } = countdown(2);
const { template } = rabbit;
await rabbit.listen({ queue: {}, message: ShipOrder }, (order) => template.publish(OrderShipped, order));
await rabbit.listen({ queue: {}, message: OrderExpired }, (order) => template.publish(PaymentTaken, order));
await rabbit.listen({ queue: {}, message: Refund }, tick);
rabbit.on('settled', ({ delivery }) => delivery.routingKey === OrderShipped.key && tick());
await rabbit.start();

// The payment of order 1 overtakes the order itself.
await template.publish(PaymentTaken, { orderId: '1' });
await template.publish(OrderPlaced, { orderId: '1', cents: 1200 });
await template.publish(OrderPlaced, { orderId: '2', cents: 800 });
await finished;

for (const id of ['1', '2']) {
  const { outcome, history } = (await sagas.get(Order, id))!;
  console.log(`Order ${id} has ended as ${outcome}.`);
  for (const { message, action, sent } of history)
    console.log(`  ${message}: ${[action, ...sent].join(', and sent ')}`);
}
await rabbit.stop();
