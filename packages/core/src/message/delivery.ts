import type { Message } from './message';

/** A received message and the means to settle it. It settles once; a later call does nothing. */
export interface Delivery {
  /** The body and properties, as they arrived. */
  readonly message: Message;
  /** Short for `message.properties.headers`. */
  readonly headers: Record<string, unknown>;
  /** Where it was sent. Leveret's own waiting queues are not shown. */
  readonly exchange: string;
  /** The key that it was sent with. */
  readonly routingKey: string;
  /** The queue that it was consumed from. */
  readonly queue: string;
  /** Whether the broker has handed it out before. A retry is not a redelivery. */
  readonly redelivered: boolean;
  /** The broker's number for it on its channel. Leveret always sets it. */
  readonly deliveryTag?: number;
  /** Its place in a stream, from 0. A message from a queue has none, and neither has one that was parked and replayed. */
  readonly offset?: number;
  /** `nacked` also after `fail()`, a throw or a timeout. Leveret always sets it. */
  readonly state?: 'open' | 'acked' | 'nacked';
  /** From 1. */
  readonly attempt: number;
  /** Aborts when the work is no longer wanted: on the listener's `timeout`, a lost channel, or the end of `stop()`. */
  readonly signal: AbortSignal;

  /** It is handled. `multiple` covers the open ones before it too, at concurrency 1 or in a batch. */
  ack(options?: { readonly multiple?: boolean }): void;
  /** Gives it to the recoverer, with no retries; with `requeue`, puts it back on its queue. */
  nack(options?: { readonly requeue?: boolean; readonly multiple?: boolean }): void;
  /** What a throw does, for this message alone: it is retried, then recovered. */
  fail(error: unknown): void;
}
