import type { Delivery } from '../../message/delivery';

/** What the events about a failed message have in common. */
export interface FailureEvent {
  /** The listener whose attempt failed. */
  readonly listenerId: string;
  /** The attempt that failed. */
  readonly delivery: Delivery;
  /** What was thrown. */
  readonly error: unknown;
}

/** What became of one attempt at a message. */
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

/** The end of one attempt at a message. */
export interface SettledEvent {
  /** The listener that made the attempt. */
  readonly listenerId: string;
  /** The attempt. */
  readonly delivery: Delivery;
  /** A failure that uses no attempt, and an attempt whose channel was lost, are `requeued`. */
  readonly status: SettledStatus;
  /** If it is `handled`, and the handler has returned by now: what it returned. */
  readonly result?: unknown;
  /** Why it failed. */
  readonly error?: unknown;
  /** If it is `retried`: after how many milliseconds. */
  readonly delay?: number;
}

/** Why a listener is paused. */
export interface Pause {
  /** `call` means `pause()`. */
  readonly by: 'circuit-breaker' | 'call';
  /** When the pause began. */
  readonly since: Date;
  /** One line for people. */
  readonly reason: string;
}

/** The events of listeners. */
export interface ListenerEvents {
  /** A failed message will be tried again after `delay` milliseconds. */
  retry: FailureEvent & { readonly delay: number };
  /** A failed message is safe in the parking queue `queue`. */
  parked: FailureEvent & { readonly queue: string };
  /** Fires once for each attempt, after its ack is written or its copy is confirmed. */
  settled: SettledEvent;
  /** A listener's circuit breaker has opened, or `pause()` was called. */
  paused: Pause & { readonly listenerId: string };
  /** A listener's circuit breaker has closed, or `resume()` was called. */
  resumed: { readonly listenerId: string };
}
