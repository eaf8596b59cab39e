import type {
  ConsumeOptions,
  PublishProperties,
  WireBinding,
  WireExchange,
  WireQueue,
} from '../../../packages/core/dist/internal.js';

/** One thing that a client does. */
export type Action =
  | { is: 'declareQueue'; queue: WireQueue }
  | { is: 'declareExchange'; exchange: WireExchange }
  | { is: 'bind' | 'unbind'; binding: WireBinding }
  | { is: 'checkQueue' | 'purgeQueue' | 'deleteQueue' | 'checkExchange' | 'deleteExchange'; name: string }
  | { is: 'publish'; exchange: string; key: string; body: string; properties: PublishProperties }
  /** Publishes to the `replyTo` of the last request that any channel has received. */
  | { is: 'reply'; body: string }
  | { is: 'consume'; queue: string; prefetch: number; options: ConsumeOptions }
  | { is: 'get'; queue: string }
  | { is: 'settle'; how: 'ack' | 'requeue' | 'reject'; tag: number; multiple: boolean }
  | { is: 'cancel' | 'commit' | 'confirmSelect' | 'close' | 'reconnect' };

/** `on` is the index of a channel in `CHANNELS`. */
export type Operation = Action & { on: number };

/** A channel that closes is opened again, in the same mode. */
export const CHANNELS = [
  { connection: 0, mode: 'confirmSelect' },
  { connection: 0, mode: 'confirmSelect' },
  { connection: 1, mode: 'confirmSelect' },
  { connection: 1, mode: 'confirmSelect' },
  { connection: 0, mode: 'txSelect' },
] as const;

export const TRANSACTED = 4;

export function declareQueue(name: string, table: object = {}, flags?: Partial<WireQueue>): Action {
  const queue = { name, durable: true, exclusive: false, autoDelete: false, arguments: { ...table }, ...flags };
  return { is: 'declareQueue', queue };
}

export function declareExchange(name: string, type: string, flags?: Partial<WireExchange>): Action {
  const exchange = { name, type, durable: true, autoDelete: false, internal: false, arguments: {}, ...flags };
  return { is: 'declareExchange', exchange };
}

export function bindQueue(source: string, destination: string, key = ''): Action {
  return { is: 'bind', binding: { source, target: 'queue', destination, key, arguments: {} } };
}

export function publish(exchange: string, key: string, body: string, properties: PublishProperties = {}): Action {
  return { is: 'publish', exchange, key, body, properties };
}

export function consume(queue: string, prefetch: number, options?: Partial<ConsumeOptions>): Action {
  return { is: 'consume', queue, prefetch, options: { noAck: false, ...options } };
}
