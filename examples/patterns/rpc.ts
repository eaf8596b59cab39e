// What a handler returns is the reply, and what it throws reaches the caller as a RemoteError. The caller gets the text
// only of an error that is meant for it, such as a NonRetryableError.
import { IsInt } from 'class-validator';
import { NonRetryableError, Queue, RabbitApplication, RabbitListener, RemoteError } from 'leveret';
import { logger } from '../support.js';

class Price {
  @IsInt() cents!: number;
}

@Queue({ name: 'example.prices' })
class Prices {
  @RabbitListener({ queue: 'example.prices', type: String })
  quote(item: string): Price {
    if (item !== 'carrot') throw new NonRetryableError(`We do not sell ${item}.`);
    return { cents: 40 };
  }
}

const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, services: [new Prices()] });
await rabbit.start();
for (const item of ['carrot', 'cabbage']) {
  try {
    const price = await rabbit.template.convertSendAndReceive('', 'example.prices', item, { replyType: Price });
    console.log(`A ${item} costs ${price.cents} cents.`);
  } catch (error) {
    if (!(error instanceof RemoteError)) throw error;
    console.log(`The service refused: ${error.message}`);
  }
}
await rabbit.stop();
