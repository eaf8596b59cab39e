import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/** A script in a Node process of its own, which takes the end of its input as the request to stop. */
export class Program implements Disposable {
  /** What it has printed. */
  output = '';
  /** Its exit code, or the signal that ended it. */
  outcome: number | string | undefined;
  readonly #child;
  readonly #ended;

  constructor(script: URL, settings: object) {
    this.#child = spawn(process.execPath, [fileURLToPath(script), JSON.stringify(settings)]);
    for (const pipe of [this.#child.stdout, this.#child.stderr]) pipe.on('data', (data) => (this.output += data));
    this.#child.stdin.on('error', () => {});
    this.#ended = once(this.#child, 'close').then(([code, signal]) => (this.outcome = code ?? signal));
  }

  /** Gives the outcome, once it has exited by itself. */
  stop() {
    this.#child.stdin.end();
    return this.#ended;
  }

  [Symbol.dispose]() {
    this.#child.kill('SIGKILL');
  }
}
