import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type SocketOptions } from 'amqplib';
import type { MessageJob } from './job.js';
import { type Payload, payloadsOf, shapeOf } from './payloads.js';
import { READER } from './settings.js';

export type Queues = Awaited<ReturnType<typeof openQueues>>;

/** Fills and counts queues on a connection of its own, so that no library checks its own work. */
export async function openQueues(url: string, socketOptions: SocketOptions) {
  const connection = await connect(url, socketOptions);
  const channel = await connection.createConfirmChannel();
  const put = (queue: string, order: Payload) =>
    channel.sendToQueue(queue, Buffer.from(JSON.stringify(order)), {
      contentType: 'application/json',
      persistent: true,
      messageId: randomUUID(),
    });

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

    /** The payloads 0 to `total` - 1, behind an invalid one if `validates`, which no handler may see. */
    async preload(queue: string, job: Omit<MessageJob, 'url'>) {
      const { total, bytes, validates } = job;
      const orderOf = payloadsOf(job);
      if (validates) put(queue, { ...orderOf(0), ...shapeOf(job).flaw });
      const batch = Math.min(10_000, Math.ceil(2e7 / bytes));
      for (let n = 0; n < total; n++) {
        put(queue, orderOf(n));
        if ((n + 1) % batch === 0) await channel.waitForConfirms();
      }
      await channel.waitForConfirms();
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
