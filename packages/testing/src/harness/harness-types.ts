import type { Message, MessageContract, MessageOptions, SettledStatus } from 'leveret';

/** The message's options, and how it is to seem to have arrived. */
export interface DeliverOptions extends MessageOptions {
  /** The contract that gives its exchange, key and type id. Default: that of the listener's only handler, if any. */
  readonly message?: MessageContract;
  /** Default: its contract's, else `''`. */
  readonly exchange?: string;
  /** Default: its contract's, else the name of the queue. */
  readonly routingKey?: string;
  /** Default: the listener's first. */
  readonly queue?: string;
  /** Default: 1. */
  readonly attempt?: number;
  /** Default: false. */
  readonly redelivered?: boolean;
  /** For a listener on a stream. Default: one more than the last that it was given, from 0. */
  readonly offset?: number;
  /** As from `convertSendAndReceive`: its failure is answered, and not retried. Default: false. */
  readonly request?: boolean;
}

/** What one attempt at a message came to. */
export interface Outcome {
  /** What became of the message. `open` means that the handler has returned and not yet settled it. */
  readonly status: SettledStatus | 'open';
  /** If it is `handled` or `open`: what the handler returned. */
  readonly result?: unknown;
  /** Why it failed. */
  readonly error?: unknown;
  /** If it is `retried`: after how many milliseconds. */
  readonly delay?: number;
}

/** A message that the application has sent in a harness. */
export interface SentMessage {
  /** The exchange that it was sent to. */
  readonly exchange: string;
  /** The key that it was sent with. */
  readonly routingKey: string;
  /** As the application's converter reads it back, or the bytes if it cannot. */
  readonly payload: unknown;
  /** The message, as it would go on the wire. */
  readonly message: Message;
  /** In milliseconds, if it was sent with one. */
  readonly delay?: number;
}
