import { AsyncContext } from '../../support/async-context';
import type { Clock, Timer } from '../../support/clock';
import { formatDuration, SECOND, toMillis } from '../../support/duration';
import { RabbitError, RetryAfterError } from '../../support/errors';
import { isPromise } from '../../support/maybe-async';
import { messageOf, quote } from '../../support/text';
import { Changes, ignore, settled } from '../../support/waiting';
import type { CircuitBreakerSettings } from '../options/circuit-breaker-options';
import type { ListenerSettings } from '../options/listener-settings';
import type { OutageJudge } from '../settling/failure-processor';
import { type Doubt, isFinal } from '../settling/outcome';
import type { Attempt, Call, HeldMessage } from '../state/held-message';
import { type Evidence, fingerprintOf } from '../state/history';
import { State } from '../state/states';
import { CircuitBreaker, type Trial } from './circuit-breaker';

const CHECK_TIMEOUT = 10 * SECOND;

/** A call that has not yet been counted as one success or one failure. */
interface Watched {
  readonly trial: Trial;
  hasFailed?: boolean;
  culprit?: unknown;
  isHopeless?: boolean;
  isCounted?: boolean;
  /** The members of a batch mostly share one error, and `when` is asked about it once. */
  asked?: { readonly error: unknown; readonly counts: boolean };
}

/** Runs a listener's circuit breaker: it watches the calls, asks `check`, and lets suspects wait. */
export class Circuit implements OutageJudge {
  /** Notified when it opens or closes, and when a probe falls due. */
  readonly changes = new Changes();
  readonly #breaker: CircuitBreaker;
  readonly #settings: CircuitBreakerSettings;
  readonly #listener: ListenerSettings;
  readonly #clock: Clock;
  readonly #calls = new WeakMap<Call, Watched>();
  /** The messages that wait by themselves for a success. */
  readonly #suspects = new Set<HeldMessage>();
  #probe: Call | undefined;
  #lastError: unknown;
  #failures = 0;
  #wasOpen = false;
  #timer: Timer | undefined;
  #check = Promise.resolve(true);
  #nextCheck: Promise<boolean> | undefined;

  constructor(listener: ListenerSettings, settings: CircuitBreakerSettings, clock: Clock) {
    this.#listener = listener;
    this.#settings = settings;
    this.#clock = clock;
    this.#breaker = new CircuitBreaker(settings, () => clock.now());
  }

  get isOpen(): boolean {
    return this.#breaker.opening !== undefined;
  }

  /** Whether a message may start as a probe. */
  get isProbeDue(): boolean {
    return !this.#settings.check && this.#clock.now() >= this.#breaker.probeAt;
  }

  /** Whether messages wait because of it. */
  get isHolding(): boolean {
    return this.isOpen || this.#suspects.size > 0;
  }

  /** Whether this may be an outage. */
  get isFailing(): boolean {
    return this.isOpen || this.#breaker.isFailing;
  }

  /** How many failures have been in doubt. */
  get failures(): number {
    return this.#failures;
  }

  /** The latest error that counted. */
  get lastError(): unknown {
    return this.#lastError;
  }

  /** Why it is open. */
  get reason(): string | undefined {
    const { opening } = this.#breaker;
    if (!opening) return undefined;
    const why =
      opening === 'check'
        ? 'Its check failed'
        : opening === 'blocked'
          ? 'Every key in its prefetch window keeps failing'
          : `${opening.failed} of its last ${opening.of} calls failed`;
    return `${why}. The latest error: ${messageOf(this.#lastError)}`;
  }

  /** The answer to a request while it is open. */
  get refusal(): RabbitError {
    return new RabbitError('CIRCUIT_OPEN', `The circuit breaker of the listener ${quote(this.#listener.id)} is open.`);
  }

  begin(call: Call): void {
    if (this.isOpen) this.#probe = call;
    this.#calls.set(call, { trial: this.#breaker.begin() });
  }

