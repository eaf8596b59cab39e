import { EventEmitter } from 'node:events';
import type {
  ConsumeOptions,
  DriverChannel,
  PublishProperties,
  Tagged,
  WireBinding,
  WireExchange,
  WireMessage,
  WireQueue,
} from '#internal';
import { DIRECT_REPLY_TO } from '../model/publishing.js';
import type { Queue } from '../model/queue.js';
import { notModelled, Refusal } from '../model/refusal.js';
import { Session, type SessionOwner } from '../model/session.js';
import type { Table } from '../model/stored-message.js';
import { acrossTheWire, copyProperties, shortText, toWireMessage } from './field-table.js';

/** The connection that carries a channel. */
export interface Carrier extends SessionOwner {
  toBroker(frame: () => void): void;
  toClient(frame: () => void): void;
  /** Runs a publish at the broker, unless an alarm holds it up. */
  toBrokerAsPublish(frame: () => void): void;
  /** The broker closes the whole connection. */
  refuse(refusal: Refusal): void;
}

const INTERNAL_ERROR = 541;

type Counts = { queue: string; messageCount: number; consumerCount: number };

/** The client's end of a channel. It behaves as amqplib's does, and turns each call into a frame for its Session. */
export class MemoryChannel extends EventEmitter implements DriverChannel {
  readonly session: Session;
  readonly #carrier: Carrier;
  readonly #receivers = new Map<string, (message: WireMessage | null) => void>();
  /** AMQP allows one call at a time on a channel. The first of these is under way. */
  readonly #calls: { send(): void; reject(error: Error): void }[] = [];
  #state: 'open' | 'closing' | 'closed' = 'open';

  constructor(carrier: Carrier) {
    super();
    this.#carrier = carrier;
    this.session = new Session(carrier, {
      deliver: (consumerTag, delivered) =>
        this.#receive(() => this.#dispatch(consumerTag, toWireMessage(delivered, { consumerTag }))),
      cancel: (tag) => this.#receive(() => this.#dispatch(tag, null)),
      confirm: (deliveryTag, isAccepted) =>
        this.#receive(() => this.emit(isAccepted ? 'ack' : 'nack', { deliveryTag, multiple: false })),
      return: (message) =>
        this.#receive(() => this.emit('return', toWireMessage({ message }, { replyCode: 312, replyText: 'NO_ROUTE' }))),
      refuse: (refusal) => this.#refuse(refusal),
    });
  }

  async close(): Promise<void> {
    this.#expectOpen();
    this.#closeBecauseOf();
    await new Promise((resolve) => this.once('close', resolve));
  }

  /** For the client's end, when the channel or its connection has closed. */
  closed(refusal?: Refusal): void {
    if (this.#state === 'closed') return;
    this.#state = 'closed';
    const error = refusal && clientError('Channel closed by server', refusal);
    for (const [index, call] of this.#calls.splice(0).entries())
      call.reject((index === 0 && error) || new Error('Channel ended, no reply will be forthcoming'));
    if (error) this.emit('error', error);
    this.emit('close');
  }

  async assertQueue(name: string, { durable, exclusive, autoDelete, arguments: table }: WireQueue): Promise<Counts> {
    if (name === '') throw notModelled('queues that the broker names');
    const declared = { name: shortText(name), durable, exclusive, autoDelete, arguments: acrossTheWire(table) };
    return this.#call(() => countsOf(this.#carrier.host.declareQueue(declared, this.#carrier)));
  }

  async assertExchange(
    name: string,
    type: string,
    { durable, autoDelete, internal, arguments: table }: WireExchange,
  ): Promise<void> {
    const declared = { name: shortText(name), type, durable, autoDelete, internal, arguments: acrossTheWire(table) };
    return this.#call(() => this.#carrier.host.declareExchange(declared));
  }

  readonly bindQueue = this.#binder('bind', 'queue');
  readonly bindExchange = this.#binder('bind', 'exchange');
  readonly unbindQueue = this.#binder('unbind', 'queue');
  readonly unbindExchange = this.#binder('unbind', 'exchange');

  checkQueue(name: string): Promise<Counts> {
    return this.#call(() =>
      name === DIRECT_REPLY_TO || this.#carrier.host.replyAddresses.has(name)
        ? { queue: name, messageCount: 0, consumerCount: 1 }
        : countsOf(this.#queue(name)),
    );
  }

  checkExchange(name: string): Promise<void> {
    return this.#call(() => this.#carrier.host.checkExchange(name));
  }

  purgeQueue(name: string): Promise<{ messageCount: number }> {
    return this.#call(() => {
      const { length } = this.#queue(name);
      this.#queue(name).purge();
      return { messageCount: length };
    });
  }

