import { HeaderNames } from '../../message/header-names';
import type { WireMessage } from '../../message/wire';

/** From 4.0 on, a quorum queue drops a message that has come back more often. */
const DEFAULT_LIMIT = 20;
/** A policy can set a lower limit, which AMQP does not show. One of 5 is common. */
const NEAR_A_HIDDEN_LIMIT = 4;
const AS_GOOD_AS_NO_LIMIT = 1000;

/** How near a message is to a delivery limit. A `redelivered` one could reach a low limit in a few more stops. */
export type Risk = 'none' | 'redelivered' | 'near-hidden-limit' | 'near-limit';

export function deliveryCountOf({ fields, properties }: WireMessage): number {
  const count = fields.redelivered ? properties.headers?.[HeaderNames.deliveryCount] : 0;
  return typeof count === 'number' ? count : 0;
}

/** A queue's delivery limit, as far as its declaration shows. A crash, a stop and a lost connection all count toward it. */
export class DeliveryLimit {
  /** From this count on, a message runs alone, so that one which crashes the process does not use up the limit of others. */
  readonly runsAloneFrom: number;
  /** At this count a message leaves the queue, before the broker can drop it. */
  readonly lastChance: number;
  /** With no crash log, the first message of a new process is taken for the cause of its crashes at this count. */
  readonly guiltyFrom: number;
  readonly #limit: number;

  /** `declared` is the queue's `x-delivery-limit`, or -1 for a queue that does not count deliveries. */
  constructor(declared: unknown, hasDeadLetter: boolean) {
    const isDeclared = typeof declared === 'number' && declared !== 0;
    const limit = (this.#limit = !isDeclared ? DEFAULT_LIMIT : declared < 0 ? Infinity : declared);
    this.runsAloneFrom = limit < 8 ? 1 : 2;
    this.guiltyFrom = Math.max(this.runsAloneFrom + 1, Math.ceil(Math.min(limit, DEFAULT_LIMIT) / 2));
    // With both, the user has arranged for the broker to move the message, and it drops nothing.
    this.lastChance = isDeclared && hasDeadLetter ? Infinity : limit < 8 ? limit : limit - 2;
  }

  /** Whether a series of returns can reach it. */
  get isNear(): boolean {
    return this.#limit < AS_GOOD_AS_NO_LIMIT;
  }

  /** A count past the limit is from an earlier queue, or a policy has raised the limit. */
  countOf(wire: WireMessage): number {
    const count = deliveryCountOf(wire);
    return count > this.#limit || this.#limit === Infinity ? 0 : count;
  }

  riskOf(wire: WireMessage): Risk {
    const count = this.isNear ? deliveryCountOf(wire) : 0;
    if (count === 0) return 'none';
    if (count >= Math.min(this.lastChance, this.#limit) - 1) return 'near-limit';
    return count >= NEAR_A_HIDDEN_LIMIT ? 'near-hidden-limit' : 'redelivered';
  }

  /** Whether a copy is worth the loss of some of the message's properties. */
  isInDanger(wire: WireMessage): boolean {
    return this.riskOf(wire).startsWith('near');
  }
}
