import { Fifo } from './fifo';

/** Admits up to `count` callers at a time. The others wait in the order in which they asked. */
export class Semaphore {
  readonly #waiting = new Fifo<() => void>();
  #free: number;

  constructor(count: number) {
    this.#free = count;
  }

  async acquire(): Promise<void> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
  }

  readonly release = (): void => {
    const next = this.#waiting.shift();
    if (next) next();
    else this.#free++;
  };
}
