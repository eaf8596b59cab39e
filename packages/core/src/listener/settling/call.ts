import type { Attempt } from './attempt';

/** Why a failure may be an outage, and not the fault of its message: it was a `probe`, or nothing has succeeded since. */
export type Doubt = 'probe' | 'unproven';

/** What is known of a message that the circuit breaker has kept. */
export interface Kept {
  /** The number of the latest call at that time. One that begins later has to succeed. */
  readonly after: number;
  /** It has failed its last attempt, and not only as a probe. */
  readonly isSuspect: boolean;
  /** It has been back in its queue since, perhaps behind a long backlog. */
  readonly hasReturned?: true;
}

/** One call of a handler, as a circuit breaker watches it. It is told how each of its deliveries ends. */
export interface Call {
  succeeded(delivery: Attempt): void;
  /** Gives nothing if the failure is the message's own. */
  failed(delivery: Attempt, error: unknown): Doubt | undefined;
  /** It was requeued or lost, which says nothing about an outage. */
  abandoned(delivery: Attempt): void;
  /** One of its messages is kept. */
  keep(): Kept;
}
