import type { Envelope } from '../listener/settling/envelope';

/**
 * Passes on one message, or one batch, at a time, and the next only once that is settled. With `lastOffset`, a handler's
 * commit stands for all earlier messages. So none of those may still be on its way to the parking queue, or wait for a
 * manual ack: it would never be read again.
 */
export class OrderGate {
  /** Those that have been passed on, and are not settled. */
  readonly passed = new Set<Envelope>();
  readonly #held = new Set<Envelope>();
  readonly #batchSize: number;
  readonly #pass: (envelope: Envelope) => void;

  constructor(batchSize: number, pass: (envelope: Envelope) => void) {
    this.#batchSize = batchSize;
    this.#pass = pass;
  }

  add(envelope: Envelope): void {
    this.#held.add(envelope);
    this.#passOn();
  }

  settled(envelope: Envelope): void {
    this.passed.delete(envelope);
    // Later, so that no message is admitted inside a handler's own call of ack().
    if (this.passed.size === 0) queueMicrotask(() => this.#passOn());
  }

  clear(): void {
    this.#held.clear();
    this.passed.clear();
  }

  #passOn(): void {
    for (const envelope of this.#held) {
      if (!this.#hasRoom) break;
      this.#held.delete(envelope);
      this.passed.add(envelope);
      // A batch's timeout counts from here. Had it run out already, the first message would start without the others.
      envelope.receivedAt = envelope.clock.now() + 1;
      this.#pass(envelope);
    }
  }

  /** A batch takes more messages until its first has begun. */
  get #hasRoom(): boolean {
    const [first] = this.passed;
    if (!first) return true;
    const { delivery } = first;
    const isUntouched = delivery?.stage === 'waiting' && delivery.state === 'open' && delivery.attempt === 1;
    return isUntouched && this.passed.size < this.#batchSize;
  }
}
