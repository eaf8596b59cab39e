// What it lacks beside Leveret: deadlines, reconnection, retries, and confirms for requests (the reply is the proof).
import { randomUUID } from 'node:crypto';
import { connect } from 'amqplib';
import { validating } from '../order.mjs';
import { PREFETCH, TIMEOUT } from '../settings.mjs';

const REPLY_TO = 'amq.rabbitmq.reply-to';
const contentType = 'application/json';
const encode = (value) => Buffer.from(JSON.stringify(value));
const decode = (message) => JSON.parse(message.content.toString());

async function open(url, method) {
  const connection = await connect(url, { noDelay: true });
  const channel = await connection[method]();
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

export async function consumer(job, handle) {
  const { channel, close } = await open(job.url, 'createChannel');
  const work = job.validates ? validating(job, handle) : handle;
  await channel.consume(job.queue, (message) => {
    const done = work(decode(message));
    if (done) void done.then(() => channel.ack(message));
    else channel.ack(message);
  });
  return { close };
}

export async function sender({ url, queue }) {
  const { channel, close } = await open(url, 'createConfirmChannel');
  const call = (order) =>
    new Promise((resolve, reject) => {
      const options = { contentType, persistent: true, mandatory: true, messageId: randomUUID() };
      channel.publish('', queue, encode(order), options, (error) => (error ? reject(error) : resolve()));
    });
  return { call, close };
}

export async function responder({ url, queue }, answer) {
  const { channel, close } = await open(url, 'createChannel');
  await channel.consume(queue, (message) => {
    const { replyTo, correlationId } = message.properties;
    channel.publish('', replyTo, encode(answer(decode(message))), { contentType, correlationId });
    channel.ack(message);
  });
  return { close };
}

export async function caller({ url, queue }) {
  const { channel, close } = await open(url, 'createChannel');
  const waiting = new Map();
  const onReply = (reply) => {
    waiting.get(reply.properties.correlationId)(decode(reply));
    waiting.delete(reply.properties.correlationId);
  };
  await channel.consume(REPLY_TO, onReply, { noAck: true });
  const call = (order) =>
    new Promise((resolve) => {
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
}
