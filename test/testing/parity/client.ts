import type { DriverChannel, DriverConnection, WireMessage } from '../../../packages/core/dist/internal.js';
import { BrokerError } from '../../../packages/core/src/connection/broker-error';
import { CHANNELS, type Operation } from './operation.js';

const REPLY_ADDRESS = /^(amq\.rabbitmq\.reply-to\.).+/;

/** A channel, and what the scenarios need to know about it. */
export interface OpenChannel {
  readonly driver: DriverChannel;
  isClosed: boolean;
  consumer?: { readonly tag: string; readonly queue: string };
  /** The unsettled deliveries. `source` names the consumer, or the queue of a `get`. */
  held: { readonly tag: number; readonly source: string }[];
}

type Table = Record<string, unknown>;

/** Carries out operations on one broker, and notes all that the broker sends. */
export class Client {
  readonly channels: OpenChannel[] = [];
  /** By channel and kind, because the broker keeps no order between those. */
  events: Record<string, unknown[]> = {};
  readonly #connect: () => Promise<DriverConnection>;
  readonly #connections: ({ driver: DriverConnection; observer?: DriverChannel } | undefined)[] = [];
  #consumers = 0;
  #replyTo = 'nobody';

  constructor(connect: () => Promise<DriverConnection>) {
    this.#connect = connect;
  }

  /** Opens whatever is closed. */
  async open() {
    for (const [index, { connection, mode }] of CHANNELS.entries()) {
      if (this.channels[index]?.isClosed === false) continue;
      const driver = await (await this.#connection(connection)).driver.createChannel();
      const channel: OpenChannel = (this.channels[index] = { driver, isClosed: false, held: [] });
      driver.on('close', () => (channel.isClosed = true));
      driver.on('error', (error) => this.#note(`refusals on ${index}`, refusalIn(error)));
      driver.on('return', (message) => this.#note(`returns on ${index}`, comparable(message)));
      await driver.callMethod(mode);
      for (const answer of ['ack', 'nack'] as const)
        driver.on(answer, ({ deliveryTag }) => this.#note(`confirms on ${index}`, `${answer} ${deliveryTag}`));
    }
  }

  /** Resolves once the broker's end of the channel has dealt with the operation. A refusal is noted as an event. */
  async perform(operation: Operation) {
    const channel = this.channels[operation.on]!;
    try {
      const answer = await this.#send(operation, channel);
      if (answer !== undefined) this.#note('answers', answer);
      if (!channel.isClosed) await channel.driver.checkExchange('amq.direct');
    } catch (error) {
      if (!channel.isClosed) throw error;
    }
  }

  /** A passive declare, on a channel that does nothing else. */
  async counts(queue: string, connectionIndex: number) {
    const connection = await this.#connection(connectionIndex);
    if (!connection.observer) (connection.observer = await connection.driver.createChannel()).on('error', () => {});
    try {
      const { messageCount, consumerCount } = await connection.observer.checkQueue(queue);
      return `${messageCount} ready, ${consumerCount} consumers`;
    } catch (error) {
      connection.observer = undefined;
      return BrokerError.from(error)?.replyCode;
    }
  }

  indexOf(connection: object | undefined) {
    return this.#connections.findIndex((each) => each && each.driver === connection);
  }

  async close() {
    for (const connection of this.#connections) await connection?.driver.close();
  }

  async #send(operation: Operation, channel: OpenChannel): Promise<unknown> {
    const { driver } = channel;
    switch (operation.is) {
      case 'declareQueue':
        await driver.assertQueue(operation.queue.name, operation.queue);
        return;
      case 'declareExchange':
        await driver.assertExchange(operation.exchange.name, operation.exchange.type, operation.exchange);
        return;
      case 'bind':
      case 'unbind': {
        const { source, target, destination, key, arguments: table } = operation.binding;
        const method = `${operation.is}${target === 'queue' ? 'Queue' : 'Exchange'}` as const;
        await driver[method](destination, source, key, table);
        return;
      }
      case 'checkQueue':
      case 'deleteQueue':
      case 'checkExchange':
      case 'deleteExchange':
        await driver[operation.is](operation.name);
        return;
      case 'purgeQueue':
        return (await driver.purgeQueue(operation.name)).messageCount;
      case 'publish':
        return void driver.publishAsIs(operation.exchange, operation.key, Buffer.from(operation.body), {
          ...operation.properties,
        });
      case 'reply':
        return void driver.publishAsIs('', this.#replyTo, Buffer.from(operation.body), {});
      case 'consume':
        return this.#consume(operation, channel);
      case 'get': {
        const message = await driver.get(operation.queue);
        return message && this.#receive(message, channel, operation.queue);
      }
      case 'settle': {
        const { how, tag, multiple } = operation;
        const message = { fields: { deliveryTag: tag } };
        channel.held = channel.held.filter((each) => (multiple ? each.tag > tag : each.tag !== tag));
        return how === 'ack' ? driver.ack(message, multiple) : driver.nack(message, multiple, how === 'requeue');
      }
      case 'cancel':
        await driver.cancel(channel.consumer?.tag ?? 'unknown');
        return (channel.consumer = undefined);
      case 'commit':
        return driver.callMethod('txCommit');
      case 'confirmSelect':
        return driver.callMethod('confirmSelect');
      case 'close':
        return driver.close();
      case 'reconnect':
        return this.#connections[CHANNELS[operation.on]!.connection]!.driver.close();
    }
  }

  async #consume({ on, queue, prefetch, options }: Operation & { is: 'consume' }, channel: OpenChannel) {
    const tag = `consumer ${++this.#consumers}`;
    const receive = (message: WireMessage | null) => {
      if (!message) channel.consumer = undefined;
      this.#note(`deliveries on ${on}`, message && this.#receive(message, channel, options.noAck ? undefined : tag));
    };
    await channel.driver.prefetch(prefetch);
    channel.consumer = { tag, queue };
    await channel.driver.consume(queue, receive, { ...options, consumerTag: tag });
  }

  #receive(message: WireMessage, channel: OpenChannel, source: string | undefined) {
    if (source) channel.held.push({ tag: message.fields.deliveryTag, source });
    this.#replyTo = message.properties.replyTo ?? this.#replyTo;
    return comparable(message);
  }

  async #connection(index: number) {
    if (this.#connections[index]) return this.#connections[index];
    const driver = await this.#connect();
    driver.on('error', () => {});
    driver.on('close', (error) => {
      this.#connections[index] = undefined;
      if (error) this.#note(`refusals on connection ${index}`, refusalIn(error));
    });
    return (this.#connections[index] = { driver, observer: undefined as DriverChannel | undefined });
  }

  #note(kind: string, event: unknown) {
    (this.events[kind] ??= []).push(event);
  }
}

function refusalIn(error: Error) {
  const refusal = BrokerError.from(error);
  // The advice that follows a deprecation is not modelled.
  return refusal ? `${refusal.replyCode} ${refusal.message.replace(/(?<=is deprecated\.).*/s, '')}` : error.message;
}

/** Without what each broker makes up for itself: times, and reply addresses. Nothing reads a `get`'s count. */
function comparable({ fields, properties, content }: WireMessage) {
  const replace = (name: string, value: unknown) => {
    if (name === 'messageCount') return undefined;
    if (name === 'time') return (value as Table)['!'];
    return typeof value === 'string' ? value.replace(REPLY_ADDRESS, '$1…') : value;
  };
  return JSON.parse(JSON.stringify({ body: content.toString(), ...fields, ...properties }, replace)) as Table;
}
