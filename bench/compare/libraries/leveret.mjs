// The built package with its defaults, but for the prefetch and the concurrency.
import { RabbitApplication } from 'leveret';
import { Order } from '../order.mjs';
import { CONCURRENCY, PREFETCH } from '../settings.mjs';

// Each consuming run parks one invalid order on purpose.
const logger = { debug() {}, info() {}, warn() {}, error() {} };

async function open(url, listeners = [], handler) {
  const rabbit = new RabbitApplication({ url, logger, listener: { prefetch: PREFETCH, concurrency: CONCURRENCY } });
  for (const options of listeners) await rabbit.listen(options, handler);
  await rabbit.start();
  return { template: rabbit.template, close: () => rabbit.stop() };
}

export const consumer = ({ url, queue }, handle) => open(url, [{ queue, type: Order }], handle);

export async function sender({ url, queue }) {
  const { template, close } = await open(url);
  return { call: (order) => template.convertAndSend('', queue, order), close };
}

export const responder = ({ url, queue }, answer) => open(url, [{ queue, type: Object }], answer);

export async function caller({ url, queue }) {
  const { template, close } = await open(url);
  return { call: (order) => template.convertSendAndReceive('', queue, order), close };
}

export function listeners({ url, queues }) {
  const options = queues.map((name) => ({ queue: { name }, type: Order }));
  return open(url, options, () => {});
}
