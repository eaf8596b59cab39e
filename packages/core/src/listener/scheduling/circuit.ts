import type { Clock, Timer } from '../../support/clock';
import { formatDuration } from '../../support/duration';
import { RabbitError } from '../../support/errors';
import { messageOf, quote } from '../../support/text';
import { Changes } from '../../support/waiting';
import type { CircuitBreakerSettings } from '../options/circuit-breaker-options';
import type { ReceivedDelivery } from '../settling/received-delivery';
import { CircuitBreaker } from './circuit-breaker';
import { WatchedCall } from './watched-call';

/** A listener's circuit breaker  with its timer. */
export class Circuit {
  /** Notified when it opens or closes, when a probe falls due, and when a kept message may be tried again. */
  readonly changes = new Changes();
  readonly breaker: CircuitBreaker;
  readonly settings: CircuitBreakerSettings;
  /** The latest that counted. */
  lastError: unknown;
  readonly #listenerId: string;
  #wasQuiet = true;
  readonly #clock: Clock;
  #timer: Timer | undefined;

  constructor(settings: CircuitBreakerSettings, listenerId: string, clock: Clock) {
    this.#clock = clock;
    this.settings = settings;
    this.#listenerId = listenerId;
    this.breaker = new CircuitBreaker(settings, () => clock.now());
  }

  get isOpen(): boolean {
    return this.breaker.opening !== undefined;
  }

  /** Whether it is open, or a kept message waits for a success. */
  get isInDoubt(): boolean {
    return this.isOpen || this.breaker.nextChangeAt < Infinity;
  }

  /** Why it is open. */
  get reason(): string | undefined {
    const { opening } = this.breaker;
    if (!opening) return undefined;
    const why =
      opening === 'no-success'
        ? `A message failed its last attempt, and no call succeeded within ${formatDuration(this.settings.delay)}`
        : `${opening.failed} of its last ${opening.of} calls failed`;
    return `${why}. The latest error: ${messageOf(this.lastError)}`;
  }

  /** The answer to a request while it is open. */
  get refusal(): RabbitError {
    return new RabbitError('CIRCUIT_OPEN', `The circuit breaker of the listener ${quote(this.#listenerId)} is open.`);
  }

  watch(deliveries: readonly ReceivedDelivery[]): WatchedCall {
    const call = new WatchedCall(this, deliveries);
    for (const delivery of deliveries) delivery.call = call;
    return call;
  }

  reset(): void {
    this.breaker.reset();
    this.#wasQuiet = false;
    this.update();
  }

  /** Follows each change to the breaker. */
  readonly update = (): void => {
    const { breaker } = this;
    breaker.advance();
    const at = breaker.nextChangeAt;
    const isQuiet = !this.isInDoubt;
    if (isQuiet && this.#wasQuiet) return;
    this.#wasQuiet = isQuiet;
    this.#timer?.cancel();
    if (at < Infinity && !breaker.isProbeDue)
      this.#timer = this.#clock.after(Math.ceil(at - this.#clock.now()), this.update, false);
    this.changes.notify();
  };
}
