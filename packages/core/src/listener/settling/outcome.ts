import { isAboutAnotherPayload } from '../../conversion/other-payloads';
import { LONGEST_TIMER } from '../../support/duration';
import { ConversionError, NonRetryableError, RetryAfterError, ValidationError } from '../../support/errors';
import type { ListenerTuning, Recoverer } from '../options/listener-options';
import type { RetryPolicy } from '../options/retry-policy';

/** Longer than any chain of dead-letter queues that has an end. */
const MAX_BOUNCES = 10;

/** Why a failure may not be the fault of its message: the circuit breaker is open, or nothing has succeeded since. */
export type Doubt = 'outage' | 'unproven';

export interface Failure {
  readonly error: unknown;
  /** What failed: the attempt itself, or the recoverer function or dead-letter route that was given the message. */
  readonly step: 'attempt' | 'recovery';
  /** There if the circuit breaker cannot tell the failure from an outage. */
  readonly doubt?: Doubt;
}

export interface AttemptFacts {
  /** From 1. */
  readonly number: number;
  readonly body?: Buffer;
  /** A random number from 0 to 1, for the jitter. */
  readonly draw?: number;
  /** A Leveret request. It gets one attempt. */
  readonly isRequest: boolean;
  /** Its caller has stopped waiting, so an answer would tell nobody of the failure. */
  readonly isOverdue?: boolean;
  /** The listener has `orderBy`, and the message's key could not be read. */
  readonly lacksKey: boolean;
  /** How many times in a row it has failed within a second of being dead-lettered. */
  readonly bounces: number;
  /** The broker could only reject the whole delivery, so a copy has to take the place of a reject. */
  readonly sharesDelivery?: boolean;
  /** How many times in a row the broker has sent it straight back after a reject. */
  readonly rejections: number;
}

export interface QueueFacts {
  readonly retry: Pick<RetryPolicy, 'waitAfter'>;
  readonly retriesLocally: boolean;
  readonly recoverer: NonNullable<ListenerTuning['recoverer']>;
  readonly deadLetter: { readonly exchange: string; readonly key: string | undefined } | undefined;
  readonly isTemporary: boolean;
}

/** What is to become of a failed message. `status` is what the `settled` event reports once that is done. */
export type FailureOutcome =
  | { readonly status: 'retried'; readonly delay: number; readonly mode: 'local' | 'broker' }
  | { readonly status: 'recovered'; readonly recoverer: Recoverer }
  | { readonly status: 'dead-lettered'; readonly exchange: string; readonly key: string | undefined }
  | { readonly status: 'parked' | 'dropped'; readonly isLooping?: true }
  | { readonly status: 'answered' | 'rejected' | 'requeued' };

/** All the rules for a failed message. It is pure: the FailureProcessor carries the outcome out. */
export function decideOutcome(failure: Failure, attempt: AttemptFacts, queue: QueueFacts): FailureOutcome {
  const lastResort = { status: queue.isTemporary ? 'dropped' : 'parked' } as const;
  if (failure.step === 'recovery') return lastResort;

  // The caller of a request can try again itself.
  const doubt = attempt.isRequest ? undefined : failure.doubt;
  const delay = doubt === 'outage' ? undefined : retryDelay(failure.error, attempt, queue);
  if (delay !== undefined) return { status: 'retried', delay, mode: queue.retriesLocally ? 'local' : 'broker' };
  if (doubt) return { status: 'requeued' };

  const { recoverer, deadLetter } = queue;
  if (typeof recoverer === 'function') return { status: 'recovered', recoverer };
  if (attempt.isRequest && !attempt.isOverdue) return { status: 'answered' };
  if (recoverer === 'reject' && !attempt.sharesDelivery)
    return attempt.rejections < MAX_BOUNCES ? { status: 'rejected' } : { ...lastResort, isLooping: true };
  if (recoverer === 'park' || !deadLetter) return lastResort;
  if (attempt.bounces >= MAX_BOUNCES) return { ...lastResort, isLooping: true };
  return { status: 'dead-lettered', ...deadLetter };
}

function retryDelay(error: unknown, attempt: AttemptFacts, queue: QueueFacts): number | undefined {
  if (isFinal(error, attempt.body) || attempt.isRequest) return undefined;
  // With no key, a retry would run beside, and after, later messages of the same key.
  if (attempt.lacksKey) return undefined;
  const planned = queue.retry.waitAfter(attempt.number, attempt.draw);
  if (planned === undefined) return undefined;
  const delay = error instanceof RetryAfterError ? error.delay : planned;
  return queue.retriesLocally ? Math.min(delay, LONGEST_TIMER) : delay;
}

/** Whether another attempt at the message with this body cannot help. */
export function isFinal(error: unknown, body: Buffer | undefined): boolean {
  if (error instanceof ConversionError || error instanceof ValidationError) return !isAboutAnotherPayload(error, body);
  return error instanceof NonRetryableError;
}
