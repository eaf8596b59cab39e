import type { Message } from './message';

/** A received message, with the methods that settle it. A delivery is settled only once, and later calls do nothing. */
export interface Delivery {
  /** The body and properties, as they arrived. */
  readonly message: Message;
  /** Short for `message.properties.headers`. */
  readonly headers: Record<string, unknown>;
  /** The exchange that the message was sent to. Passing through Leveret's retry or delay queues does not change it. */
  readonly exchange: string;
  /** The routing key that the message was sent with. */
  readonly routingKey: string;
  /** The queue that the message was consumed from. */
  readonly queue: string;
  /** Whether the broker has delivered the message before. A retry is not a redelivery. */
  readonly redelivered: boolean;
  /** The broker's number for this delivery on its channel. */
  readonly deliveryTag: number;
  /**
   * The message's position in a stream, starting at 0. It is `undefined` for a message from a queue, and for a message
   * that was parked and replayed.
   */
  readonly offset?: number;
  /** The number of the message's partition, starting at 0. It is `undefined` unless the listener has `partitions`. */
  readonly partition?: number;
  /** Whether and how the delivery is settled. It is also `nacked` after `fail()`, an exception or a timeout. */
  readonly state: 'open' | 'acked' | 'nacked';
  /** The number of this attempt, starting at 1. */
  readonly attempt: number;
  /** Aborts when the handler should stop: on the listener's `timeout`, a lost channel, or the end of `stop()`. */
  readonly signal: AbortSignal;

  /**
   * Acknowledges the message. `multiple` (default: false) also acknowledges the unsettled messages before it, and
   * applies at concurrency 1 or in a batch.
   */
  ack(options?: { readonly multiple?: boolean }): void;
  /**
   * Passes the message to the recoverer, with no retries. With `requeue`, returns the message to its queue instead.
   * `multiple` works as in `ack()`. Both default to false.
   */
  nack(options?: { readonly requeue?: boolean; readonly multiple?: boolean }): void;
  /**
   * Fails this message alone, as if the handler had thrown `error`. The message is retried, and then goes to the
   * recoverer.
   */
  fail(error: unknown): void;
}
