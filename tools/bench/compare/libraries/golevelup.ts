// It runs on AmqpConnection alone, which spares it the wrapper that Nest puts around a decorated handler, and on the
// amqplib that it depends on. It sets `mandatory`, but a returned message does not fail its send. It has only confirm
// channels, so a reply is confirmed before its request is acked.
import { randomUUID } from 'node:crypto';
import { AmqpConnection, type RpcSubscriberHandler, type SubscriberHandler } from '@golevelup/nestjs-rabbitmq';
import type { Library, Reply } from '../library.js';
import { validating, type Payload } from '../payloads.js';
import { PREFETCH, TIMEOUT } from '../settings.js';

const contentType = 'application/json';
const logger = { log() {}, debug() {}, warn: console.error, error: console.error };
const properties = () => ({ contentType, persistent: true, mandatory: true, messageId: randomUUID() });

async function open(uri: string, { enableDirectReplyTo = false } = {}) {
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

export const consumer: Library['consumer'] = async (job, handle) => {
  const { connection, close } = await open(job.url);
  await connection.createSubscriber(
    // Its types ask for async handlers, but it awaits any result. A wrapper would cost it a promise for each message.
    validating(job, handle) as SubscriberHandler,
    { queue: job.queue, createQueueIfNotExists: false },
    'handle',
  );
  return { close };
};

export const sender: Library['sender'] = async ({ url, queue }) => {
  const { connection, close } = await open(url);
  return { call: (order: Payload) => connection.publish('', queue, order, properties()), close };
};

export const responder: Library['responder'] = async ({ url, queue }, answer) => {
  const { connection, close } = await open(url);
  await connection.createRpc(answer as unknown as RpcSubscriberHandler, {
    queue,
    routingKey: queue,
    createQueueIfNotExists: false,
  });
  return { close };
};

export const caller: Library['caller'] = async ({ url, queue }) => {
  const { connection, close } = await open(url, { enableDirectReplyTo: true });
  const call = (payload: Payload) =>
    connection.request<Reply>({
      exchange: '',
      routingKey: queue,
      payload,
      timeout: TIMEOUT,
      expiration: TIMEOUT,
      publishOptions: properties(),
    });
  return { call, close };
};
