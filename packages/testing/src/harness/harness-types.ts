import type { Message, MessageContract, MessageOptions, SettledStatus } from 'leveret';

/** The options of a simulated delivery: the message's own options, and how the message arrived. */
export interface DeliverOptions extends MessageOptions {
  /**
   * The contract that provides the exchange, the routing key and the type id. Default: the contract of the listener's
   * handler, if the listener has only one handler.
   */
  readonly message?: MessageContract;
  /** The exchange that the message was sent to. Default: the contract's exchange, otherwise `''`. */
  readonly exchange?: string;
  /** The routing key. Default: the contract's key, otherwise the name of the queue. */
  readonly routingKey?: string;
  /** The queue that the message comes from. Default: the listener's first queue. */
  readonly queue?: string;
  /** The number of this attempt. Default: 1. */
  readonly attempt?: number;
  /** The broker's `redelivered` flag. Default: false. */
  readonly redelivered?: boolean;
  /**
   * The offset, for a listener on a stream. Default: 0 for the first delivery, and then the previous offset plus one.
   */
  readonly offset?: number;
  /**
   * Delivers the message as a request from `convertSendAndReceive`. A failure is then sent as the reply, and is not
   * retried. Default: false.
   */
  readonly request?: boolean;
}

/** The outcome of one attempt to handle a message. */
export interface Outcome {
  /** What happened to the message. `open` means that the handler has returned without settling it. */
  readonly status: SettledStatus | 'open';
  /** What the handler returned, if the status is `handled` or `open`. */
  readonly result?: unknown;
  /** Why the attempt failed. */
  readonly error?: unknown;
  /** The retry delay in milliseconds, if the status is `retried`. */
  readonly delay?: number;
}

/** A message that an application has sent, or that waits in a queue of a MemoryBroker. */
export interface SentMessage {
  /** The exchange that it was sent to. */
  readonly exchange: string;
  /** The routing key. */
  readonly routingKey: string;
  /** The payload, as the application's converter reads it back. If the converter cannot read it, the raw bytes. */
  readonly payload: unknown;
  /** The message, as it would be sent to the broker. */
  readonly message: Message;
  /** The delay in milliseconds, if the message was sent with one. */
  readonly delay?: number;
}
