// What Leveret needs from an AMQP client. amqplib provides it for a real broker, and leveret/testing for the one in memory.
// The names, the events and the errors are amqplib's.
import type { WireMessage, WireProperties } from '../message/wire';

type Table = Readonly<Record<string, unknown>>;

export interface WireQueue {
  readonly name: string;
  readonly durable: boolean;
  readonly exclusive: boolean;
  readonly autoDelete: boolean;
  readonly arguments: Table;
}

export interface WireExchange {
  readonly name: string;
  readonly type: string;
  readonly durable: boolean;
  readonly autoDelete: boolean;
  readonly internal: boolean;
  readonly arguments: Table;
}

export interface WireBinding {
  readonly source: string;
  readonly target: 'queue' | 'exchange';
  readonly destination: string;
  readonly key: string;
  readonly arguments: Table;
}

export interface ConsumeOptions {
  readonly noAck: boolean;
  readonly exclusive?: boolean;
  readonly priority?: number;
  readonly consumerTag?: string;
  readonly arguments?: Table;
}

export type PublishProperties = WireProperties & { mandatory?: boolean };
export type Confirm = { readonly deliveryTag: number; readonly multiple: boolean };
export type Tagged = { readonly fields: { readonly deliveryTag: number } };

export interface DriverChannel {
  on(event: 'close' | 'drain', callback: () => void): unknown;
  on(event: 'error', callback: (error: Error) => void): unknown;
  on(event: 'ack' | 'nack', callback: (confirm: Confirm) => void): unknown;
  on(event: 'return', callback: (message: WireMessage) => void): unknown;
  close(): Promise<void>;
  assertQueue(name: string, queue: WireQueue): Promise<unknown>;
  assertExchange(name: string, type: string, exchange: WireExchange): Promise<unknown>;
  bindQueue(destination: string, source: string, key: string, table: Table): Promise<unknown>;
  bindExchange(destination: string, source: string, key: string, table: Table): Promise<unknown>;
  unbindQueue(destination: string, source: string, key: string, table: Table): Promise<unknown>;
  unbindExchange(destination: string, source: string, key: string, table: Table): Promise<unknown>;
  checkQueue(name: string): Promise<{ messageCount: number; consumerCount: number }>;
  checkExchange(name: string): Promise<unknown>;
  purgeQueue(name: string): Promise<{ messageCount: number }>;
  deleteQueue(name: string): Promise<unknown>;
  deleteExchange(name: string): Promise<unknown>;
  prefetch(count: number): Promise<unknown>;
  consume(
    queue: string,
    receive: (message: WireMessage | null) => void,
    options: ConsumeOptions,
  ): Promise<{ consumerTag: string }>;
  get(queue: string): Promise<WireMessage | false>;
  cancel(consumerTag: string): Promise<unknown>;
  ack(message: Tagged, multiple: boolean): void;
  nack(message: Tagged, multiple: boolean, requeue: boolean): void;
  /** Sends a method that has no arguments, and waits for its answer. */
  callMethod(name: 'confirmSelect' | 'txSelect' | 'txCommit'): Promise<void>;
  /** Publishes properties that are in the protocol's forms already. False asks for a pause until `drain`. */
  publishAsIs(exchange: string, routingKey: string, body: Buffer, properties: PublishProperties): boolean;
  /** Writes what was sent so far, without waiting for the next turn of the event loop. */
  flush(): void;
}

export interface DriverConnection {
  /** Such as `4.2.5`. */
  readonly brokerVersion: string;
  readonly clusterName: string | undefined;
  /** The largest frame that both ends have agreed on. A message's properties must fit into one. */
  readonly frameMax: number;
  readonly channelMax: number;
  on(event: 'error', callback: (error: Error) => void): unknown;
  on(event: 'close', callback: (error?: Error) => void): unknown;
  on(event: 'blocked', callback: (reason: string) => void): unknown;
  on(event: 'unblocked', callback: () => void): unknown;
  /** It grows for as long as the broker is heard from. */
  bytesRead(): number;
  createChannel(): Promise<DriverChannel>;
  /** It never settles if the connection closes before the answer. */
  updateSecret(secret: string): Promise<void>;
  close(): Promise<void>;
  /** Drops the socket without a word to the broker. */
  destroy(): void;
}
