// Its defaults are persistent and mandatory, with a UUID. A send holds a pooled channel until its confirm, so 500 in
// flight take 500 channels. It has no call that waits for a reply, and its pool rules out direct reply-to: replies come
// by an exclusive queue and are matched here, with no deadline. Requests and replies are not confirmed.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import rascal, { type Broker, type MessageListener } from 'rascal';
import type { MessageJob } from '../job.js';
import type { Library, Reply } from '../library.js';
import { validating, type Payload } from '../payloads.js';
import { PREFETCH, SENDS_IN_FLIGHT, TIMEOUT } from '../settings.js';

interface VhostOptions {
  readonly queues?: object;
  readonly subscriptions?: object;
  readonly publications?: object;
  readonly confirmChannels?: number;
}

async function open({ url, queue }: MessageJob, { queues, confirmChannels = 1, ...rest }: VhostOptions) {
  const vhost = {
    connection: { url, socketOptions: { noDelay: true } },
    publicationChannelPools: {
      regularPool: { min: 1, max: 1 },
      confirmPool: { min: confirmChannels, max: confirmChannels },
    },
    queues: { [queue]: { assert: false }, ...queues },
    ...rest,
  };
  // Its callback API, which the promise API wraps.
  const broker = await new Promise<Broker>((resolve, reject) => {
    const config = rascal.withDefaultConfig({ vhosts: { '/': vhost } });
    rascal.Broker.create(config, (error, created) => (error ? reject(error) : resolve(created)));
  });
  const close = () =>
    new Promise<void>((resolve, reject) => broker.shutdown((error) => (error ? reject(error) : resolve())));
  return { broker, close };
}

const subscription = (queue: string, options?: object) => ({
  in: { queue, prefetch: PREFETCH, closeTimeout: 100, options },
});

const subscribe = <Content>(broker: Broker, onMessage: MessageListener<Content>) =>
  new Promise((resolve, reject) => {
    broker.subscribe('in', (error, session) =>
      error ? reject(error) : resolve(once(session.on('message', onMessage), 'subscribed')),
    );
  });

function publish(broker: Broker, payload: object, overrides: object, onSuccess = () => {}) {
  broker.publish('out', payload, overrides, (error, session) => {
    if (error) throw error;
    session.on('success', onSuccess).on('return', () => {
      throw new Error('A message was returned.');
    });
  });
}

export const consumer: Library['consumer'] = async (job, handle) => {
  const { broker, close } = await open(job, { subscriptions: subscription(job.queue) });
  const work = validating(job, handle);
  await subscribe(broker, (_message, content, ack) => {
    const done = work(content);
    if (done) void done.then(() => ack());
    else ack();
  });
  return { close };
};

export const sender: Library['sender'] = async (job) => {
  const publications = { out: { queue: job.queue, timeout: TIMEOUT } };
  const { broker, close } = await open(job, { publications, confirmChannels: SENDS_IN_FLIGHT });
  return { call: (order: Payload) => new Promise<void>((resolve) => publish(broker, order, {}, resolve)), close };
};

export const responder: Library['responder'] = async (job, answer) => {
  const { broker, close } = await open(job, {
    subscriptions: subscription(job.queue),
    publications: { out: { exchange: '', confirm: false, options: { persistent: false, mandatory: false } } },
  });
  await subscribe<Payload>(broker, ({ properties: { replyTo, correlationId } }, content, ack) => {
    publish(broker, answer(content), { routingKey: replyTo, options: { correlationId } }, () => ack());
  });
  return { close };
};

export const caller: Library['caller'] = async (job) => {
  const replyTo = `${job.queue}.replies`;
  const { broker, close } = await open(job, {
    queues: { [replyTo]: { options: { durable: false, exclusive: true } } },
    subscriptions: subscription(replyTo, { noAck: true }),
    publications: { out: { queue: job.queue, confirm: false, options: { replyTo, expiration: TIMEOUT } } },
  });
  const waiting = new Map<string, (reply: Reply) => void>();
  await subscribe<Reply>(broker, ({ properties: { correlationId } }, content) => {
    waiting.get(correlationId)!(content);
    waiting.delete(correlationId);
  });
  const call = (order: Payload) =>
    new Promise<Reply>((resolve) => {
      const id = randomUUID();
      waiting.set(id, resolve);
      publish(broker, order, { options: { messageId: id, correlationId: id } });
    });
  return { call, close };
};
