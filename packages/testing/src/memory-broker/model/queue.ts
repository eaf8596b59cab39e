import type { Clock, Timer, WireQueue } from '#internal';
import { effective, type QueueType, type Version } from './queue-arguments.js';
import type { StoredMessage, Table } from './stored-message.js';

/** `requeue` is a nack, `lost` is a closed channel, `timeout` is RabbitMQ 4.3's consumer timeout, and `reject` is a nack without requeue. */
export type Settlement = 'ack' | 'requeue' | 'lost' | 'timeout' | 'reject';

/** A message that a queue has handed out. */
export interface Checkout {
  readonly message: StoredMessage;
  readonly isRedelivered: boolean;
  /** A classic queue settles several messages in the order of their priorities, the highest first. */
  readonly rank?: number;
  settle(how: Settlement): void;
}

export interface Consumer {
  readonly noAck: boolean;
  readonly exclusive: boolean;
  readonly prefetch: number;
  readonly arguments: Table;
  /** How many of its messages are not yet settled. */
  readonly unsettled: number;
  /** How many messages RabbitMQ 4.3 has taken back after a timeout. It is sent nothing until it has settled them. */
  readonly overdue: number;
  deliver(checkout: Checkout): void;
  /** The broker has cancelled it. */
  cancel(): void;
}

/** What a queue needs from its virtual host. */
export interface QueueHost {
  readonly version: Version;
  readonly clock: Pick<Clock, 'date' | 'after'>;
  describe(kind: 'queue' | 'exchange', name: string): string;
  policyOf(queue: Queue): Table;
  route(message: StoredMessage): Queue[];
  deleteQueue(queue: Queue): void;
}

/** What all three types of queue do: they keep a list of consumers, and go away when they are no longer used. */
export abstract class Queue {
  abstract readonly type: QueueType;
  readonly declared: WireQueue;
  /** The connection to which it is exclusive. */
  readonly owner: object | undefined;
  /** In the order in which they came. */
  readonly consumers: Consumer[] = [];
  isDeleted = false;
  protected readonly host: QueueHost;
  #expiry: Timer | undefined;

  constructor(host: QueueHost, declared: WireQueue, owner: object | undefined) {
    this.host = host;
    this.declared = declared;
    this.owner = owner;
  }

  get name(): string {
    return this.declared.name;
  }

  /** As a declaration reports it. */
  get consumerCount(): number {
    return this.consumers.length;
  }

  /** The ready messages, in the order in which they would be delivered. */
  abstract get messages(): StoredMessage[];
  abstract get length(): number;
  /** False if the queue refuses the message. `sender` is whoever waits for that answer. */
  abstract enqueue(message: StoredMessage, sender?: object): boolean;
  /** Hands out whatever its consumers have room for. */
  abstract flow(): void;
  abstract get(): Checkout | undefined;
  abstract purge(): void;
  /** Drops what does not survive a restart of the broker. */
  restart(): void {}

  /** An argument, by the name that a policy has for it. */
  setting<T = number>(name: string): T | undefined {
    return effective(name, this.declared, this.host.policyOf(this)) as T | undefined;
  }

  /** Call `flow()` once the client has been told. */
  addConsumer(consumer: Consumer): void {
    this.consumers.push(consumer);
    this.touch();
  }

  removeConsumer(consumer: Consumer): void {
    if (!this.consumers.includes(consumer)) return;
    this.consumers.splice(this.consumers.indexOf(consumer), 1);
    if (this.declared.autoDelete && this.consumers.length === 0) this.host.deleteQueue(this);
    else this.touch();
  }

  /** Starts the time of `expires` again. */
  touch(): void {
    this.#expiry?.cancel();
    const expires = this.setting('expires');
    if (expires !== undefined && this.type !== 'stream' && this.consumers.length === 0 && !this.isDeleted)
      this.#expiry = this.host.clock.after(expires, () => this.host.deleteQueue(this), false);
  }

  /** For the virtual host, which has removed it. */
  deleted(): void {
    this.isDeleted = true;
    this.touch();
    for (const consumer of this.consumers.splice(0)) consumer.cancel();
  }

  protected get subject(): string {
    return this.host.describe('queue', this.name);
  }
}

export function hasRoom({ noAck, prefetch, unsettled, overdue }: Consumer): boolean {
  return overdue === 0 && (noAck || prefetch === 0 || unsettled < prefetch);
}

export function priorityOf(consumer: Consumer): number {
  return (consumer.arguments['x-priority'] as number | undefined) ?? 0;
}
