import { AsyncLocalStorage } from 'node:async_hooks';
import type { Clock } from '../../support/clock';
import { Changes } from '../../support/waiting';
import type { Attempt } from './attempt';

/** The user's code at work: a handler on one message or batch, through all its local attempts, or a recoverer. */
export interface Job<Delivery extends Attempt = Attempt> {
  deliveries: readonly Delivery[];
  readonly workload: Workload;
  /** By the clock's `now()`. */
  readonly startedAt: number;
  readonly isRecovery?: true;
  /** Its handler has called `stop()` or `pause()`, and may be waiting for that. */
  calledStop: boolean;
}

/** The job whose handler is the caller. */
export const currentJob = new AsyncLocalStorage<Job>();
let runs = 0;

/** Before Node 24, keeping track of the caller slows every promise in the process, so it ends with the last listener. */
export function trackCallers(): () => void {
  runs++;
  return () => {
    if (--runs === 0) currentJob.disable();
  };
}

/** All that a listener has in hand between one start and the end of the following stop. */
export class Workload {
  readonly clock: Clock;
  readonly changes = new Changes();
  readonly jobs = new Set<Job>();
  readonly #stopping = new AbortController();
  /** A stop is `finishing` while some messages may still start, `stopping` while it waits, and `closing` once it is done. */
  phase: 'running' | 'finishing' | 'stopping' | 'closing' = 'running';
  /** By `pause()`: no handler starts. */
  isPaused = false;
  /** Copies that await their confirm. */
  copies = 0;
  /** No-ack messages that are not dealt with. They cannot be requeued. */
  unfinishedNoAck = 0;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  /** Aborts when the listener is told to stop. */
  get stopping(): AbortSignal {
    return this.#stopping.signal;
  }

  get isStopping(): boolean {
    return this.phase === 'stopping' || this.phase === 'closing';
  }

  stop(): void {
    this.phase = 'stopping';
    this.#stopping.abort();
  }

  finish(job: Job): void {
    this.jobs.delete(job);
    this.changes.notify();
  }

  async copy<T>(work: () => Promise<T>): Promise<T> {
    this.copies++;
    try {
      return await work();
    } finally {
      this.copies--;
      this.changes.notify();
    }
  }
}
