import { clip } from '#internal';

const MAX_ERRORS = 1000;
const ERROR_BYTES = 300;

/** The error with `#` for quoted text, and for each word that has a digit or an @. Its class stays as it is. */
export function patternOf(error: string): string {
  const [, type = '', text] = /^([A-Za-z]\w*(?:Error|Exception): )?(.*)$/s.exec(clip(error, ERROR_BYTES))!;
  // The name of an exchange, a routing key or a queue is the cause, and no detail.
  const unquoted = text!.replaceAll(/(the (?:exchange|key|queue) )?(?<!\w)(["'`])[^]*?\2(?!\w)/g, (all, kind, mark) =>
    kind ? all : `${mark}#${mark}`,
  );
  return type + unquoted.replaceAll(/[\w@+-]+(?:[.:][\w@+-]+)*/g, (word) => (/\d|@/.test(word) ? '#' : word));
}

/** Counts errors by their pattern, in bounded memory. */
export class ErrorTally {
  readonly #groups = new Map<string, { error: string; count: number }>();

  add(text: string): void {
    const own = patternOf(text);
    const pattern = this.#groups.has(own) || this.#groups.size < MAX_ERRORS ? own : 'other errors';
    const { error, count } = this.#groups.get(pattern) ?? { error: clip(text, ERROR_BYTES), count: 0 };
    // While all are the same, the error itself says more than its pattern.
    this.#groups.set(pattern, { error: error === clip(text, ERROR_BYTES) ? error : pattern, count: count + 1 });
  }

  /** The most frequent first. */
  get errors(): { error: string; count: number }[] {
    return [...this.#groups.values()].sort((a, b) => b.count - a.count);
  }
}
