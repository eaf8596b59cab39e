import type { Delivery } from 'leveret';
import { eventually, gate } from './waiting.js';

/** A handler that records its calls, and then does what `behave` does. */
export class Inbox {
  readonly payloads: unknown[] = [];
  readonly deliveries: Delivery[] = [];
  readonly #behave;

  constructor(behave?: (payload, delivery: Delivery) => unknown) {
    this.#behave = behave;
  }

  readonly handler = (payload: unknown, delivery: Delivery) => {
    this.payloads.push(payload);
    this.deliveries.push(delivery);
    return this.#behave?.(payload, delivery);
  };

  /** Every payload so far, once there are at least `count`. */
  received(count: number) {
    return eventually(() => {
      if (this.payloads.length >= count) return [...this.payloads];
      throw new Error(`Expected ${count} messages, but got ${this.payloads.length}`);
    });
  }

  /** The delivery of call number `index`, from 0, once it has come. */
  async delivery(index = 0) {
    await this.received(index + 1);
    return this.deliveries[index]!;
  }
}

/** An inbox whose calls return only when the test lets them. */
export class HeldInbox extends Inbox {
  readonly #holds;

  constructor(behave?: (payload, delivery: Delivery) => unknown) {
    const holds = { all: gate(), each: [] as (() => void)[] };
    super(async (payload, delivery) => {
      const own = gate();
      holds.each.push(own.open);
      await Promise.race([own.opened, holds.all.opened]);
      return behave?.(payload, delivery);
    });
    this.#holds = holds;
  }

  /** Lets call number `index` return. */
  release(index: number) {
    this.#holds.each[index]!();
  }

  /** Lets every call return, now and from now on. */
  releaseAll() {
    this.#holds.all.open();
  }
}
