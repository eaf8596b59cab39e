import type { Clock, Timer } from './clock';

const TICK = 10;

export interface Expiring {
  /** By the clock's `now()`. */
  readonly deadline: number;
  expire(): void;
}

interface Bucket {
  readonly items: Set<Expiring>;
  readonly timer: Timer;
}

/** Expires many things with few timers: those due in the same 10 ms share one. */
export class Deadlines {
  readonly #buckets = new Map<number, Bucket>();
  readonly #clock: Clock;
  #newest = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add(item: Expiring): void {
    if (item.deadline === Infinity) return;
    const tick = Math.ceil(item.deadline / TICK);
    (this.#buckets.get(tick) ?? this.#open(tick)).items.add(item);
  }

  remove(item: Expiring): void {
    const tick = Math.ceil(item.deadline / TICK);
    this.#buckets.get(tick)?.items.delete(item);
    // The newest stays, or sending one at a time would make a timer for each after all.
    if (tick !== this.#newest) this.#dropIfEmpty(tick);
  }

  /** Clears the one timer that may be left when nothing waits. */
  rest(): void {
    this.#dropIfEmpty(this.#newest);
  }

  #open(tick: number): Bucket {
    this.rest();
    this.#newest = tick;
    const items = new Set<Expiring>();
    const expire = () => {
      this.#buckets.delete(tick);
      for (const item of items) item.expire();
    };
    // Whatever waits has a socket, or a loop that reconnects, to keep the process running.
    const bucket = { items, timer: this.#clock.after(Math.max(0, tick * TICK - this.#clock.now()) + 1, expire, false) };
    this.#buckets.set(tick, bucket);
    return bucket;
  }

  #dropIfEmpty(tick: number): void {
    const bucket = this.#buckets.get(tick);
    if (bucket?.items.size !== 0) return;
    bucket.timer.cancel();
    this.#buckets.delete(tick);
  }
}
