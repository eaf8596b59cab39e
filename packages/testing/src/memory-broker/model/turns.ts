import { type Consumer, hasRoom, priorityOf } from './queue.js';

/** Decides which of a queue's consumers gets the next message: those with the highest priority take turns. */
export class Turns {
  #line: Consumer[] = [];

  /** Removes those that have gone. One that is new, or has room again, joins at the back. */
  update(consumers: readonly Consumer[]): void {
    const joining = consumers.filter((consumer) => hasRoom(consumer) && !this.#line.includes(consumer));
    this.#line = [...this.#line.filter((consumer) => consumers.includes(consumer)), ...joining];
    this.#line.sort((a, b) => priorityOf(b) - priorityOf(a));
  }

  /** A consumer that has no room when its turn comes loses its place. */
  next(): Consumer | undefined {
    while (this.#line.length > 0) {
      const consumer = this.#line.shift()!;
      if (hasRoom(consumer)) return consumer;
    }
    return undefined;
  }

  /** For the consumer that `next()` gave. */
  rejoin(consumer: Consumer): void {
    this.#line.splice(this.#line.findLastIndex((other) => priorityOf(other) >= priorityOf(consumer)) + 1, 0, consumer);
  }
}
