import { type Duration, LONGEST_TIMER, SECOND, toMillis } from '../../support/duration';
import { checkArguments } from '../../support/check';
import { is } from '../../support/schema';
import type { QueueDefinition } from '../../topology/definitions';
import type { Pause } from '../settling/listener-events';

/** The options of `stop()`. */
export interface StopOptions {
  /**
   * How long to wait for running handlers. After that, their signals abort and their messages are requeued.
   * Default: `30s`.
   */
  readonly timeout?: Duration;
}

/** One listener, which can be started and stopped on its own. */
export interface ListenerContainer {
  /** The id that identifies it in `listener()` and in the `listeners` option. */
  readonly id: string;
  /** The names of its queues. An unnamed queue gets a new generated name after each reconnect. */
  readonly queues: readonly string[];
  /** Starts the listener, and resolves once it is consuming. */
  start(): Promise<void>;
  /**
   * Lets running handlers finish, and requeues the remaining messages. When called inside a handler, it does not wait
   * for that handler.
   */
  stop(options?: StopOptions): Promise<void>;
  /**
   * Stops the listener permanently, removes it from the application, and deletes its temporary queue. Its other queues
   * and their bindings are no longer restored, unless something else in the application declares them.
   */
  close(options?: StopOptions): Promise<void>;
  /**
   * Starts no more handlers until `resume()` or `start()`, and resolves when the running handlers have finished. When
   * called inside a handler, it does not wait for that handler. The queue does not expire or auto-delete during the
   * pause.
   */
  pause(): Promise<void>;
  /** Ends a pause, and closes the circuit breaker. It does not start a listener that is stopped. */
  resume(): Promise<void>;
  /**
   * Consumes one more queue, given by its name or its definition. If the listener is running, it resolves once the queue
   * is consumed. If it rejects, the queue is not added.
   */
  addQueue(queue: string | QueueDefinition): Promise<void>;
  /**
   * Stops consuming one queue, as `stop()` would, while the other queues go on. A temporary queue is deleted. Any other
   * stays on the broker, and is no longer restored.
   */
  removeQueue(name: string, options?: StopOptions): Promise<void>;
  /** Changes how many handlers run concurrently. Running handlers go on. It rejects a value above the prefetch. */
  setConcurrency(concurrency: number): Promise<void>;
}

/** The state of one listener. */
export interface ListenerHealth {
  /** The listener's id. */
  readonly id: string;
  /** The names of its queues. */
  readonly queues: readonly string[];
  /** Only `down` makes the application `down`. */
  readonly status: 'up' | 'down' | 'paused' | 'stopped';
  /**
   * Present if the listener has `orderBy` without `partitions`, or `stream.reader`, and needs a lock. It is `active` if this process holds the
   * lock of at least one of its queues.
   */
  readonly role?: 'active' | 'standby';
  /** Present if the listener has `partitions`: the numbers of those that this process consumes. */
  readonly partitions?: readonly number[];
  /** Why the listener is `down`. */
  readonly reason?: string;
  /** Present if the listener is paused, by `pause()` or by its circuit breaker. */
  readonly paused?: Pause;
}

/** The message counts of one listener. `handled`, `retried` and `parked` only increase. */
export interface ListenerStats {
  /** The listener's id. */
  readonly id: string;
  /** The number of messages that a handler or a recoverer is working on. */
  readonly running: number;
  /**
   * The number of other messages that it has received and not settled. They are waiting for a handler, a local retry or
   * a manual ack, or are being copied to another queue.
   */
  readonly held: number;
  /** The number of messages that it has acked as handled. */
  readonly handled: number;
  /** The number of retries that it has scheduled. */
  readonly retried: number;
  /** The number of messages that it has parked. */
  readonly parked: number;
}

const stopSchema = is.object<StopOptions>({ timeout: is.duration(0, LONGEST_TIMER) });

export function stopTimeout(options: StopOptions = {}): number {
  checkArguments('stop()', [stopSchema, options]);
  return toMillis(options.timeout ?? 30 * SECOND);
}
