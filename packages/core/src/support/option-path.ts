import { ConfigError } from './errors';
import { printable } from './text';

export type Path = readonly (string | number)[];

/** Where a value was written. Mistakes reported at a place and at all places inside it gather in one list. */
export class OptionPath {
  readonly problems: string[];
  readonly #origin: string | ((path: Path) => string);
  readonly #path: Path;

  constructor(origin: string | ((path: Path) => string), problems: string[] = [], path: Path = []) {
    this.#origin = origin;
    this.problems = problems;
    this.#path = path;
  }

  at(key: string | number): OptionPath {
    return new OptionPath(this.#origin, this.problems, [...this.#path, key]);
  }

  /** The same place, with a list of its own. */
  apart(): OptionPath {
    return new OptionPath(this.#origin, [], this.#path);
  }

  report(problem: string): void {
    this.problems.push(`${shorten(printable(this.toString()), 500)}: ${shorten(printable(problem), 900)}`);
  }

  throwIfWrong(): void {
    if (this.problems.length > 0) throw new ConfigError([...new Set(this.problems)]);
  }

  toString(): string {
    if (typeof this.#origin === 'function') return this.#origin(this.#path);
    return this.#path.length === 0 ? this.#origin : `${this.#origin}, ${formatPath(this.#path)}`;
  }
}

/** Cuts the middle out of long text, since a problem starts with what is wrong and ends with the fix. */
export function shorten(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength / 2)}…${text.slice(1 - maxLength / 2)}`;
}

export function formatPath(path: Path): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`)).join('');
}
