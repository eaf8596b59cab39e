import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type SocketOptions } from 'amqplib';
import type { MessageJob } from './job.js';
import { type Payload, payloadsOf, shapeOf } from './payloads.js';
import { READER } from './settings.js';

const TRACE = '00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01';
const bodyOf = (order: Payload) => Buffer.from(JSON.stringify(order));

function asMember(order: Payload): Buffer[] {
  const [length, body] = [Buffer.alloc(4), bodyOf(order)];
  length.writeUInt32BE(body.length);
  return [length, body];
}

export type Queues = Awaited<ReturnType<typeof openQueues>>;

/** Fills and counts queues on a connection of its own, so that no library checks its own work. */
export async function openQueues(url: string, socketOptions: SocketOptions) {
  const connection = await connect(url, socketOptions);
  const channel = await connection.createConfirmChannel();
  const publish = (queue: string, body: Buffer, headers?: object) =>
    channel.sendToQueue(queue, body, {
      contentType: 'application/json',
      persistent: true,
      messageId: randomUUID(),
      headers,
    });
  const put = (queue: string, order: Payload, headers?: object) => publish(queue, bodyOf(order), headers);

  /** Puts the payloads 0 to `total` - 1, with the limits that Leveret has for a batch. */
  async function fill(queue: string, job: Omit<MessageJob, 'url'>, headers?: object) {
    const orderOf = payloadsOf(job);
    const size = job.isBatched ? Math.min(100, Math.floor(2 ** 18 / (job.bytes + 5))) : 1;
    for (let n = 0, unconfirmed = 0; n < job.total; n += size) {
      const orders = Array.from({ length: Math.min(size, job.total - n) }, (_, index) => orderOf(n + index));
      if (job.isBatched)
        publish(queue, Buffer.concat(orders.flatMap(asMember)), { springBatchFormat: 'lengthHeader4' });
      else put(queue, orders[0]!, headers);
      if ((unconfirmed += size * (job.bytes + 2000)) < 2e7) continue;
      await channel.waitForConfirms();
      unconfirmed = 0;
    }
    await channel.waitForConfirms();
  }

  return {
    put,
    confirmed: () => channel.waitForConfirms(),
    close: () => connection.close(),

    async create(type = 'classic') {
      const { queue } = await channel.assertQueue(randomUUID(), { arguments: { 'x-queue-type': type } });
      return queue;
    },

    async remove(queue: string) {
      const ofReader = ['', '.dlq', '.lock', '.position'].map((suffix) => `.${READER}${suffix}`);
      for (const suffix of ['', '.dlq', ...ofReader]) await channel.deleteQueue(queue + suffix);
    },

    /** If the job `validates`, an invalid payload comes first, which no handler may see. */
    async preload(queue: string, job: Omit<MessageJob, 'url'>) {
      if (job.validates) put(queue, { ...payloadsOf(job)(0), ...shapeOf(job).flaw });
      await fill(queue, job, job.isTraced ? { traceparent: TRACE } : undefined);
    },

    /** Fills the parking queue of a queue, with the headers that a listener writes. */
    async park(queue: string, job: Omit<MessageJob, 'url'>) {
      const { message, stack } = new Error('It fails on purpose.');
      await channel.assertQueue(`${queue}.dlq`, { arguments: { 'x-queue-type': 'classic' } });
      await fill(`${queue}.dlq`, job, {
        'x-exception-message': message,
        'x-exception-stacktrace': stack,
        'x-exception-type': 'Error',
        'x-original-exchange': '',
        'x-original-routingKey': queue,
        'x-original-queue': queue,
        'x-failed-at': new Date().toISOString(),
        'retry-count': 0,
      });
    },

    /** Takes all messages, and counts the members of the batches among them. */
    async expectMembers(queue: string, expected: number) {
      let members = 0;
      for (let message; (message = await channel.get(queue, { noAck: true }));) {
        const { content, properties } = message;
        if (!properties.headers?.springBatchFormat) members++;
        else for (let at = 0; at < content.length; at += 4 + content.readUInt32BE(at)) members++;
      }
      if (members !== expected) throw new Error(`The queue has ${members} members, not ${expected}.`);
    },

    /** Once the consumers are gone, what they left unacked is ready again, and counts. */
    async expect(queue: string, messages: number, consumers = 0) {
      for (const end = Date.now() + 5000; ; await sleep(20)) {
        const { messageCount, consumerCount } = await channel.checkQueue(queue);
        if (messageCount === messages && consumerCount === consumers) return;
        if (Date.now() > end) {
          throw new Error(
            `The queue has ${messageCount} messages and ${consumerCount} consumers, not ${messages} and ${consumers}.`,
          );
        }
      }
    },
  };
}
