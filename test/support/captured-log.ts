import { format } from 'node:util';

/** A logger that keeps its lines, as `level: text`. */
export class CapturedLog {
  readonly lines: string[] = [];

  readonly debug = this.#at('debug');
  readonly info = this.#at('info');
  readonly warn = this.#at('warn');
  readonly error = this.#at('error');

  get text() {
    return this.lines.join('\n');
  }

  /** The warnings and errors. */
  get complaints() {
    return this.lines.filter((line) => /^(warn|error):/.test(line));
  }

  #at(level: string) {
    return (...parts: unknown[]) => void this.lines.push(`${level}: ${format(...parts)}`);
  }
}
