import { EventEmitter } from 'node:events';
import { Exchange, Queue, RabbitListener, type Delivery } from 'leveret';
import { Order } from './order.js';

@Exchange({ name: 'demo.orders', type: 'topic' })
@Queue({ name: 'demo.billing', bindings: [{ exchange: 'demo.orders', key: 'order.placed' }] })
// Nothing consumes this queue: when an invoice's TTL expires, the broker dead-letters it as order.expired.
@Queue({
  name: 'demo.unpaid',
  messageTtl: '2s',
  deadLetter: { exchange: 'demo.orders', key: 'order.expired' },
  bindings: [{ exchange: 'demo.orders', key: 'order.invoiced' }],
})
@Queue({ name: 'demo.expired', bindings: [{ exchange: 'demo.orders', key: 'order.expired' }] })
export class OrderService {
  /** Emits an order's id once the order is charged or cancelled. */
  readonly finished = new EventEmitter();

  @RabbitListener({ queue: 'demo.billing', type: Order, retry: { attempts: 3, delay: '500ms', multiplier: 2 } })
  charge(order: Order, delivery: Delivery) {
    if (order.item === 'clover' && delivery.attempt < 3) {
      console.log(`   attempt ${delivery.attempt} failed: the payment gateway timed out`);
      throw new Error('The payment gateway timed out');
    }
    console.log(`   charged for ${order.quantity} x ${order.item} on attempt ${delivery.attempt}`);
    this.finished.emit(order.id);
  }

  @RabbitListener({ queue: 'demo.expired', type: Order })
  cancel(order: Order, delivery: Delivery) {
    console.log(`   cancelled ${order.quantity} x ${order.item}, which came back as ${delivery.routingKey}`);
    this.finished.emit(order.id);
  }
}
