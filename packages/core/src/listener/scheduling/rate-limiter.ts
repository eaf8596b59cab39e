import { type Demand, SharedLimit } from '../../coordination/shared-limit';
import type { Publisher } from '../../publishing/publisher';
import type { Clock } from '../../support/clock';
import { toMillis } from '../../support/duration';
import { Fifo } from '../../support/fifo';
import type { Changes } from '../../support/waiting';
import { declare } from '../../topology/declare';
import type { Topology } from '../../topology/topology';
import type { ListenerSettings } from '../options/listener-settings';
import { limitDeclarations } from '../plans/helper-names';

export interface RateLimiter {
  /** Notified when a wait may have ended early. */
  readonly changes?: Changes;
  readonly problem?: string | undefined;
  /** Milliseconds until it is worth asking again, or 0 if a call may start now. */
  waitFor(demand: Demand): number;
  /** Counts a call that has started. */
  record(): void;
}

export interface LimiterContext {
  readonly clock: Clock;
  readonly topology: Topology;
  /** For the permits of shared limits, most of which may be refused, and for heartbeats. */
  readonly signals: Publisher;
}

export function limiterOf({ rateLimit, owner }: ListenerSettings, context: LimiterContext): RateLimiter | undefined {
  if (!rateLimit) return undefined;
  const { max, per, shared } = rateLimit;
  const { clock, topology, signals } = context;
  if (!shared) return new SlidingWindow(max, toMillis(per), clock);
  const declarations = limitDeclarations(rateLimit, { owner, mode: topology.mode });
  const restore = () => topology.withLink((link) => declare(link, declarations));
  return new SharedLimit(shared, max, toMillis(per), { clock, signals, restore });
}

/** No stretch of its length ever holds more calls, which a refilled bucket cannot promise. */
class SlidingWindow implements RateLimiter {
  readonly #clock: Clock;
  readonly #max: number;
  readonly #per: number;
  readonly #calls = new Fifo<number>();

  constructor(max: number, per: number, clock: Clock) {
    this.#clock = clock;
    this.#max = max;
    this.#per = per;
  }

  waitFor(): number {
    const start = this.#clock.now() - this.#per;
    while (this.#calls.size > 0 && this.#calls.peek()! <= start) this.#calls.shift();
    return this.#calls.size < this.#max ? 0 : this.#calls.peek()! - start;
  }

  record(): void {
    this.#calls.push(this.#clock.now());
  }
}
