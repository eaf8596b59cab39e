import { randomUUID } from 'node:crypto';
import type { Channel, ConsumeMessage } from 'amqplib';

const PREFETCH = 2000;

export const offsetOf = ({ properties }: ConsumeMessage) => properties.headers!['x-stream-offset'] as number;

/**
 * Visits each message of a stream with plain amqplib. AMQP does not tell where a stream ends, so this adds a marker, with
 * the body `marker`, and reads up to it.
 */
export async function readStream(
  channel: Channel,
  stream: string,
  visit: (message: ConsumeMessage) => unknown,
  marker = '',
): Promise<void> {
  const messageId = randomUUID();
  await channel.prefetch(PREFETCH);
  await new Promise<void>((resolve, reject) => {
    let isComplete = false;
    const receive = (message: ConsumeMessage | null) => {
      if (!message) return reject(new Error(`The stream ${stream} was deleted.`));
      if ((isComplete ||= message.properties.messageId === messageId)) return resolve();
      visit(message);
      if (message.fields.deliveryTag % (PREFETCH / 2) === 0) channel.ack(message, true);
    };
    channel.once('close', () => reject(new Error(`The channel closed while ${stream} was being read.`)));
    channel.consume(stream, receive, { arguments: { 'x-stream-offset': 'first' } }).catch(reject);
    channel.sendToQueue(stream, Buffer.from(marker), { messageId, contentType: 'application/json' });
  });
}
