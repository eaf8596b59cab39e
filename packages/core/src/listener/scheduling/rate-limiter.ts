import type { Clock } from '../../support/clock';
import { toMillis } from '../../support/duration';
import { Fifo } from '../../support/fifo';
import type { RateLimit } from '../options/listener-options';

/** A sliding window: no stretch of its length ever holds more calls, which a refilled bucket cannot promise. */
export class RateLimiter {
  readonly #clock: Clock;
  readonly #max: number;
  readonly #per: number;
  readonly #calls = new Fifo<number>();

  constructor({ max, per }: RateLimit, clock: Clock) {
    this.#clock = clock;
    this.#max = max;
    this.#per = toMillis(per);
  }

  /** Milliseconds until the next call is allowed. */
  get wait(): number {
    const start = this.#clock.now() - this.#per;
    while (this.#calls.size > 0 && this.#calls.peek()! <= start) this.#calls.shift();
    return this.#calls.size < this.#max ? 0 : this.#calls.peek()! - start;
  }

  record(): void {
    this.#calls.push(this.#clock.now());
  }
}
