import { type Duration, LONGEST_TIMER, SECOND, toMillis } from '../../support/duration';
import { checkArguments } from '../../support/check';
import { is } from '../../support/schema';
import type { Pause } from '../settling/listener-events';

/** The options of `stop()`. */
export interface StopOptions {
  /** How long running handlers get. Then their signals abort, and their messages go back. Default: `30s`. */
  readonly timeout?: Duration;
}

/** One listener, to start and stop by itself. */
export interface ListenerContainer {
  /** What `listener()` and the option `listeners` know it by. */
  readonly id: string;
  /** The names of its queues. One with no name of its own gets a new one after each reconnect. */
  readonly queues: readonly string[];
  /** Resolves once it is consuming. */
  start(): Promise<void>;
  /** Finishes running handlers and hands back the rest. Called inside a handler, it does not wait for that one. */
  stop(options?: StopOptions): Promise<void>;
  /** Stops it for good: it is removed from the application, and its temporary queue is deleted. */
  close(options?: StopOptions): Promise<void>;
}

/** What `listen()` and `listener()` give. */
export interface PausableListenerContainer extends ListenerContainer {
  /**
   * Starts no more handlers until `resume()` or `start()`, and resolves when the running ones are done. Called inside a
   * handler, it does not wait for that one. The queue is kept from expiring or deleting itself.
   */
  pause(): Promise<void>;
  /** Ends a pause, and closes the circuit breaker. It does not start a listener that is stopped. */
  resume(): Promise<void>;
}

/** The state of one listener. */
export interface ListenerHealth {
  /** The listener's id. */
  readonly id: string;
  /** The names of its queues. */
  readonly queues: readonly string[];
  /** `stopped` means on purpose, and does not count against the application. */
  readonly status: 'up' | 'down' | 'stopped';
  /** Why it is `down`. */
  readonly reason?: string;
  /** There if it is `stopped` by `pause()` or by its circuit breaker. */
  readonly paused?: Pause;
}

/** The messages of one listener. The last three counts only grow. */
export interface ListenerStats {
  /** The listener's id. */
  readonly id: string;
  /** Those that a handler or a recoverer is working on. */
  readonly running: number;
  /** The others that it has and has not settled. They wait for a handler, a local retry, a manual ack or a copy. */
  readonly held: number;
  /** How many it has acked as handled. */
  readonly handled: number;
  /** How many retries it has arranged. */
  readonly retried: number;
  /** How many it has parked. */
  readonly parked: number;
}

const stopSchema = is.object<StopOptions>({ timeout: is.duration(0, LONGEST_TIMER) });

export function stopTimeout(options: StopOptions = {}): number {
  checkArguments('stop()', [stopSchema, options]);
  return toMillis(options.timeout ?? 30 * SECOND);
}
