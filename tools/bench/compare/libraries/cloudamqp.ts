// Only its sends are compared. A returned message does not fail its send, and a send has no deadline.
import { randomUUID } from 'node:crypto';
import { AMQPClient } from '@cloudamqp/amqp-client';
import type { Library } from '../library.js';

export const sender: Library['sender'] = async ({ url, queue }) => {
  const connection = await new AMQPClient(url).connect();
  const channel = await connection.channel();
  await channel.confirmSelect();
  return {
    call(order) {
      const properties = { contentType: 'application/json', deliveryMode: 2, messageId: randomUUID() };
      return channel.basicPublish('', queue, Buffer.from(JSON.stringify(order)), properties, true);
    },
    close: () => connection.close(),
  };
};
