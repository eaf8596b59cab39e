import { createHash } from 'node:crypto';
import type { WireMessage } from '../../message/wire';

const REMEMBERED = 10_000;

/** A failure that a circuit breaker has seen. The times are the breaker's. */
export interface Evidence {
  readonly failedAt: number;
  /** The breaker was open, so the outage explains the failure. */
  readonly wasOpen: boolean;
  /** How many calls had succeeded by then. */
  readonly successes: number;
}

/** What this process knows of a message, and the broker does not. */
export interface History {
  /** The number of its next attempt. */
  readonly attempt?: number;
  /** How often its handler has requeued it. */
  readonly requeues?: number;
  /** How often its handler has lost a race. */
  readonly conflicts?: number;
  /** Its next attempt fails with this error, and its handler is not called. */
  readonly failure?: { readonly error: unknown };
  readonly evidence?: Evidence;
  /** It has failed without using an attempt, and no success has shown yet whether that is its own fault. */
  readonly suspect?: { readonly since: number; readonly wait: number; readonly dueAt: number };
  /** It may be crashing the process, so it runs alone, for at most this many milliseconds. */
  readonly isolation?: number;
  /** Its delivery count has grown through no fault of its own. */
  readonly isBystander?: boolean;
  /** It was settled, and comes again only because the rest of its producer batch was not. */
  readonly isSettled?: boolean;
}

/** What a message is recognised by when it comes back. AMQP has no unique id, and some senders give many messages one. */
export function fingerprintOf({ properties, content }: WireMessage): string {
  return createHash('sha256')
    .update(JSON.stringify([properties.messageId]))
    .update(content)
    .digest('base64')
    .slice(0, 16);
}

/** Keeps the history of messages that have gone back to the broker, in case they come to this listener again. */
export class Histories {
  readonly #byMessage = new Map<string, History>();

  keep(queue: string, wire: WireMessage, history: History): void {
    this.#byMessage.set(fingerprintOf(wire) + queue, history);
    if (this.#byMessage.size > REMEMBERED) this.#byMessage.delete(this.#byMessage.keys().next().value!);
  }

  /** Of several messages that look the same, only the first gets it. */
  take(queue: string, wire: WireMessage): History | undefined {
    if (this.#byMessage.size === 0) return undefined;
    const key = fingerprintOf(wire) + queue;
    const history = this.#byMessage.get(key);
    this.#byMessage.delete(key);
    return history;
  }
}
