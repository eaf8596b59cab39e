import { createHash } from 'node:crypto';

/** Draws that depend on the seed alone. */
export class Random {
  readonly #seed: string;
  #draws = 0;

  constructor(seed: number | string) {
    this.#seed = String(seed);
  }

  /** From 0, and below `limit`. */
  below(limit: number): number {
    return (
      createHash('sha256')
        .update(`${this.#seed} ${this.#draws++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  percent(share: number): boolean {
    return this.below(100) < share;
  }

  /** To make an item likelier, list it more often. */
  pick<const T>(items: readonly T[]): T {
    return items[this.below(items.length)]!;
  }
}
