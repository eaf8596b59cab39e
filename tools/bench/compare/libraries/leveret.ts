// The built package with its defaults, but for the prefetch and the concurrency.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Leveret from 'leveret';
import type { Library, Reply } from '../library.js';
import { Order, typeFor } from '../order.js';
import { CONCURRENCY, PREFETCH, READER } from '../settings.js';

// The harness sets it for the release's process.
const folder = process.env.LEVERET_PACKAGE_FOLDER;
const require = createRequire(folder ? join(folder, 'package.json') : import.meta.url);
const { RabbitApplication } = require('leveret') as typeof Leveret;

interface Listener {
  readonly queue: string | { name: string };
  readonly type: typeof Order | typeof Object;
  readonly stream?: Leveret.StreamOptions;
}

// Each consuming run parks one invalid order on purpose.
const complain = (line: string) => /Invalid \w*Order/.test(line) || console.error(line);
const logger = { debug() {}, info() {}, warn: complain, error: complain };

async function open(url: string, listeners: Listener[] = [], handler: (order: Order) => unknown = () => {}) {
  const rabbit = new RabbitApplication({ url, logger, listener: { prefetch: PREFETCH, concurrency: CONCURRENCY } });
  for (const options of listeners) await rabbit.listen(options, handler as (payload: unknown) => unknown);
  await rabbit.start();
  return { template: rabbit.template, close: () => rabbit.stop() };
}

export const consumer: Library['consumer'] = (job, handle) => {
  const stream = job.queueType === 'stream' && { stream: { reader: READER, from: 'first' as const } };
  return open(job.url, [{ queue: job.queue, type: typeFor(job), ...stream }], handle);
};

export const sender: Library['sender'] = async ({ url, queue }) => {
  const { template, close } = await open(url);
  return { call: (order: Order) => template.convertAndSend('', queue, order), close };
};

export const responder: Library['responder'] = ({ url, queue }, answer) => open(url, [{ queue, type: Object }], answer);

export const caller: Library['caller'] = async ({ url, queue }) => {
  const { template, close } = await open(url);
  return { call: (order: Order) => template.convertSendAndReceive('', queue, order) as Promise<Reply>, close };
};

export const listeners: Library['listeners'] = ({ url, queues }) => {
  const options = queues.map((name) => ({ queue: { name }, type: Order }));
  return open(url, options);
};
