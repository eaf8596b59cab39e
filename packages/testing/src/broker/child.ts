import { spawn, type ChildProcessWithoutNullStreams, type SpawnOptionsWithoutStdio } from 'node:child_process';
import type { Socket } from 'node:net';

/** A program in a process group of its own. It keeps this process alive only while it is waited for. */
export class Child {
  /** Resolves, once the program has ended, to whether it succeeded. */
  readonly ended: Promise<boolean>;
  readonly #process: ChildProcessWithoutNullStreams;
  #running = true;
  #stdout = '';
  #output = '';

  constructor(command: string, args: readonly string[], options: SpawnOptionsWithoutStdio) {
    const child = spawn(command, args, { ...options, detached: true });
    this.#process = child;
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.#stdout += text;
      this.#output += text;
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => (this.#output += text));
    child.on('error', (error) => (this.#output += error.message));
    child.stdin.on('error', (error) => (this.#output += error.message));
    this.ended = new Promise((resolve) => {
      child.once('close', (code) => {
        this.#running = false;
        resolve(code === 0);
      });
    });
    child.unref();
    for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket).unref();
  }

  get pid(): number | undefined {
    return this.#process.pid;
  }

  get running(): boolean {
    return this.#running;
  }

  get stdin(): NodeJS.WritableStream {
    return this.#process.stdin;
  }

  get stdout(): string {
    return this.#stdout;
  }

  /** Standard output and standard error together. */
  get output(): string {
    return this.#output;
  }

  wait(): Promise<boolean> {
    this.#process.ref();
    for (const pipe of [this.#process.stdout, this.#process.stderr]) if (!pipe.destroyed) (pipe as Socket).ref();
    return this.ended;
  }

  async end(signal: NodeJS.Signals): Promise<void> {
    this.#process.kill(signal);
    await this.wait();
  }
}
