// It runs on AmqpConnection alone, which spares it the wrapper that Nest puts around a decorated handler, and on the
// amqplib that it depends on. It sets `mandatory`, but a returned message does not fail its send. It has only confirm
// channels, so a reply is confirmed before its request is acked.
import { randomUUID } from 'node:crypto';
import { AmqpConnection } from '@golevelup/nestjs-rabbitmq';
import { validating } from '../order.mjs';
import { PREFETCH, TIMEOUT } from '../settings.mjs';

const contentType = 'application/json';
const logger = { log() {}, debug() {}, warn: console.error, error: console.error };
const properties = () => ({ contentType, persistent: true, mandatory: true, messageId: randomUUID() });

async function open(uri, { enableDirectReplyTo = false } = {}) {
  const connection = new AmqpConnection({
    uri,
    logger,
    enableDirectReplyTo,
    prefetchCount: PREFETCH,
    connectionManagerOptions: { connectionOptions: { noDelay: true } },
  });
  await connection.init();
  const close = async () => {
    // A round trip on the channel, so that the connection's close does not overtake the last acks.
    await connection.channel.prefetch(PREFETCH);
    await connection.close();
  };
  return { connection, close };
}

export async function consumer(job, handle) {
  const { connection, close } = await open(job.url);
  await connection.createSubscriber(
    validating(job, handle),
    { queue: job.queue, createQueueIfNotExists: false },
    'handle',
  );
  return { close };
}

export async function sender({ url, queue }) {
  const { connection, close } = await open(url);
  return { call: (order) => connection.publish('', queue, order, properties()), close };
}

export async function responder({ url, queue }, answer) {
  const { connection, close } = await open(url);
  await connection.createRpc(answer, { queue, routingKey: queue, createQueueIfNotExists: false });
  return { close };
}

export async function caller({ url, queue }) {
  const { connection, close } = await open(url, { enableDirectReplyTo: true });
  const call = (payload) =>
    connection.request({
      exchange: '',
      routingKey: queue,
      payload,
      timeout: TIMEOUT,
      expiration: TIMEOUT,
      publishOptions: properties(),
    });
  return { call, close };
}
