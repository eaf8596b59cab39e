import { type PayloadOf, RabbitApplication, RabbitHandler, RabbitListener } from 'leveret';
import { countdown, logger } from '../support.js';
import { GetQuote, OrderPlaced } from './contracts.js';

export const charged = countdown(1);

@RabbitListener({ queue: { name: 'example.contracts.billing' } })
class Billing {
  @RabbitHandler({ message: OrderPlaced })
  charge(order: PayloadOf<typeof OrderPlaced>) {
    console.log(`Charged order ${order.id} from ${order.region}, for a quantity of ${order.quantity}.`);
    charged.tick();
  }

  @RabbitHandler({ message: GetQuote })
  quote({ sku }: PayloadOf<typeof GetQuote>) {
    return { cents: sku === 'carrot' ? 40 : 100 };
  }
}

export default new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, services: [new Billing()] });
