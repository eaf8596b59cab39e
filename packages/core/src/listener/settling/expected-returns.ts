import { createHash } from 'node:crypto';
import type { Kept } from './call';
import type { Envelope } from './envelope';

const REMEMBERED = 10_000;

/** What this process knows of a message, and the broker does not. */
export interface History {
  readonly attempt: number;
  /** There if the circuit breaker has kept it. */
  readonly kept?: Kept;
  /** That attempt has failed, and what follows from it needs the message in hand. */
  readonly failure?: { readonly error: unknown };
}

interface Entry {
  readonly history: History;
  /** The one that was taken for the message. Others can look the same. */
  heir?: WeakRef<Envelope>;
}

/** Carries the history of a message over its return to the broker, in case it comes back to this process. */
export class ExpectedReturns {
  readonly #entries = new Map<string, Entry>();
  readonly #keys = new WeakMap<Envelope, string>();

  remember(envelope: Envelope, history: History): void {
    const key = keyOf(envelope);
    this.#keys.set(envelope, key);
    this.#entries.set(key, { history });
    if (this.#entries.size > REMEMBERED) this.#entries.delete(this.#entries.keys().next().value!);
  }

  forget(envelope: Envelope): void {
    const key = this.#entries.size > 0 ? this.#keys.get(envelope) : undefined;
    if (key !== undefined) this.#entries.delete(key);
  }

  recall(envelope: Envelope): History | undefined {
    const { wire, arrival } = envelope;
    if (this.#entries.size === 0 || !(wire.fields.redelivered || arrival.wasDelivered)) return undefined;
    const key = keyOf(envelope);
    const entry = this.#entries.get(key);
    // Another process may have got further with it.
    if (!entry || entry.history.attempt < arrival.attempt) return undefined;
    const heir = entry.heir?.deref();
    if (heir && heir !== envelope && heir.source.holds(heir) && !heir.isMoving) return undefined;
    entry.heir = new WeakRef(envelope);
    this.#keys.set(envelope, key);
    return entry.history;
  }
}

/** Some senders give many messages one id. */
function keyOf({ source, wire: { properties, content } }: Envelope): string {
  return JSON.stringify([source.queue, properties.messageId, createHash('sha256').update(content).digest('base64')]);
}
