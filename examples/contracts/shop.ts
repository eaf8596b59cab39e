import { RabbitApplication, ValidationError } from 'leveret';
import { logger } from '../support.js';
import { GetQuote, OrderPlaced } from './contracts.js';

const rabbit = new RabbitApplication({ url: process.env.RABBITMQ_URL, logger, publishes: [OrderPlaced, GetQuote] });
export default rabbit;

export async function sell(): Promise<void> {
  const quote = await rabbit.template.request(GetQuote, { sku: 'carrot' });
  console.log(`A carrot costs ${quote.cents} cents.`);
  try {
    await rabbit.template.publish(OrderPlaced, { id: 'A1', region: 'eu', quantity: 0 });
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    console.log(`Order A1 was not sent: its ${error.issues[0]!.path} is invalid.`);
  }
  await rabbit.template.publish(OrderPlaced, { id: 'A2', region: 'eu' });
}
