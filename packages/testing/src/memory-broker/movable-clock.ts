import { AsyncResource } from 'node:async_hooks';
import { type Clock, type Timer, type Activity } from '#internal';
import { afterTick, soon } from './turns.js';

const LONGEST_TIMEOUT = 2 ** 31 - 1;

interface Pending {
  readonly at: number;
  readonly keepsAlive: boolean;
  readonly callback: () => void;
}

/** Runs as the machine's clock does, and can also jump forward. */
export class MovableClock implements Clock {
  readonly activities = new Set<Activity>();
  offset = 0;
  /** The earliest first. */
  #pending: Pending[] = [];
  #timeout: NodeJS.Timeout | undefined;

  now(): number {
    return performance.now() + this.offset;
  }

  date(): number {
    return Date.now() + this.offset;
  }

  after(millis: number, callback: () => void, keepsAlive = true): Timer {
    const timer = { at: this.now() + millis, keepsAlive, callback: AsyncResource.bind(callback) };
    this.#pending.splice(this.#pending.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    this.#arm();
    const cancel = () => {
      const index = this.#pending.indexOf(timer);
      if (index >= 0) this.#pending.splice(index, 1);
      this.#arm();
    };
    return { cancel };
  }

  soon(callback: () => void): void {
    soon(callback);
  }

  afterTick(callback: () => void): void {
    afterTick(callback);
  }

  watch(activity: Activity): () => void {
    this.activities.add(activity);
    return () => void this.activities.delete(activity);
  }

  /** How long until the next timer is due. */
  get untilNext(): number {
    return (this.#pending[0]?.at ?? Infinity) - this.now();
  }

  /** Moves forward, and fires the timers that are then due. */
  jump(millis: number): void {
    this.offset += Math.max(0, Math.ceil(millis));
    const now = this.now();
    for (const timer of this.#pending.filter(({ at }) => at <= now)) {
      // An earlier one may have cancelled it.
      if (this.#pending[0] === timer) this.#pending.shift()!.callback();
    }
    this.#arm();
  }

  stop(): void {
    this.#pending = [];
    this.#arm();
  }

  #arm(): void {
    clearTimeout(this.#timeout);
    if (this.#pending.length === 0) return;
    this.#timeout = setTimeout(() => this.jump(0), Math.min(LONGEST_TIMEOUT, Math.ceil(this.untilNext)));
    if (!this.#pending.some(({ keepsAlive }) => keepsAlive)) this.#timeout.unref();
  }
}
