import { createHash } from 'node:crypto';
import type { WireMessage } from '../../message/wire';
import { SECOND } from '../../support/duration';

const FIRST_PAUSE = 25;
const MAX_PAUSE = 5 * SECOND;
const REMEMBERED = 10_000;

/** How long to hold back a message that has been requeued so often before. */
export function pauseAfter(requeues: number): number {
  return requeues && Math.min(MAX_PAUSE, FIRST_PAUSE * 2 ** (requeues - 1));
}

/** Slows down a message that is requeued again and again, which the broker would hand straight back each time. */
export class RequeuePacer {
  readonly #requeues = new Map<string, number>();

  /** Counts a requeue, and gives how long to hold it back. */
  pauseFor(wire: WireMessage): number {
    const key = identify(wire);
    const earlier = wire.fields.redelivered ? (this.#requeues.get(key) ?? 1) : 0;
    this.#requeues.delete(key);
    this.#requeues.set(key, earlier + 1);
    if (this.#requeues.size > REMEMBERED) this.#requeues.delete(this.#requeues.keys().next().value!);
    return pauseAfter(earlier);
  }

  hasRequeued(wire: WireMessage): boolean {
    return this.#requeues.size > 0 && this.#requeues.has(identify(wire));
  }
}

/** What a message is recognised by when it comes back. AMQP has nothing that is unique. */
function identify({ properties, content }: WireMessage): string {
  return properties.messageId ?? createHash('sha256').update(content).digest('base64');
}
