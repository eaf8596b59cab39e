// What it lacks beside Leveret: deadlines, reconnection, retries, and confirms for requests (the reply is the proof).
import { randomUUID } from 'node:crypto';
import { connect, type Channel, type ChannelModel, type Message } from 'amqplib';
import type { Library, Reply } from '../library.js';
import { validating, type Payload } from '../payloads.js';
import { PREFETCH, TIMEOUT } from '../settings.js';

const REPLY_TO = 'amq.rabbitmq.reply-to';
const contentType = 'application/json';
const encode = (value: unknown) => Buffer.from(JSON.stringify(value));
const decode = <T>(message: Message) => JSON.parse(message.content.toString()) as T;

async function open<C extends Channel>(url: string, createChannel: (connection: ChannelModel) => Promise<C>) {
  const connection = await connect(url, { noDelay: true });
  const channel = await createChannel(connection);
  channel.on('return', () => {
    throw new Error('A message was returned.');
  });
  await channel.prefetch(PREFETCH);
  const close = async () => {
    // A connection's close can overtake the acks that its channel still holds.
    await channel.close();
    await connection.close();
  };
  return { channel, close };
}

export const consumer: Library['consumer'] = async (job, handle) => {
  const { channel, close } = await open(job.url, (connection) => connection.createChannel());
  const work = job.validates ? validating(job, handle) : handle;
  const options = job.queueType === 'stream' ? { arguments: { 'x-stream-offset': 'first' } } : {};
  const receive = (message: Message | null) => {
    const done = work(decode(message!));
    if (done) void done.then(() => channel.ack(message!));
    else channel.ack(message!);
  };
  await channel.consume(job.queue, receive, options);
  return { close };
};

export const sender: Library['sender'] = async ({ url, queue }) => {
  const { channel, close } = await open(url, (connection) => connection.createConfirmChannel());
  const call = (order: Payload) =>
    new Promise<void>((resolve, reject) => {
      const options = { contentType, persistent: true, mandatory: true, messageId: randomUUID() };
      channel.publish('', queue, encode(order), options, (error) => (error ? reject(error) : resolve()));
    });
  return { call, close };
};

export const responder: Library['responder'] = async ({ url, queue }, answer) => {
  const { channel, close } = await open(url, (connection) => connection.createChannel());
  await channel.consume(queue, (message) => {
    const { replyTo, correlationId } = message!.properties;
    channel.publish('', replyTo, encode(answer(decode(message!))), { contentType, correlationId });
    channel.ack(message!);
  });
  return { close };
};

export const caller: Library['caller'] = async ({ url, queue }) => {
  const { channel, close } = await open(url, (connection) => connection.createChannel());
  const waiting = new Map<string, (reply: Reply) => void>();
  const onReply = (reply: Message | null) => {
    waiting.get(reply!.properties.correlationId)!(decode(reply!));
    waiting.delete(reply!.properties.correlationId);
  };
  await channel.consume(REPLY_TO, onReply, { noAck: true });
  const call = (order: Payload) =>
    new Promise<Reply>((resolve) => {
      const id = randomUUID();
      waiting.set(id, resolve);
      channel.publish('', queue, encode(order), {
        contentType,
        persistent: true,
        mandatory: true,
        messageId: id,
        correlationId: id,
        replyTo: REPLY_TO,
        expiration: TIMEOUT,
      });
    });
  return { call, close };
};
