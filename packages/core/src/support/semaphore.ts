import { Fifo } from './fifo';

/** Lets so many go at once, and the others in the order in which they asked. */
export class Turns {
  readonly #waiting = new Fifo<() => void>();
  #free: number;

  constructor(count: number) {
    this.#free = count;
  }

  async take(): Promise<void> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
  }

  readonly passOn = (): void => {
    const next = this.#waiting.shift();
    if (next) next();
    else this.#free++;
  };
}
