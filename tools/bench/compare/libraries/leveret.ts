// The built package with its defaults, but for the prefetch and the concurrency.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Leveret from 'leveret';
import type { Library, Reply } from '../library.js';
import { type Payload, shapeOf } from '../payloads.js';
import { CONCURRENCY, PREFETCH, READER } from '../settings.js';

// The harness sets it for the release's process.
const folder = process.env.LEVERET_PACKAGE_FOLDER;
const require = createRequire(folder ? join(folder, 'package.json') : import.meta.url);
const { defineMessage, NonRetryableError, RabbitApplication } = require('leveret') as typeof Leveret;

class Refusal extends NonRetryableError {
  readonly order: Payload;

  constructor(order: Payload) {
    super('It fails on purpose.');
    this.order = order;
  }
}

interface Listener {
  readonly queue: string | { name: string };
  readonly type: Leveret.PayloadType;
  readonly stream?: Leveret.StreamOptions;
}

// Each consuming run parks one invalid order on purpose.
const complain = (line: string) => /Invalid (\w*Order|Shipment|payload)|on purpose/.test(line) || console.error(line);
const logger = { debug() {}, info() {}, warn: complain, error: complain };

/** What `leveret-traced.ts` adds to. */
export const plugins: (() => Leveret.Plugin)[] = [];

async function open(url: string, listeners: Listener[] = [], handler: (order: Payload) => unknown = () => {}) {
  const rabbit = new RabbitApplication({
    url,
    logger,
    plugins: plugins.map((create) => create()),
    listener: { prefetch: PREFETCH, concurrency: CONCURRENCY },
  });
  for (const options of listeners) await rabbit.listen(options, handler as (payload: unknown) => unknown);
  await rabbit.start();
  return { rabbit, template: rabbit.template, close: () => rabbit.stop() };
}

export const consumer: Library['consumer'] = async (job, handle) => {
  const stream = job.queueType === 'stream' && { stream: { reader: READER, from: 'first' as const } };
  const listeners = [{ queue: job.queue, type: shapeOf(job).type, ...stream }];
  if (!job.fails) return open(job.url, listeners, handle);
  // A message counts once it is parked.
  const { rabbit, close } = await open(job.url);
  rabbit.on('parked', ({ error }) => void (error instanceof Refusal && handle(error.order)));
  await rabbit.listen(listeners[0]!, (order) => {
    throw new Refusal(order as Payload);
  });
  return { close };
};

export const sender: Library['sender'] = async (job) => {
  const { template, close } = await open(job.url);
  const options = job.isBatched ? { batch: true } : undefined;
  if (!job.usesContract) return { call: (order) => template.convertAndSend('', job.queue, order, options), close };
  const contract = defineMessage({ exchange: '', key: job.queue, type: shapeOf(job).type });
  return { call: (order) => template.publish(contract, order as never), close };
};

export const responder: Library['responder'] = ({ url, queue }, answer) => open(url, [{ queue, type: Object }], answer);

export const caller: Library['caller'] = async ({ url, queue }) => {
  const { template, close } = await open(url);
  return { call: (order: Payload) => template.convertSendAndReceive('', queue, order) as Promise<Reply>, close };
};

export const listeners: Library['listeners'] = ({ url, queues }) => {
  const options = queues.map((name) => ({ queue: { name }, type: shapeOf({}).type }));
  return open(url, options);
};
