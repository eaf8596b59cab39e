import type { Delivery } from '../../message/delivery';

/** The fields that all events about a failed message share. */
export interface FailureEvent {
  /** The listener whose attempt failed. */
  readonly listenerId: string;
  /** The attempt that failed. */
  readonly delivery: Delivery;
  /** The error that was thrown. */
  readonly error: unknown;
}

/** The outcome of one attempt to handle a message. */
export type SettledStatus =
  | 'handled'
  | 'requeued'
  | 'retried'
  | 'parked'
  | 'dead-lettered'
  | 'rejected'
  | 'recovered'
  | 'answered'
  | 'dropped';

/** Reports the end of one attempt to handle a message. */
export interface SettledEvent {
  /** The listener that made the attempt. */
  readonly listenerId: string;
  /** The delivery of this attempt. */
  readonly delivery: Delivery;
  /**
   * The outcome. It is `requeued` for a failure that does not count as an attempt, and for an attempt whose channel was
   * lost.
   */
  readonly status: SettledStatus;
  /** The handler's result, if the status is `handled` and the handler has already returned. */
  readonly result?: unknown;
  /** Why the attempt failed. */
  readonly error?: unknown;
  /** The delay before the next attempt in milliseconds, if the status is `retried`. */
  readonly delay?: number;
}

/** Why a listener is paused. */
export interface Pause {
  /** What paused the listener. `call` means that `pause()` was called. */
  readonly by: 'circuit-breaker' | 'call';
  /** When the pause began. */
  readonly since: Date;
  /** A human-readable reason, on one line. */
  readonly reason: string;
}

/** The events of listeners. */
export interface ListenerEvents {
  /** A failed message will be retried after `delay` milliseconds. */
  retry: FailureEvent & { readonly delay: number };
  /** A failed message has been stored in the parking queue `queue`. */
  parked: FailureEvent & { readonly queue: string };
  /** Fires once for each attempt, after its ack is written or its copy is confirmed. */
  settled: SettledEvent;
  /** A listener's circuit breaker has opened, or `pause()` was called. */
  paused: Pause & { readonly listenerId: string };
  /** A listener's circuit breaker has closed, or `resume()` was called. */
  resumed: { readonly listenerId: string };
}
