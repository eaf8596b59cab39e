import { HeaderNames } from '../../message/header-names';
import type { WireMessage } from '../../message/wire';

/** From 4.0 on, a quorum queue drops a message that has come back more often. */
const DEFAULT_LIMIT = 20;

export function deliveryCountOf({ fields, properties }: WireMessage): number {
  const count = fields.redelivered ? properties.headers?.[HeaderNames.deliveryCount] : 0;
  return typeof count === 'number' ? count : 0;
}

/**
 * Finds the message that keeps crashing the process, on a quorum queue. A crash counts against everything that was
 * prefetched, so the count alone convicts nobody. But once such messages run one at a time, each acked before the
 * next starts, the culprit is the first that a new process gets.
 */
export class RedeliveryGuard {
  readonly #alone: number;
  readonly #guilty: number;
  readonly #lastChance: number;

  constructor(declaredLimit: unknown, hasDeadLetter: boolean) {
    const isDeclared = typeof declaredLimit === 'number' && declaredLimit > 0;
    const limit = isDeclared ? declaredLimit : DEFAULT_LIMIT;
    this.#alone = limit < 8 ? 1 : 2;
    this.#guilty = Math.max(this.#alone + 1, Math.ceil(Math.min(limit, DEFAULT_LIMIT) / 2));
    // With both, the user has arranged for the broker to move the message, and it drops nothing.
    this.#lastChance = isDeclared && hasDeadLetter ? Infinity : limit < 8 ? limit : limit - 2;
  }

  judge(count: number, isFirst: boolean): 'ordinary' | 'run-alone' | 'recover' {
    if (count >= (isFirst ? Math.min(this.#guilty, this.#lastChance) : this.#lastChance)) return 'recover';
    return count >= this.#alone ? 'run-alone' : 'ordinary';
  }
}
