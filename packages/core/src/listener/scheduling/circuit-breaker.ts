import { Fifo } from '../../support/fifo';
import type { CircuitBreakerSettings } from '../options/circuit-breaker-options';
import type { Doubt } from '../settling/outcome';
import type { Evidence } from '../state/history';

/** Why a breaker is open: too many calls failed, `check` failed, or failing keys fill the prefetch window. */
export type Opening = { readonly failed: number; readonly of: number } | 'check' | 'blocked';

type State =
  | { readonly is: 'closed' }
  | { readonly is: 'open'; readonly opening: Opening; wait: number; probeAt: number; isProbing: boolean };

/** A handler's call or a check, with what the breaker knew when it began. */
export interface Trial {
  readonly startedAt: number;
  readonly isProbe: boolean;
  /** When the latest call that had succeeded by then began, and how many had. */
  readonly lastSuccess: number;
  readonly successes: number;
}

const SUCCESS = Symbol('success');
/** While so many other messages have begun to fail, with no success since, an outage may be starting. */
const SIGN_OF_OUTAGE = 2;

/** The rules of a circuit breaker. It has no timer and no I/O. */
export class CircuitBreaker {
  readonly #settings: CircuitBreakerSettings;
  readonly #now: () => number;
  #state: State = { is: 'closed' };
  /** The latest calls. A failure stands as its message or its ordering key, which is counted only once. */
  #window = new Fifo<unknown>();
  readonly #failing = new Set<unknown>();
  /** How many messages or keys have begun to fail since the latest success. */
  #newlyFailing = 0;

  #successes = 0;
  #lastSuccess = -Infinity;
  #lastFailure = -Infinity;
  #resetAt = -Infinity;
  #time = -Infinity;

  constructor(settings: CircuitBreakerSettings, now: () => number) {
    this.#settings = settings;
    this.#now = now;
  }

  /** There while it is open. */
  get opening(): Opening | undefined {
    return this.#state.is === 'open' ? this.#state.opening : undefined;
  }

  /** When the next probe may start. */
  get probeAt(): number {
    const state = this.#state;
    return state.is === 'open' && !state.isProbing ? state.probeAt : Infinity;
  }

  /** Whether no call has succeeded since the latest failure. */
  get isFailing(): boolean {
    return this.#lastFailure > Math.max(this.#lastSuccess, this.#resetAt);
  }

  /** A call that begins while the breaker is open is a probe. */
  begin(): Trial {
    const state = this.#state;
    if (state.is === 'open') state.isProbing = true;
    return {
      startedAt: this.#stamp(),
      isProbe: state.is === 'open',
      lastSuccess: this.#lastSuccess,
      successes: this.#successes,
    };
  }

  succeed({ startedAt, isProbe }: Trial): void {
    this.#successes++;
    this.#newlyFailing = 0;
    this.#lastSuccess = Math.max(this.#lastSuccess, startedAt);
    if (this.#state.is === 'closed') this.#record(SUCCESS);
    // A slow call from before the failures says nothing about the present.
    else if (isProbe || startedAt > this.#lastFailure) this.#close();
  }

  /** `culprit` is the message or the ordering key that has failed. Without one, the failure cannot open the breaker. */
  fail({ startedAt, isProbe }: Trial, culprit?: unknown): void {
    if (startedAt <= this.#resetAt) return;
    const now = (this.#lastFailure = this.#stamp());
    const state = this.#state;
    const { minimumCalls, failureRatio, maxDelay } = this.#settings;
    if (state.is === 'open' && isProbe) {
      state.wait = Math.min(maxDelay, 2 * state.wait);
      state.probeAt = now + state.wait;
    }
    if (state.is === 'open' || culprit === undefined || this.#failing.has(culprit)) return;
    this.#record(culprit);
    this.#newlyFailing++;
    const [failed, of] = [this.#failing.size, this.#window.size];
    if (failed > 1 && of >= minimumCalls && failed / of >= failureRatio) this.open({ failed, of });
  }

  /** A failed check opens it by itself. */
  failCheck(trial: Trial): void {
    if (trial.startedAt <= this.#resetAt) return;
    this.fail(trial);
    this.endProbe(false);
    this.open('check');
  }

  /** The next probe waits, unless this one's message was hopeless and may not have reached the dependency. */
  endProbe(wasHopeless: boolean): void {
    const state = this.#state;
    if (state.is !== 'open' || !state.isProbing) return;
    state.isProbing = false;
    if (!wasHopeless) state.probeAt = this.#now() + state.wait;
  }

  /**
   * A failure is the message's own if it has failed both before and after another call succeeded. One success in the
   * middle of an outage proves little, so a failure from while the breaker was open needs several.
   */
  judge(trial: Trial, earlier: Evidence | undefined): { doubt?: Doubt; evidence: Evidence } {
    const wasOpen = this.#state.is === 'open' || trial.isProbe;
    const latest = { failedAt: this.#stamp(), wasOpen, successes: this.#successes };
    if (wasOpen) return { doubt: 'outage', evidence: earlier ?? latest };
    const needed = earlier?.wasOpen && !this.#settings.check ? this.#settings.minimumCalls : 0;
    const isProven = earlier && trial.lastSuccess > earlier.failedAt && trial.successes - earlier.successes >= needed;
    if (isProven && this.#newlyFailing < SIGN_OF_OUTAGE) return { evidence: earlier };
    return { doubt: 'unproven', evidence: earlier && !earlier.wasOpen ? earlier : latest };
  }

  /** Whether this message or key is among the latest failures. */
  hasFailed(culprit: unknown): boolean {
    return this.#failing.has(culprit);
  }

  /** Whether another call could now show that a message with this evidence fails by itself. */
  hasSucceededSince({ failedAt }: Evidence): boolean {
    return this.#lastSuccess > failedAt && this.#newlyFailing < SIGN_OF_OUTAGE;
  }

  open(opening: Opening): void {
    const { delay } = this.#settings;
    if (this.#state.is === 'closed')
      this.#state = { is: 'open', opening, wait: delay, probeAt: this.#now() + delay, isProbing: false };
  }

  /** Closes it, and disregards the failures of the calls so far. */
  reset(): void {
    this.#resetAt = this.#stamp();
    this.#close();
  }

  /** The time, but never the same twice, so that the order of two events is always known. */
  #stamp(): number {
    return (this.#time = Math.max(this.#now(), this.#time + 0.001));
  }

  #record(outcome: unknown): void {
    this.#window.push(outcome);
    if (outcome !== SUCCESS) this.#failing.add(outcome);
    if (this.#window.size > Math.max(2, this.#settings.window)) this.#failing.delete(this.#window.shift());
  }

  #close(): void {
    this.#state = { is: 'closed' };

    this.#window = new Fifo();
    this.#failing.clear();
  }
}
