import { wasDeadLettered } from '../../delay/arrival';
import { HeaderNames } from '../../message/header-names';
import type { WireMessage } from '../../message/wire';
import { MINUTE, SECOND } from '../../support/duration';

/** From 4.0 on, a quorum queue drops a message that has come back more often. */
const DEFAULT_LIMIT = 20;
/** A policy can set a lower limit, which AMQP does not show. One of 5 is common. */
const NEAR_A_HIDDEN_LIMIT = 4;
const AS_GOOD_AS_NO_LIMIT = 1000;

export function deliveryCountOf({ fields, properties }: WireMessage): number {
  const count = fields.redelivered ? properties.headers?.[HeaderNames.deliveryCount] : 0;
  return typeof count === 'number' ? count : 0;
}

/** How long a message that has come back so often may hold up all others. Each crash doubles it. */
export function isolationFor(count: number): number {
  return Math.min(5 * MINUTE, SECOND * 2 ** Math.max(1, count - 1));
}

export interface GuardedQueue {
  /** Its `x-delivery-limit`, as far as the declaration says. */
  readonly declaredLimit: unknown;
  readonly isClassic: boolean;
  readonly hasDeadLetter: boolean;
  readonly keepsOrder: boolean;
}

/** Where a message stands among those that its consumer holds. */
export interface Position {
  /** The first that this process gets from the queue. */
  readonly isFirst: boolean;
  /** An earlier one has come back too, and is not settled yet. */
  readonly isBehindSuspect: boolean;
}

/**
 * Keeps messages away from a quorum queue's delivery limit, and finds the one that keeps crashing the process.
 *
 * A crash counts against everything that was prefetched, so the count alone convicts nobody. But once such messages run
 * one at a time, each acked before the next starts, the culprit is the first that a new process gets. A stop and a lost
 * link count too. To `renew` a message is to copy it to the back of its queue, where its count starts again.
 */
export class RedeliveryGuard {
  readonly #queue: GuardedQueue;
  readonly #limit: number;
  readonly #alone: number;
  readonly #guilty: number;
  readonly #lastChance: number;

  constructor(queue: GuardedQueue) {
    const { declaredLimit, hasDeadLetter } = (this.#queue = queue);
    const isDeclared = typeof declaredLimit === 'number' && declaredLimit !== 0;
    const limit = (this.#limit = !isDeclared ? DEFAULT_LIMIT : declaredLimit < 0 ? Infinity : declaredLimit);
    this.#alone = limit < 8 ? 1 : 2;
    this.#guilty =
      limit === Infinity ? limit : Math.max(this.#alone + 1, Math.ceil(Math.min(limit, DEFAULT_LIMIT) / 2));
    // With both, the user has arranged for the broker to move the message, and it drops nothing.
    this.#lastChance = isDeclared && hasDeadLetter ? Infinity : limit < 8 ? limit : limit - 2;
  }

  judge(wire: WireMessage, { isFirst, isBehindSuspect }: Position): 'ordinary' | 'run-alone' | 'renew' | 'recover' {
    const count = deliveryCountOf(wire);
    // Past the limit, the count is from an earlier queue, or a policy has raised the limit.
    if (this.#queue.isClassic || count < this.#alone || count > this.#limit || this.#limit === Infinity)
      return 'ordinary';
    if (count >= (isFirst ? Math.min(this.#guilty, this.#lastChance) : this.#lastChance))
      return wasDeadLettered(wire) ? 'renew' : 'recover';
    const isBystander = isBehindSuspect && count >= NEAR_A_HIDDEN_LIMIT - 1 && this.isAtRisk(wire);
    return isBystander && !this.#queue.keepsOrder ? 'renew' : 'run-alone';
  }

  /** Whether the queue may have a delivery limit that a series of returns can reach. */
  get hasNearLimit(): boolean {
    return !this.#queue.isClassic && this.#limit < AS_GOOD_AS_NO_LIMIT;
  }

  /** Whether it has come back before, so that a series of stops could take it to a limit. */
  isAtRisk(wire: WireMessage): boolean {
    return this.hasNearLimit && deliveryCountOf(wire) > 0;
  }

  /** Whether it is so near to a limit that a copy is worth the loss of its place, or of some of its properties. */
  isInDanger(wire: WireMessage): boolean {
    return this.isAtRisk(wire) && deliveryCountOf(wire) >= Math.min(NEAR_A_HIDDEN_LIMIT, this.#limit - 1);
  }
}
