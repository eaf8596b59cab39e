import { Fifo } from '../../support/fifo';
import type { CircuitBreakerSettings } from '../options/circuit-breaker-options';

/** Why a breaker is open: too many calls failed, or a message was kept and no call succeeded in time. */
export type Opening = { readonly failed: number; readonly of: number } | 'no-success';

type State =
  | { readonly name: 'closed'; opensAt: number }
  | { readonly name: 'open'; readonly opening: Opening; wait: number; probeAt: number; probe?: number };

/** The state machine of a circuit breaker. It knows calls by their numbers, and has no timer and no I/O. */
export class CircuitBreaker {
  readonly #settings: CircuitBreakerSettings;
  readonly #now: () => number;
  #state: State = { name: 'closed', opensAt: Infinity };
  /** True for each failure. */
  #window = new Fifo<boolean>();
  #failures = 0;
  /** The number of the latest call that has begun. The next four are such numbers too. */
  #latest = 0;
  #succeeded = 0;
  #atLastFailure = 0;
  #atLastKeep = 0;
  #atReset = 0;
  #hasJustFailed = false;

  constructor(settings: CircuitBreakerSettings, now: () => number) {
    this.#settings = settings;
    this.#now = now;
  }

  /** There while it is open. */
  get opening(): Opening | undefined {
    return this.#state.name === 'open' ? this.#state.opening : undefined;
  }

  get isProbeDue(): boolean {
    const state = this.#state;
    return state.name === 'open' && state.probe === undefined && this.#now() >= state.probeAt;
  }

  /** When time alone will open it, or make a probe due. */
  get nextChangeAt(): number {
    const state = this.#state;
    if (state.name === 'closed') return state.opensAt;
    return state.probe === undefined ? state.probeAt : Infinity;
  }

  /** Lets the time that has passed take effect. */
  advance(): void {
    const state = this.#state;
    if (state.name === 'closed' && this.#now() >= state.opensAt) this.#open('no-success', state.opensAt);
  }

  /** Gives the number of a new call. One that begins while the breaker is open is a probe. */
  begin(): number {
    this.#latest++;
    if (this.#state.name === 'open') this.#state.probe = this.#latest;
    return this.#latest;
  }

  succeed(call: number, isProbe: boolean): void {
    if (call <= this.#atReset) return;
    this.#succeeded = Math.max(this.#succeeded, call);
    this.#hasJustFailed = false;
    const state = this.#state;
    if (state.name === 'closed') {
      this.#record(false);
      state.opensAt = Infinity;
    }
    // A slow call from before the failures says nothing about the present.
    else if (isProbe || call > this.#atLastFailure) this.#close();
    if (this.#succeeded <= this.#atLastKeep) this.awaitSuccess(this.#atLastKeep);
  }

  fail(call: number, isProbe: boolean): void {
    if (call <= this.#atReset) return;
    this.#atLastFailure = this.#latest;
    this.#hasJustFailed = true;
    const state = this.#state;
    const { minimumCalls, failureRatio, maxDelay } = this.#settings;
    if (state.name === 'closed') {
      this.#record(true);
      const [failed, of] = [this.#failures, this.#window.size];
      if (of >= minimumCalls && failed / of >= failureRatio) this.#open({ failed, of }, this.#now());
    } else if (isProbe) {
      state.wait = Math.min(maxDelay, 2 * state.wait);
      state.probeAt = this.#now() + state.wait;
    }
  }

  /** A call is over. The next probe waits, unless this one's message was hopeless and may not have reached the dependency. */
  end(call: number, wasHopeless: boolean): void {
    const state = this.#state;
    if (state.name !== 'open' || state.probe !== call) return;
    state.probe = undefined;
    if (!wasHopeless) state.probeAt = this.#now() + state.wait;
  }

  /** A message is kept until a call after this one succeeds. Without a success within `delay`, the breaker opens. */
  awaitSuccess(after = this.#latest): number {
    this.#atLastKeep = Math.max(this.#atLastKeep, after);
    const state = this.#state;
    if (state.name === 'closed') state.opensAt = Math.min(state.opensAt, this.#now() + this.#settings.delay);
    return after;
  }

  /** What is known of a message that was kept after that call. A reset has `forgotten` that it failed. */
  verdictOn(keptAfter: number): 'its-own-fault' | 'unproven' | 'forgotten' {
    if (keptAfter <= this.#atReset) return 'forgotten';
    const isWorking = this.#state.name === 'closed' && !this.#hasJustFailed;
    return isWorking && this.#succeeded > keptAfter ? 'its-own-fault' : 'unproven';
  }

  /** Whether no more than a window of calls has begun since this one. */
  isRecent(call: number): boolean {
    return this.#latest - call <= this.#settings.window;
  }

  /** Closes it, and disregards all calls so far. */
  reset(): void {
    this.#atReset = this.#latest;
    this.#atLastKeep = 0;
    this.#close();
  }

  #record(isFailure: boolean): void {
    this.#window.push(isFailure);
    if (isFailure) this.#failures++;
    if (this.#window.size > this.#settings.window && this.#window.shift()) this.#failures--;
  }

  #open(opening: Opening, at: number): void {
    const { delay } = this.#settings;
    this.#state = { name: 'open', opening, wait: delay, probeAt: at + delay };
  }

  #close(): void {
    this.#state = { name: 'closed', opensAt: Infinity };
    this.#window = new Fifo();
    this.#failures = 0;
  }
}
