import { settled } from '#internal';

/**
 * Steps that have lost a race take turns in this process. Otherwise each round of n steps for one instance would have one
 * winner, and they would run n²/2 times in all.
 */
export class Turns {
  readonly #last = new Map<string, Promise<unknown>>();

  isContended(key: string): boolean {
    return this.#last.has(key);
  }

  /** The turn also ends when the signal aborts, so that a handler which hangs holds up nobody beyond its timeout. */
  take<T>(key: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const before = this.#last.get(key) ?? Promise.resolve();
    const result = before.then(() => (signal.throwIfAborted(), work()));
    const ended = before.then(() => settled(result, { signal }));
    this.#last.set(key, ended);
    void ended.then(() => this.#last.get(key) === ended && this.#last.delete(key));
    return result;
  }
}
