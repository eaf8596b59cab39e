// Notifies a merchant of a payment, and retries on a schedule until the merchant answers. Retries wait in the broker.
import { Queue, RabbitApplication, RabbitListener, RetryAfterError, type Delivery } from 'leveret';
import { countdown, logger } from '../support.js';

const { tick, finished } = countdown(1);
/** Simulates the merchant's server: the HTTP statuses that it returns, in order. */
const statuses = [503, 429, 503, 200];

@Queue({ name: 'example.callbacks' })
class Callbacks {
  // A real schedule might be ['15s', '3m', '1h', '6h']. After the last, the message is parked in example.callbacks.dlq.
  @RabbitListener({ queue: 'example.callbacks', type: String, retry: { delays: ['200ms', '400ms', '800ms', '2s'] } })
  notify(payment: string, { attempt }: Delivery) {
    const status = statuses.shift();
    console.log(`Attempt ${attempt} for ${payment}: the merchant answered ${status}.`);
    // The merchant's Retry-After replaces the planned delay for this retry.
    if (status === 429) throw new RetryAfterError('1s');
    if (status !== 200) throw new Error(`The merchant answered ${status}.`);
    tick();
  }
}

const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, services: [new Callbacks()] });
await rabbit.start();
await rabbit.template.convertAndSend('', 'example.callbacks', 'payment-1');
await finished;
await rabbit.stop();
