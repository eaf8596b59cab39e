// It sets `mandatory`, but a returned message does not fail its send, and a send has no deadline. Requests are not
// confirmed: with `confirm`, RPCClient listens for a reply only after the confirm, and loses one that comes first.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Connection, type ConsumerHandler } from 'rabbitmq-client';
import type { MessageJob } from '../job.js';
import type { Client, Library, Reply } from '../library.js';
import { validating, type Payload } from '../payloads.js';
import { CONCURRENCY, PREFETCH, TIMEOUT } from '../settings.js';

const envelope = (routingKey: string) => ({ routingKey, durable: true, mandatory: true, messageId: randomUUID() });

async function open<C extends Client>(url: string, create: (connection: Connection) => C) {
  const connection = new Connection({ url, noDelay: true });
  await once(connection, 'connection');
  const client = create(connection);
  const close = async () => {
    await client.close();
    await connection.close();
  };
  return { client, close };
}

async function listen({ url, queue }: MessageJob, handler: ConsumerHandler) {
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

export const consumer: Library['consumer'] = (job, handle) => {
  const work = validating(job, handle);
  return listen(job, (message) => work(message.body));
};

export const sender: Library['sender'] = async ({ url, queue }) => {
  const { client, close } = await open(url, (connection) => connection.createPublisher({ confirm: true }));
  return { call: (order: Payload) => client.send(envelope(queue), order), close };
};

export const responder: Library['responder'] = (job, answer) =>
  listen(job, (message, reply) => reply(answer(message.body as Payload)));

export const caller: Library['caller'] = async ({ url, queue }) => {
  const { client, close } = await open(url, (connection) => connection.createRPCClient({ timeout: TIMEOUT }));
  return { call: async (order: Payload) => (await client.send(envelope(queue), order)).body as Reply, close };
};
