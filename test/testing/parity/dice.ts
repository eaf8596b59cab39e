import { createHash } from 'node:crypto';

/** Random choices that a name decides. */
export class Dice {
  readonly #name: string;
  #throws = 0;

  constructor(name: string) {
    this.#name = name;
  }

  /** From 0 to `count - 1`. */
  below(count: number) {
    return (
      createHash('sha256')
        .update(`${this.#name} ${this.#throws++}`)
        .digest()
        .readUInt32BE() % count
    );
  }

  chance(percent: number) {
    return this.below(100) < percent;
  }

  pick<const Choices extends readonly unknown[]>(...choices: Choices): Choices[number] {
    return choices[this.below(choices.length)]!;
  }

  /** `fields`, or nothing. Spread it into an object. */
  maybe<T extends object>(percent: number, fields: T): Partial<T> {
    return this.chance(percent) ? fields : {};
  }

  weighted<T>(...choices: readonly (readonly [weight: number, choose: () => T])[]) {
    let left = this.below(choices.reduce((sum, [weight]) => sum + weight, 0));
    return choices.find(([weight]) => (left -= weight) < 0)![1]();
  }
}
