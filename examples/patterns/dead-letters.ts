// A message that fails permanently goes to its queue's dead-letter exchange, with the reason in its headers.
import { Exchange, NonRetryableError, Queue, RabbitApplication, RabbitListener, type Delivery } from 'leveret';
import { countdown, logger } from '../support.js';

const { tick, finished } = countdown(2);

@Exchange({ name: 'example.failed' })
@Queue({ name: 'example.parcels', deadLetter: { exchange: 'example.failed', key: 'parcel' } })
@Queue({ name: 'example.help-desk', bindings: [{ exchange: 'example.failed', key: 'parcel' }] })
class Shipping {
  @RabbitListener({ queue: 'example.parcels', type: String })
  ship(city: string) {
    // Any other error would be retried first.
    if (city === 'Atlantis') throw new NonRetryableError('No carrier goes there.');
    console.log(`Shipped to ${city}.`);
    tick();
  }

  @RabbitListener({ queue: 'example.help-desk', type: String })
  review(city: string, { headers }: Delivery) {
    console.log(`Not shipped to ${city}: ${String(headers['x-exception-message'])}`);
    tick();
  }
}

const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, services: [new Shipping()] });
await rabbit.start();
for (const city of ['Lisbon', 'Atlantis']) await rabbit.template.convertAndSend('', 'example.parcels', city);
await finished;
await rabbit.stop();
