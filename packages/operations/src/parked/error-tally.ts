import { clip } from '#internal';

const MAX_ERRORS = 1000;
const ERROR_BYTES = 300;

/** Counts errors by their text, in bounded memory. */
export class ErrorTally {
  readonly #counts = new Map<string, number>();

  add(text: string): void {
    const own = clip(text, ERROR_BYTES);
    // Errors that each hold an id would have no end.
    const error = this.#counts.has(own) || this.#counts.size < MAX_ERRORS ? own : 'other errors';
    this.#counts.set(error, (this.#counts.get(error) ?? 0) + 1);
  }

  /** The most frequent first. */
  get errors(): { error: string; count: number }[] {
    return [...this.#counts].map(([error, count]) => ({ error, count })).sort((a, b) => b.count - a.count);
  }
}
