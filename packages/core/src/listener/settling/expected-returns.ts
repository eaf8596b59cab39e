import type { Envelope } from './envelope';
import { identify } from './message-identity';

const REMEMBERED = 10_000;

/** What this process knows of a message, and the broker does not. */
export interface History {
  readonly attempt: number;
  /** The circuit breaker has kept it. */
  readonly keptAfter?: number;
  /** That attempt has failed, and what follows from it needs the message in hand. */
  readonly failure?: { readonly error: unknown };
}

/** Carries the history of a message over its return to the broker, in case it comes back to this process. */
export class ExpectedReturns {
  readonly #histories = new Map<string, History>();

  remember(envelope: Envelope, history: History): void {
    this.#histories.set(keyOf(envelope), history);
    if (this.#histories.size > REMEMBERED) this.#histories.delete(this.#histories.keys().next().value!);
  }

  forget(envelope: Envelope): void {
    if (this.#histories.size > 0) this.#histories.delete(keyOf(envelope));
  }

  recall(envelope: Envelope): History | undefined {
    if (this.#histories.size === 0) return undefined;
    const { wire, arrival } = envelope;
    const history = wire.fields.redelivered || arrival.wasDelivered ? this.#histories.get(keyOf(envelope)) : undefined;
    // Another process may have got further with it.
    return history && history.attempt >= arrival.attempt ? history : undefined;
  }
}

function keyOf({ source, wire }: Envelope): string {
  return JSON.stringify([source.queue, identify(wire)]);
}
