/** Mulberry32. The walk's `Random` hashes each draw, which is too slow for one draw at every step. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  /** From 0, and below 1. */
  fraction(): number {
    let bits = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  /** From 0, and below `limit`. */
  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }
}
