import type { ChannelModel, Options } from 'amqplib';
import { inProcessBrokers, type WireMessage } from '../../packages/core/dist/internal.js';
import type { MemoryChannel } from '../../packages/testing/dist/memory-broker/wire/memory-channel.js';

const ARGUMENTS = {
  messageTtl: 'x-message-ttl',
  expires: 'x-expires',
  maxLength: 'x-max-length',
  overflow: 'x-overflow',
};

/** As much of amqplib's API as the tests use, on a broker in memory. Nothing if the URL is that of a real broker. */
export async function connectInMemory(url: string) {
  const { hostname, pathname, username } = new URL(url);
  const login = { name: 'peer', username, virtualHost: decodeURIComponent(pathname.slice(1)), heartbeat: 0 };
  const connection = await inProcessBrokers.get(hostname)?.connect(login);
  if (!connection) return undefined;
  const createChannel = async () => withSugar((await connection.createChannel()) as MemoryChannel);
  const model = {
    createChannel,
    createConfirmChannel: createChannel,
    on: connection.on.bind(connection),
    close: () => connection.close(),
  };
  return model as unknown as ChannelModel;
}

async function withSugar(channel: MemoryChannel) {
  const unconfirmed = new Map<number, { answer: Promise<Error | null>; resolve(error: Error | null): void }>();
  let [published, named] = [0, 0];
  const answer = (tag: number, error: Error | null) => {
    unconfirmed.get(tag)!.resolve(error);
    unconfirmed.delete(tag);
  };
  channel.on('ack', ({ deliveryTag }) => answer(deliveryTag, null));
  channel.on('nack', ({ deliveryTag }) => answer(deliveryTag, new Error('message nacked')));
  channel.on('close', () => unconfirmed.forEach((_, tag) => answer(tag, new Error('channel closed'))));
  await channel.callMethod('confirmSelect');

  const publish = (exchange: string, key: string, body: Buffer, options: Options.Publish = {}, callback?) => {
    const { persistent, expiration, headers, CC, BCC, ...rest } = options;
    const properties = {
      ...rest,
      deliveryMode: persistent === undefined ? (rest.deliveryMode as number | undefined) : persistent ? 2 : 1,
      expiration: expiration?.toString(),
      headers: { ...headers, ...(CC && { CC: [CC].flat() }), ...(BCC && { BCC: [BCC].flat() }) },
    };
    channel.publishAsIs(exchange, key, body, properties);
    let resolve!: (error: Error | null) => void;
    const promise = new Promise<Error | null>((done) => (resolve = done));
    unconfirmed.set(++published, { answer: promise, resolve });
    if (callback) void promise.then(callback);
    return true;
  };

  // Each channel confirms in order, so the last answer comes after all the others.
  let refusal: Error | null = null;
  channel.on('nack', () => (refusal = new Error('message nacked')));
  const waitForConfirms = async () => {
    refusal = null;
    const error = (await unconfirmed.get(published)?.answer) ?? refusal;
    if (error) throw error;
  };

  const sugar = {
    on(event: string, callback: () => void) {
      channel.on(event, callback);
      return this;
    },
    publish,
    waitForConfirms,
    sendToQueue: (queue: string, body: Buffer, options?, callback?) => publish('', queue, body, options, callback),
    assertQueue(given: string, options: Options.AssertQueue = {}) {
      const name = given || `named-by-the-peer-${++named}`;
      const { durable = true, exclusive = false, autoDelete = false } = options;
      const table = Object.fromEntries(Object.entries(ARGUMENTS).map(([option, key]) => [key, options[option]]));
      const all = { ...table, ...options.arguments };
      return channel.assertQueue(name, { name, durable, exclusive, autoDelete, arguments: all });
    },
    assertExchange(name: string, type: string, options: Options.AssertExchange = {}) {
      const { durable = true, internal = false, autoDelete = false, arguments: table = {} } = options;
      return channel.assertExchange(name, type, { name, type, durable, internal, autoDelete, arguments: table });
    },
    bindQueue: (to: string, from: string, key: string, table = {}) => channel.bindQueue(to, from, key, table),
    unbindQueue: (to: string, from: string, key: string, table = {}) => channel.unbindQueue(to, from, key, table),
    bindExchange: (to: string, from: string, key: string, table = {}) => channel.bindExchange(to, from, key, table),
    consume: (queue: string, receive, options = {}) => channel.consume(queue, receive, { noAck: false, ...options }),
    ack: (message: WireMessage, multiple = false) => channel.ack(message, multiple),
    nack: (message: WireMessage, multiple = false, requeue = true) => channel.nack(message, multiple, requeue),
    reject: (message: WireMessage, requeue = true) => channel.nack(message, false, requeue),
  };
  return new Proxy(sugar, { get: (_, name) => sugar[name] ?? channel[name]?.bind(channel) });
}
