import { fork, type ChildProcess, type Serializable } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A TypeScript program in a process of its own, which can be killed and started again. It calls `supervise()`. */
export class Supervised {
  /** Whether the current process has said that it is ready. */
  ready = false;
  /** The last message of the current process, other than that. */
  status?: Serializable;
  /** How it ended, if it did so unasked or stopped badly. */
  crash?: string;
  readonly #script: URL;
  readonly #settings: object;
  readonly #logFile: string;
  #process!: ChildProcess;
  #ended!: Promise<void>;

  constructor(script: URL, settings: object, logFile: string) {
    this.#script = script;
    this.#settings = settings;
    this.#logFile = logFile;
    this.start();
  }

  get pid() {
    return this.#process.pid!;
  }

  start() {
    const log = openSync(this.#logFile, 'a');
    const child = (this.#process = fork(fileURLToPath(this.#script), [JSON.stringify(this.#settings)], {
      execArgv: ['--import', 'tsx'],
      cwd: new URL('.', import.meta.url),
      stdio: ['ignore', log, log, 'ipc'],
    }));
    closeSync(log);
    child.on('message', (message) => (message === 'ready' ? (this.ready = true) : (this.status = message)));
    child.on('error', (error) => (this.crash ??= error.message));
    this.#ended = new Promise((resolve) => {
      child.once('exit', (code, signal) => {
        this.ready = false;
        this.status = undefined;
        if (!child.killed || code) this.crash ??= `ended with ${signal ?? `code ${code}`}; see ${this.#logFile}`;
        resolve();
      });
    });
  }

  send(message: Serializable) {
    this.#process.send(message);
  }

  kill() {
    this.#process.kill('SIGKILL');
    return this.#ended;
  }

  /** Resolves once the process has ended by itself, as it must when nothing is left open. */
  stop() {
    this.#process.kill('SIGTERM');
    return this.#ended;
  }
}

/** The program's side: `start` gets the settings, and gives the function that stops it. */
export async function supervise<Settings>(start: (settings: Settings) => Promise<() => Promise<void>>) {
  process.once('disconnect', () => process.exit(1));
  const stop = await start(JSON.parse(process.argv[2]!) as Settings);
  process.once('SIGTERM', () => void stop().then(() => process.channel!.unref()));
  process.send!('ready');
}