  deleteQueue(name: string): Promise<{ messageCount: number }> {
    const { host } = this.#carrier;
    return this.#call(() => {
      const queue = host.queues.has(name) ? this.#queue(name) : undefined;
      const messageCount = queue?.length ?? 0;
      if (queue) host.deleteQueue(queue);
      return { messageCount };
    });
  }

  deleteExchange(name: string): Promise<void> {
    return this.#call(() => this.#carrier.host.deleteExchange(name));
  }

  prefetch(count: number): Promise<void> {
    return this.#call(() => void (this.session.prefetch = count));
  }

  async consume(
    queue: string,
    receive: (message: WireMessage | null) => void,
    options: ConsumeOptions,
  ): Promise<{ consumerTag: string }> {
    const sent = { ...options, arguments: acrossTheWire(options.arguments ?? {}) };
    return this.#callWith((answer) =>
      this.session.consume(queue, sent, (consumerTag) => {
        this.#receivers.set(consumerTag, receive);
        answer({ consumerTag });
      }),
    );
  }

  async get(queue: string, { noAck = false } = {}): Promise<WireMessage | false> {
    return this.#call(() => {
      const delivered = this.session.get(queue, noAck);
      return !!delivered && toWireMessage(delivered, { messageCount: this.#queue(queue).length });
    });
  }

  async cancel(consumerTag: string): Promise<void> {
    await this.#call(() => this.session.cancel(consumerTag));
    this.#receivers.delete(consumerTag);
  }

  ack({ fields: { deliveryTag } }: Tagged, multiple: boolean): void {
    this.#carrier.toBroker(this.#frame(() => this.session.settle(deliveryTag, multiple, 'ack')));
  }

  nack({ fields: { deliveryTag } }: Tagged, multiple: boolean, requeue: boolean): void {
    this.#carrier.toBroker(
      this.#frame(() => this.session.settle(deliveryTag, multiple, requeue ? 'requeue' : 'reject')),
    );
  }

  callMethod(name: Parameters<DriverChannel['callMethod']>[0]): Promise<void> {
    const { session } = this;
    return this.#call(() =>
      name === 'txCommit' ? session.commit() : session.select(name === 'txSelect' ? 'tx' : 'confirm'),
    );
  }

  publishAsIs(exchange: string, routingKey: string, body: Buffer, properties: PublishProperties): boolean {
    const publish = {
      exchange: shortText(exchange),
      routingKey: shortText(routingKey),
      body: Buffer.from(body),
      properties: copyProperties(properties),
    };
    this.#carrier.toBrokerAsPublish(this.#frame(() => this.session.publish(publish)));
    return true;
  }

  flush(): void {}

  #binder(action: 'bind' | 'unbind', target: WireBinding['target']) {
    return async (destination: string, source: string, key: string, table: Table): Promise<void> => {
      const binding = { source, target, destination, key: shortText(key), arguments: acrossTheWire(table) };
      return this.#call(() => this.#carrier.host[action](binding, this.#carrier));
    };
  }

  #queue(name: string): Queue {
    return this.#carrier.host.queue(name, this.#carrier);
  }

  #call<T>(atBroker: () => T): Promise<T> {
    return this.#callWith((answer) => answer(atBroker()));
  }

  #callWith<T>(atBroker: (answer: (result: T) => void) => void): Promise<T> {
    return new Promise((resolve, reject) => {
      const answer = (result: T) =>
        this.#receive(() => {
          this.#calls.shift();
          this.#calls[0]?.send();
          resolve(result);
        });
      const frame = this.#frame(() => atBroker(answer));
      if (this.#calls.push({ send: () => this.#carrier.toBroker(frame), reject }) === 1) this.#calls[0]!.send();
    });
  }

  /** The broker ignores what arrives for a channel that it has closed. */
  #frame(atBroker: () => void): () => void {
    this.#expectOpen();
    return () => {
      try {
        if (this.session.isOpen) atBroker();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.#refuse(error);
      }
    };
  }

  /** amqplib forgets a consumer that the broker has cancelled, and closes the channel if a message comes for it. */
  #dispatch(consumerTag: string, message: WireMessage | null): void {
    const receive = this.#receivers.get(consumerTag);
    if (!message) this.#receivers.delete(consumerTag);
    if (receive || !message) return receive?.(message);
    this.#closeBecauseOf(Object.assign(new Error(`Unknown consumer: ${consumerTag}`), { code: INTERNAL_ERROR }));
  }

  #closeBecauseOf(error?: Error): void {
    this.#state = 'closing';
    this.#carrier.toBroker(() => {
      this.session.close();
      this.#carrier.toClient(() => {
        if (error && this.#state !== 'closed') this.emit('error', error);
        this.closed();
      });
    });
  }

  /** amqplib ignores what arrives for a channel that it is closing. */
  #receive(atClient: () => void): void {
    this.#carrier.toClient(() => this.#state === 'open' && atClient());
  }

  #refuse(refusal: Refusal): void {
    if (refusal.closes === 'connection') return this.#carrier.refuse(refusal);
    this.session.close();
    this.#carrier.toClient(() => this.closed(refusal));
  }

  #expectOpen(): void {
    if (this.#state !== 'open') throw new Error(`Channel ${this.#state}`);
  }
}

/** A refusal, as amqplib reports it. */
export function clientError(what: string, { code, message }: Refusal): Error {
  return Object.assign(new Error(`${what}: ${code} (${message.split(' ')[0]}) with message "${message}"`), { code });
}

/** Asking about a classic queue counts as using it. */
function countsOf(queue: Queue): Counts {
  if (queue.type === 'classic') queue.touch();
  return { queue: queue.name, messageCount: queue.length, consumerCount: queue.consumerCount };
}
