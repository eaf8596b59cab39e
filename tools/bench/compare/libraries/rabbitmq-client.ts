// It sets `mandatory`, but a returned message does not fail its send, and a send has no deadline. Requests are not
// confirmed: with `confirm`, RPCClient listens for a reply only after the confirm, and loses one that comes first.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Connection } from 'rabbitmq-client';
import { validating } from '../order.mjs';
import { CONCURRENCY, PREFETCH, TIMEOUT } from '../settings.mjs';

const envelope = (routingKey) => ({ routingKey, durable: true, mandatory: true, messageId: randomUUID() });

async function open(url, create) {
  const connection = new Connection({ url, noDelay: true });
  await once(connection, 'connection');
  const client = create(connection);
  const close = async () => {
    await client.close();
    await connection.close();
  };
  return { client, close };
}

async function listen({ url, queue }, handler) {
  const options = {
    queue,
    queueOptions: { passive: true },
    concurrency: CONCURRENCY,
    qos: { prefetchCount: PREFETCH },
  };
  const { client, close } = await open(url, (connection) => connection.createConsumer(options, handler));
  await once(client, 'ready');
  return { close };
}

export function consumer(job, handle) {
  const work = validating(job, handle);
  return listen(job, (message) => work(message.body));
}

export async function sender({ url, queue }) {
  const { client, close } = await open(url, (connection) => connection.createPublisher({ confirm: true }));
  return { call: (order) => client.send(envelope(queue), order), close };
}

export const responder = (job, answer) => listen(job, (message, reply) => reply(answer(message.body)));

export async function caller({ url, queue }) {
  const { client, close } = await open(url, (connection) => connection.createRPCClient({ timeout: TIMEOUT }));
  return { call: async (order) => (await client.send(envelope(queue), order)).body, close };
}
