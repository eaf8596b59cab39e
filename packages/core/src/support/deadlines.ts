const TICK = 10;

export interface Expiring {
  /** By `performance.now()`. */
  readonly deadline: number;
  expire(): void;
}

interface Bucket {
  readonly items: Set<Expiring>;
  readonly timer: NodeJS.Timeout;
}

/** Expires many things with few timers: those due in the same 10 ms share one. */
export class Deadlines {
  readonly #buckets = new Map<number, Bucket>();
  #newest = 0;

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
    const bucket = { items, timer: setTimeout(expire, Math.max(0, tick * TICK - performance.now()) + 1) };
    this.#buckets.set(tick, bucket);
    return bucket;
  }

  #dropIfEmpty(tick: number): void {
    const bucket = this.#buckets.get(tick);
    if (bucket?.items.size !== 0) return;
    clearTimeout(bucket.timer);
    this.#buckets.delete(tick);
  }
}
