import { RetryAfterError } from '../../support/errors';
import { isPromise } from '../../support/maybe-async';
import { ignore } from '../../support/waiting';
import type { CircuitBreakerSettings } from '../options/circuit-breaker-options';
import type { Attempt } from '../settling/attempt';
import type { Call, Doubt, Kept } from '../settling/call';
import { isFinal } from '../settling/outcome';
import type { ReceivedDelivery } from '../settling/received-delivery';
import type { CircuitBreaker } from './circuit-breaker';

export interface CallHost {
  readonly breaker: CircuitBreaker;
  readonly settings: Pick<CircuitBreakerSettings, 'when'>;
  lastError: unknown;
  update(): void;
}

/** Turns the ends of a call's deliveries into one success or failure for the breaker, or into neither. */
export class WatchedCall implements Call {
  readonly #host: CallHost;
  readonly #number: number;
  readonly #isProbe: boolean;
  /** Its message has failed a last attempt before. */
  readonly #wasSuspect: boolean;
  /** Another call has succeeded since its message failed a last attempt. */
  readonly #isLastChance: boolean;
  readonly #open: Set<Attempt>;
  #verdict: 'success' | 'failure' | undefined;
  #hasThrown = false;
  #isHopeless = false;
  /** The members of a batch mostly share one error, and `when` is asked about it once. */
  #judged: { readonly error: unknown; readonly counts: boolean } | undefined;

  constructor(host: CallHost, deliveries: readonly ReceivedDelivery[]) {
    const { breaker } = (this.#host = host);
    const { kept } = deliveries[0]!;
    this.#open = new Set(deliveries);
    this.#isProbe = breaker.opening !== undefined;
    this.#wasSuspect = !!kept?.isSuspect;
    // One that comes back much later may be the first to meet the next outage.
    this.#isLastChance =
      !!kept?.isSuspect &&
      breaker.verdictOn(kept.after) === 'its-own-fault' &&
      (!kept.hasReturned || breaker.isRecent(kept.after));
    this.#number = breaker.begin();
  }

  /** The handler has thrown or timed out, which fails a batch even if some of it was acked. */
  threw(): void {
    this.#hasThrown = true;
  }

  /** Under manual acks, its message may still be open. */
  returned(): void {
    if (!this.#isProbe || this.#open.size === 0) return;
    this.#host.breaker.end(this.#number, false);
    this.#host.update();
  }

  succeeded(delivery: Attempt): void {
    this.#verdict = 'success';
    this.abandoned(delivery);
  }

  failed(delivery: ReceivedDelivery, error: unknown): Doubt | undefined {
    const isOwnFault = this.#isLastChance && !this.#host.breaker.opening;
    const isHopeless = (this.#isHopeless = !!delivery.reading?.failed || isFinal(error, delivery.message.body));
    const counts = !isOwnFault && !isHopeless && !(error instanceof RetryAfterError) && this.#isChosen(error);
    if (counts) {
      this.#host.lastError = error;
      if (this.#hasThrown || !this.#verdict) this.#verdict = 'failure';
    }
    this.abandoned(delivery);
    if (!counts) return undefined;
    return this.#isProbe ? 'probe' : 'unproven';
  }

  abandoned(delivery: Attempt): void {
    if (!this.#open.delete(delivery) || this.#open.size > 0) return;
    const { breaker } = this.#host;
    if (this.#verdict === 'success') breaker.succeed(this.#number, this.#isProbe);
    if (this.#verdict === 'failure') breaker.fail(this.#number, this.#isProbe);
    // Not only when the handler returns: one that has timed out or lost its channel may never do so.
    breaker.end(this.#number, this.#isHopeless);
    this.#host.update();
  }

  keep(): Kept {
    const after = this.#host.breaker.awaitSuccess();
    this.#host.update();
    return { after, isSuspect: this.#wasSuspect || !this.#isProbe };
  }

  #isChosen(error: unknown): boolean {
    const { when } = this.#host.settings;
    if (!when) return true;
    if (!this.#judged || this.#judged.error !== error) this.#judged = { error, counts: ask(when, error) };
    return this.#judged.counts;
  }
}

/** In doubt a failure counts, since that parks nothing. */
function ask(when: (error: unknown) => unknown, error: unknown): boolean {
  try {
    const answer = when(error);
    if (isPromise(answer)) answer.then(undefined, ignore);
    return !!answer;
  } catch {
    return true;
  }
}
