import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { eventually } from '../support/index.js';
import { shellEnv } from './run.js';

const KEEPS_RUNNING = '# keep this running';

/** A reader's terminals, which share a folder and the variables that were exported. */
export class Terminals {
  cwd: string;
  /** What all the commands have printed since the latest block began. */
  output = '';
  readonly #env = Object.fromEntries(Object.entries(shellEnv).filter(([name]) => !name.startsWith('RABBITMQ_')));
  readonly #running = new Map<string, () => Promise<unknown>>();

  constructor(cwd: string, env: Record<string, string>) {
    this.cwd = cwd;
    Object.assign(this.#env, env);
    onTestFinished(async () => {
      for (const interrupt of [...this.#running.values()].reverse()) await interrupt();
    });
  }

  /** Runs a block line by line. A command that is already running gets Ctrl-C first. */
  async type(block: string) {
    this.output = '';
    for (const line of block.trim().split('\n')) {
      const [, name, value] = /^export (\w+)=(.*)/.exec(line) ?? [];
      if (name) this.#env[name] = value;
      else await this.#run(line);
      this.cwd = join(this.cwd, /\bcd (\S+)$/.exec(line)?.[1] ?? '');
    }
  }

  /** Waits for these lines, in this order. `…` stands for any text, and runs of spaces count as one. */
  shows(lines: string) {
    const pattern = (line: string) =>
      line
        .trim()
        .replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&')
        .replaceAll(/ +/g, ' +')
        .replaceAll('…', '.*');
    const expected = new RegExp(
      lines
        .trim()
        .split('\n')
        .map((line) => `^ *${pattern(line)}$`)
        .join('[^]*'),
      'm',
    );
    return eventually(() => expect(this.output).toMatch(expected), 120_000);
  }

  async #run(line: string) {
    await this.#running.get(line)?.();
    // In a process group of its own, since Ctrl-C goes to the whole group.
    const child = spawn('sh', ['-c', line], { cwd: this.cwd, env: this.#env, detached: true });
    for (const pipe of [child.stdout, child.stderr])
      pipe.setEncoding('utf8').on('data', (text) => (this.output += text));
    const ended = once(child, 'close').finally(() => this.#running.delete(line));
    this.#running.set(line, () => (process.kill(-child.pid!, 'SIGINT'), ended));
    if (!line.endsWith(KEEPS_RUNNING)) expect((await ended)[0], `${line}\n${this.output}`).toBe(0);
  }
}
