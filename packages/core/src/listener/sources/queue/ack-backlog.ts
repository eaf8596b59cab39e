/** A channel with so many unanswered commands for a quorum queue keeps further acks to itself, and drops them if it closes. */
const BROKERS_LIMIT = 32;
/** Commands in a millisecond: far fewer than even a busy broker applies. */
const SLOWEST_RATE = 0.03;

/** Estimates whether the broker may be holding back acks that it has received. Nothing in AMQP says so. */
export class AckBacklog {
  #size = 0;
  #at = 0;

  get mayBeHeldBack(): boolean {
    return this.#current(performance.now()) >= BROKERS_LIMIT - 2;
  }

  add(frames: number): void {
    const now = performance.now();
    this.#size = Math.min(2 * BROKERS_LIMIT, this.#current(now) + frames);
    this.#at = now;
  }

  /** The queue answers a `get` only after it has applied all that the channel had sent. */
  noteGet(): void {
    this.#size = Math.max(0, this.#size - BROKERS_LIMIT);
  }

  #current(now: number): number {
    return Math.max(0, this.#size - (now - this.#at) * SLOWEST_RATE);
  }
}