  /** Counts a call once its outcome is known. A batch fails if its handler throws, or if none of it is acked. */
  conclude(call: Call, hasThrown = false): void {
    const watched = this.#calls.get(call);
    if (!watched || watched.isCounted) return;
    const hasSucceeded = !hasThrown && call.attempts.some(({ state }) => state === 'acked');
    watched.isCounted = hasSucceeded || watched.hasFailed;
    if (hasSucceeded) this.#breaker.succeed(watched.trial);
    else if (watched.hasFailed) this.#breaker.fail(watched.trial, watched.culprit);
    if (call === this.#probe) this.#endProbe();
    this.#update();
  }

  judge(attempt: Attempt, error: unknown): ReturnType<OutageJudge['judge']> {
    const message = attempt.held;
    const watched = message.call && this.#calls.get(message.call);
    if (!watched) return undefined;
    watched.isHopeless = !!attempt.reading?.failed || isFinal(error, attempt.message.body);
    if (watched.isHopeless || error instanceof RetryAfterError || !this.#isChosen(watched, error)) return undefined;
    const verdict = this.#breaker.judge(watched.trial, message.history.evidence ?? this.#evidenceOfRetries(message));
    const isOfBatch = message.call.attempts.length > 1 && message.call.attempts.every(({ state }) => state !== 'acked');
    // Another message of its batch may be the cause.
    const doubt: Doubt | undefined = verdict.doubt ?? (isOfBatch ? 'unproven' : undefined);
    if (verdict.doubt) watched.culprit ??= message.key ?? this.#identify(message);
    message.note({ evidence: verdict.evidence });
    if (doubt) {
      this.#lastError = error;
      this.#failures++;
    }
    if (this.#settings.check && doubt !== 'outage') return this.#ask().then((isUp) => (isUp ? doubt : 'outage'));
    watched.hasFailed ||= !!verdict.doubt;

    return doubt;
  }

  keep(message: HeldMessage): void {
    const { delay, maxDelay } = this.#settings;
    const earlier = message.history.suspect?.wait;
    const wait = this.isOpen ? (earlier ?? 0) : earlier ? Math.min(maxDelay, 2 * earlier) : delay;
    const since = this.#clock.now();
    message.note({ suspect: { since, wait, dueAt: this.isOpen ? 0 : since + wait } });
    if (!this.delays(message)) message.move(State.waiting);
  }

  /** Lets a suspect wait by itself, unless its time has come or a call has succeeded since it failed. */
  delays(message: HeldMessage): boolean {
    const { suspect, evidence } = message.history;
    const wait = suspect && !this.#breaker.hasSucceededSince(evidence!) ? suspect.dueAt - this.#clock.now() : 0;
    if (wait < 1 || this.isOpen) return false;
    this.#suspects.add(message);
    message.delay(wait, message.plan.keepsTotalOrder);
    return true;
  }

  moved(message: HeldMessage): void {
    const { state, call } = message;
    if (state.is !== 'delayed') this.#suspects.delete(message);
    // With manual acks, the outcome may come after the handler has returned. A lost handler may never return.
    if (call && (call.hasReturned || state.is === 'lost') && state.is !== 'running') this.conclude(call);
  }

  /** For a window that is full of failing keys. No good message can be delayed by opening. */
  openAsBlocked(): void {
    const { opening } = this.#breaker;
    if (opening === 'blocked' || opening === 'check') return;
    this.#breaker.open('blocked');
    this.#update();
  }

  reset(): void {
    this.#breaker.reset();
    for (const message of this.#suspects) this.#release(message);
    this.#update();
  }

  #endProbe(): void {
    this.#breaker.endProbe(!!this.#calls.get(this.#probe!)!.isHopeless);
    this.#probe = undefined;
  }

  #release(message: HeldMessage): void {
    message.note({ suspect: { ...message.history.suspect!, dueAt: 0 } });
    message.move(State.waiting);
  }

  #update(): void {
    const breaker = this.#breaker;
    const { isOpen } = this;
    for (const message of this.#suspects)
      if (isOpen || breaker.hasSucceededSince(message.history.evidence!)) this.#release(message);
    if (!isOpen && !this.#wasOpen) return;
    this.#wasOpen = isOpen;
    this.#timer?.cancel();
    const wait = Math.ceil(breaker.probeAt - this.#clock.now());
    if (wait <= 0 && this.#settings.check) void this.#ask();
    else if (wait > 0 && wait < Infinity) this.#timer = this.#clock.after(wait, () => this.#update(), false);
    this.changes.notify();
  }

  /** Whether the dependency is up. The answer comes from a check that begins after this call. */
  #ask(): Promise<boolean> {
    return (this.#nextCheck ??= this.#check =
      this.#check.then(async () => {
        this.#nextCheck = undefined;
        const trial = this.#breaker.begin();
        const isUp = await AsyncContext.clean.run(() => this.#runCheck());
        if (isUp) this.#breaker.succeed(trial);
        else this.#breaker.failCheck(trial);
        this.#update();
        return isUp;
      }));
  }

  async #runCheck(): Promise<boolean> {
    const timeout = toMillis(this.#listener.timeout ?? CHECK_TIMEOUT);
    try {
      const answer = Promise.resolve(this.#settings.check!());
      if (!(await settled(answer, { timeout, clock: this.#clock, keepsAlive: false })))
        throw new Error(`The check did not return within ${formatDuration(timeout)}.`);
      await answer;
      return true;
    } catch (error) {
      this.#lastError = error;
      return false;
    }
  }

  /** Two messages can look the same, but one that has never run before is not the one that has failed. */
  #identify({ wire, history, attempt }: HeldMessage): unknown {
    const fingerprint = fingerprintOf(wire);
    const isNew = attempt.attempt === 1 && !attempt.redelivered && !history.evidence;
    return isNew && this.#breaker.hasFailed(fingerprint) ? Symbol('another message') : fingerprint;
  }

  /** A retry in the broker carries only its number, so the time of the first failure follows from the planned delays. */
  #evidenceOfRetries({ arrival, plan, receivedAt }: HeldMessage): Evidence | undefined {
    if (arrival.attempt === 1) return undefined;
    let failedAt = receivedAt;
    for (let number = Math.min(arrival.attempt - 1, 100); number > 0; number--)
      failedAt -= plan.retry.waitAfter(number, 0) ?? 0;
    return { failedAt, wasOpen: false, successes: 0 };
  }

  /** If `when` throws, the failure counts, since that parks nothing. */
  #isChosen(watched: Watched, error: unknown): boolean {
    const { when } = this.#settings;
    if (!when) return true;
    if (watched.asked && watched.asked.error === error) return watched.asked.counts;
    let answer: unknown = true;
    try {
      answer = when(error);
      if (isPromise(answer)) answer.then(undefined, ignore);
    } catch {}
    return (watched.asked = { error, counts: !!answer }).counts;
  }
}
