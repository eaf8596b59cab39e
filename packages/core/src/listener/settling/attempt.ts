import type { Delivery } from '../../message/delivery';

/** One attempt at a message, as its envelope and its job see it. */
export interface Attempt extends Delivery {
  /** Of its handler. */
  readonly stage: 'waiting' | 'running' | 'returned';
  /** Names the message in the log. */
  readonly label: string;
  /** By the clock's `now()`. */
  readonly abortedAt: number;
  abort(reason: Error): void;
  /** Its message is no longer ours: the broker has taken it back, or under no-ack it is gone. */
  lose(reason: Error): void;
}
