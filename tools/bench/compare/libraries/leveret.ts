// The built package with its defaults, but for the prefetch and the concurrency.
import { RabbitApplication } from 'leveret';
import { Order, typeFor } from '../order.mjs';
import { CONCURRENCY, PREFETCH } from '../settings.mjs';

// Each consuming run parks one invalid order on purpose.
const complain = (line) => /Invalid \w*Order/.test(line) || console.error(line);
const logger = { debug() {}, info() {}, warn: complain, error: complain };

async function open(url, listeners = [], handler) {
  const rabbit = new RabbitApplication({ url, logger, listener: { prefetch: PREFETCH, concurrency: CONCURRENCY } });
  for (const options of listeners) await rabbit.listen(options, handler);
  await rabbit.start();
  return { template: rabbit.template, close: () => rabbit.stop() };
}

export const consumer = (job, handle) => open(job.url, [{ queue: job.queue, type: typeFor(job) }], handle);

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
