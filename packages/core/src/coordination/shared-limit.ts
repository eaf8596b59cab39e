import { NACKED, PublishError } from '../publishing/publish-error';
import type { Publisher } from '../publishing/publisher';
import type { Clock } from '../support/clock';
import { SECOND } from '../support/duration';
import { messageOf, quote } from '../support/text';
import { Changes } from '../support/waiting';

/** The size of the queue in bytes. It is the same for every `max`, since a queue's arguments cannot change in a deploy. */
const CAPACITY = 4000;

/** Classic, since a quorum queue accepts messages past its length limit. */
export const LIMIT_ARGUMENTS = {
  'x-queue-type': 'classic',
  'x-max-length-bytes': CAPACITY,
  'x-overflow': 'reject-publish',
} as const;

/** Shares of the period: how long a permit is valid, and the mean pause after a refusal. */
const [VALIDITY, PAUSE] = [1 / 30, 1 / 50];
const [SHORTEST_VALIDITY, SHORTEST_PAUSE] = [3, 2];

/** An answer that takes longer shows in `health()`. */
const SLOW = 5 * SECOND;
const PAUSE_AFTER_FAILURE = 200;

/** Each period has its own queue. Only the first message of a queue expires, so a long permit would hold back short ones. */
export function limitQueueOf(limit: string, per: number): string {
  return `leveret.limit.${limit}.${Math.ceil(per)}`;
}

export interface SharedLimitParts {
  readonly clock: Clock;
  readonly signals: Publisher;
  /** Declares the limit's queue, or rejects with the reason why it cannot be reached. */
  readonly restore: () => Promise<void>;
}

/** How many calls a listener could start. */
export interface Demand {
  readonly freeSlots: number;
  readonly waiting: number;
}

interface Permit {
  readonly size: number;
  left: number;
  /** By the clock's `now()`, like the next two. */
  readonly grantedAt: number;
  readonly endsAt: number;
  /** When its latest call started. */
  usedAt: number;
}

/**
 * A sliding window that the broker keeps for all processes. Before its calls, a process publishes a permit to a queue that
 * refuses messages when it is full. A permit fills one `max`th of the queue for each call, and expires after `per`.
 *
 * A call starts some time after the broker has taken its permit. So a permit is valid only briefly, counted from before
 * it was sent, and stays in the queue for that much longer. No clocks are compared, and no process leads the others.
 */
export class SharedLimit {
  /** Notified at each answer of the broker. */
  readonly changes = new Changes();
  readonly #name: string;
  readonly #max: number;
  readonly #per: number;
  readonly #parts: SharedLimitParts;
  readonly #bytesPerCall: number;
  /** The part of a byte by which earlier permits were rounded up. */
  #prepaid = 0;
  #validity = 0;
  /** It is halved at each refusal, until a permit fits into the room that is left. */
  #largest: number;
  #permit: Permit = { size: 0, left: 0, grantedAt: 0, endsAt: 0, usedAt: 0 };
  /** There while the broker is being asked. By the clock's `now()`, like the next two. */
  #askingSince: number | undefined;
  #pausesUntil = 0;
  #reachedAt = -Infinity;
  #failure: string | undefined;

  constructor(name: string, max: number, per: number, parts: SharedLimitParts) {
    this.#name = name;
    this.#max = this.#largest = max;
    this.#per = per;
    this.#parts = parts;
    // With whole bytes, exactly `max` calls fit however the processes share them.
    const whole = Math.floor(CAPACITY / max);
    this.#bytesPerCall = whole > max ? whole : CAPACITY / max;
  }

  /** Why it cannot learn whether a call is allowed. */
  get problem(): string | undefined {
    const isSlow = this.#parts.clock.now() - (this.#askingSince ?? Infinity) > SLOW;
    const why = this.#failure ?? (isSlow ? 'The broker does not answer.' : undefined);
    return why && `It makes no calls, since it cannot reach the shared rate limit ${quote(this.#name)}. ${why}`;
  }

  /** Milliseconds until it is worth asking again, or 0 if a call may start now. */
  waitFor({ freeSlots, waiting }: Demand): number {
    const now = this.#parts.clock.now();
    const { size, left, grantedAt, usedAt, endsAt } = this.#permit;
    if (left > 0 && now < endsAt) return 0;
    if (now < this.#pausesUntil) return this.#pausesUntil - now;
    if (this.#askingSince === undefined) {
      // Quick handlers can use more calls than they have slots, and would otherwise wait for the broker before each.
      const pace = (size - Math.max(0, left)) / Math.max(1, (left > 0 ? endsAt : usedAt) - grantedAt);
      const usable = Math.floor((2 / 3) * pace * (endsAt - grantedAt));
      void this.#ask(Math.max(1, Math.min(waiting, this.#largest, Math.max(freeSlots, Math.min(2 * size, usable)))));
    }
    return Infinity;
  }

  record(): void {
    this.#permit.left--;
    this.#permit.usedAt = this.#parts.clock.now();
  }

  async #ask(size: number): Promise<void> {
    const { clock, signals } = this.#parts;
    const askedAt = (this.#askingSince = clock.now());
    const validFor = Math.max(this.#validity, this.#per * VALIDITY, SHORTEST_VALIDITY);
    const owed = size * this.#bytesPerCall - this.#prepaid;
    const body = Buffer.alloc(Math.max(0, Math.ceil(owed - 1e-6)));
    const properties = { deliveryMode: 2, mandatory: true, expiration: String(Math.ceil(this.#per + validFor)) };
    try {
      await signals.publish(
        { exchange: limitQueueOf(this.#name, this.#per), routingKey: '', body, properties },
        Infinity,
      );
      const grantedAt = (this.#reachedAt = clock.now());
      this.#permit = { size, left: size, grantedAt, endsAt: askedAt + validFor, usedAt: grantedAt };
      this.#prepaid = body.length - owed;
      this.#largest = Math.min(this.#max, 2 * this.#largest);
      // It follows a slow link, but one answer that was held up by an outage does not stretch it much.
      this.#validity = Math.max(0.8 * validFor, Math.min(2.5 * (grantedAt - askedAt), 4 * validFor));
      this.#failure = undefined;
    } catch (error) {
      this.#failure = await this.#explain(error);
      this.#largest = Math.ceil(size / 2);
      const pause = this.#failure ? PAUSE_AFTER_FAILURE : size > 1 ? 0 : Math.max(SHORTEST_PAUSE, this.#per * PAUSE);
      // At random, so that no process always comes first.
      this.#pausesUntil = (this.#failure ? clock.now() : askedAt) + pause * (0.5 + Math.random());
    }
    this.#askingSince = undefined;
    this.changes.notify();
  }

  /** Nothing if the limit is merely used up. A queue whose node is down refuses in the same way as a full one. */
  async #explain(error: unknown): Promise<string | undefined> {
    const { clock, restore } = this.#parts;
    const isNack = error instanceof PublishError && error.reason === NACKED;
    if (isNack && clock.now() - this.#reachedAt < SLOW) return undefined;
    try {
      await restore();
      if (!isNack) return messageOf(error);
      this.#reachedAt = clock.now();
      return undefined;
    } catch (failure) {
      return messageOf(failure);
    }
  }
}
