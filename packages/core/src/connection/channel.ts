import type { WireMessage } from '../message/wire';
import { ConnectionError, isEncodingError } from '../support/errors';
import { ignore } from '../support/waiting';
import { BrokerError, isExpiredToken } from './broker-error';
import type {
  ConsumeOptions,
  DriverChannel,
  PublishProperties,
  Tagged,
  WireBinding,
  WireExchange,
  WireQueue,
} from './driver';

const FRAMING_BYTES = 128;
const FLUSH_BYTES = 8192;

export interface ConfirmHandlers {
  confirmed(sequence: number, multiple: boolean, accepted: boolean): void;
  returned(message: WireMessage): void;
}

export interface ChannelOwner {
  readonly failure: Error | undefined;
  /** Gets each call that waits for the broker's answer. */
  watch<T>(call: Promise<T>): Promise<T>;
  cut(reason: string): void;
}

/** An AMQP channel. A call fails with a BrokerError if the broker refused it, otherwise with a ConnectionError. */
export class Channel {
  readonly #channel: DriverChannel;
  readonly #connection: ChannelOwner;
  #state: 'open' | 'closing' | 'closed' = 'open';
  #refusal: BrokerError | undefined;
  #unflushed = 0;

  constructor(channel: DriverChannel, connection: ChannelOwner) {
    this.#channel = channel;
    this.#connection = connection;
    channel.on('error', (error) => {
      const refusal = BrokerError.from(error);
      // An expired token is no fault of this call. As a lost connection, it is never taken for a missing permission.
      if (isExpiredToken(refusal)) connection.cut('The broker says that the token has expired.');
      else this.#refusal = refusal;
    });
    channel.on('close', () => (this.#state = 'closed'));
  }

  get isOpen(): boolean {
    return this.#state === 'open';
  }

  /** `refusal` is there if the broker closed this channel alone. */
  onClose(callback: (refusal: BrokerError | undefined) => void): void {
    this.#channel.on('close', () => callback(this.#refusal));
  }

  onDrain(callback: () => void): void {
    this.#channel.on('drain', callback);
  }

  /** Resolves once the broker has acted on all that was sent before. It never rejects. */
  async close(): Promise<void> {
    if (!this.isOpen) return;
    this.#state = 'closing';
    await this.#connection.watch(this.#channel.close()).catch(ignore);
  }

  declareQueue(queue: WireQueue): Promise<unknown> {
    return this.#call((channel) => channel.assertQueue(queue.name, queue));
  }

  declareExchange(exchange: WireExchange): Promise<unknown> {
    return this.#call((channel) => channel.assertExchange(exchange.name, exchange.type, exchange));
  }

  bind({ source, target, destination, key, arguments: table }: WireBinding): Promise<unknown> {
    return this.#call((channel) =>
      channel[target === 'queue' ? 'bindQueue' : 'bindExchange'](destination, source, key, table),
    );
  }

  unbind({ source, target, destination, key, arguments: table }: WireBinding): Promise<unknown> {
    return this.#call((channel) =>
      channel[target === 'queue' ? 'unbindQueue' : 'unbindExchange'](destination, source, key, table),
    );
  }

  checkQueue(name: string): Promise<{ messageCount: number; consumerCount: number }> {
    return this.#call((channel) => channel.checkQueue(name));
  }

  checkExchange(name: string): Promise<unknown> {
    return this.#call((channel) => channel.checkExchange(name));
  }

  purgeQueue(name: string): Promise<{ messageCount: number }> {
    return this.#call((channel) => channel.purgeQueue(name));
  }

  deleteQueue(name: string): Promise<unknown> {
    return this.#call((channel) => channel.deleteQueue(name));
  }

  deleteExchange(name: string): Promise<unknown> {
    return this.#call((channel) => channel.deleteExchange(name));
  }

  prefetch(count: number): Promise<unknown> {
    return this.#call((channel) => channel.prefetch(count));
  }

  /** Returns the consumer's tag. `receive` gets `null` when the broker cancels the consumer. */
  async consume(
    queue: string,
    options: ConsumeOptions,
    receive: (message: WireMessage | null) => void,
  ): Promise<string> {
    return (await this.#call((channel) => channel.consume(queue, receive, options))).consumerTag;
  }

  async get(queue: string): Promise<WireMessage | undefined> {
    return (await this.#call((channel) => channel.get(queue))) || undefined;
  }

  cancel(consumerTag: string): Promise<unknown> {
    return this.#call((channel) => channel.cancel(consumerTag));
  }

  ack(message: Tagged, multiple: boolean): void {
    this.#tell((channel) => channel.ack(message, multiple));
  }

  nack(message: WireMessage, requeue: boolean): void {
    this.#tell((channel) => channel.nack(message, false, requeue));
  }

  selectConfirms(handlers: ConfirmHandlers): Promise<void> {
    const selected = this.#call((channel) => channel.callMethod('confirmSelect'));
    this.#channel.on('ack', (confirm) => handlers.confirmed(confirm.deliveryTag, confirm.multiple, true));
    this.#channel.on('nack', (confirm) => handlers.confirmed(confirm.deliveryTag, confirm.multiple, false));
    this.#channel.on('return', (message: WireMessage) => handlers.returned(message));
    return selected;
  }

  /** From now on, what is published counts only at `commit`, and is returned just before that resolves. */
  selectTransactions(returned: (message: WireMessage) => void): Promise<void> {
    this.#channel.on('return', returned);
    return this.#call((channel) => channel.callMethod('txSelect'));
  }

  commit(): Promise<void> {
    return this.#call((channel) => channel.callMethod('txCommit'));
  }

  /** False asks for a pause until `onDrain`. Throws, with nothing sent, if the properties cannot be encoded. */
  publish(exchange: string, routingKey: string, body: Buffer, properties: PublishProperties): boolean {
    const hasRoom = this.#channel.publishAsIs(exchange, routingKey, body, properties);
    if ((this.#unflushed += body.length + FRAMING_BYTES) >= FLUSH_BYTES) this.flush();
    return hasRoom;
  }

  /** Lets the broker start on what was sent so far, while we go on. */
  flush(): void {
    this.#unflushed = 0;
    this.#tell((channel) => channel.flush());
  }

  #tell(send: (channel: DriverChannel) => void): void {
    try {
      if (this.isOpen) send(this.#channel);
    } catch {
      // The connection is closing, and the broker takes back whatever is unsettled.
    }
  }

  async #call<T>(call: (channel: DriverChannel) => Promise<T>): Promise<T> {
    try {
      return await this.#connection.watch(call(this.#channel));
    } catch (error) {
      if (isEncodingError(error)) throw error;
      const cause = this.#connection.failure;
      if (cause instanceof ConnectionError) throw cause;
      throw (
        BrokerError.from(error) ??
        BrokerError.from(cause) ??
        new ConnectionError('The connection to the broker was lost before it answered.', { cause: cause ?? error })
      );
    }
  }
}
