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

/** The error's pattern, or null if that is a new one and `known` has as many as are told apart. */
export function boundedPatternOf(error: string, known: ReadonlyMap<unknown, unknown>): string | null {
  const pattern = patternOf(error);
  return known.has(pattern) || known.size < MAX_ERRORS ? pattern : null;
}

/** Counts errors by their pattern, in bounded memory. */
export class ErrorTally {
  readonly #groups = new Map<string, { error: string; count: number }>();

  add(text: string): void {
    const pattern = boundedPatternOf(text, this.#groups) ?? 'other errors';
    const { error, count } = this.#groups.get(pattern) ?? { error: clip(text, ERROR_BYTES), count: 0 };
    // While all are the same, the error itself says more than its pattern.
    this.#groups.set(pattern, { error: error === clip(text, ERROR_BYTES) ? error : pattern, count: count + 1 });
  }

  /** The most frequent first. */
  get errors(): { error: string; count: number }[] {
    return [...this.#groups.values()].sort((a, b) => b.count - a.count);
  }
}
