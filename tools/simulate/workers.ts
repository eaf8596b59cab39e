import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Order, Result } from './worker.js';

/** In real time. A loop that never yields stops virtual time, so only the parent can notice it. */
const ANSWER_LIMIT = 120_000;

/** The processes in which scenarios are played, since the simulation replaces the globals of its own. */
export class Workers {
  readonly #size: number;
  readonly #idle: ChildProcess[] = [];

  constructor(size: number) {
    this.#size = size;
  }

  /** The results are in the order of `orders`. `report` gets each as soon as it is there. */
  async run(orders: readonly Order[], report?: (result: Result, order: Order) => void): Promise<Result[]> {
    const results: Result[] = [];
    const queue = orders.entries();
    const work = async () => {
      for (const [index, order] of queue) {
        results[index] = await this.#ask(order);
        report?.(results[index], order);
      }
    };
    await Promise.all(Array.from({ length: this.#size }, work));
    return results;
  }

  close(): void {
    for (const worker of this.#idle.splice(0)) worker.disconnect();
  }

  #ask(order: Order): Promise<Result> {
    const worker = this.#idle.pop() ?? startWorker();
    return new Promise((resolve) => {
      const timer = setTimeout(() => worker.kill('SIGKILL'), ANSWER_LIMIT);
      worker.once('exit', (code, signal) => {
        clearTimeout(timer);
        const breach = { promise: 'the simulation ends', detail: `its process ended with ${code ?? signal}` };
        resolve({ breaches: [breach], confirmed: 0, log: [], trace: '', virtualMillis: 0, steps: 0, cpuMillis: 0 });
      });
      worker.once('message', (result: Result) => {
        clearTimeout(timer);
        this.#idle.push(worker.removeAllListeners('exit'));
        resolve(result);
      });
      worker.send(order);
    });
  }
}

function startWorker(): ChildProcess {
  const cwd = fileURLToPath(new URL('.', import.meta.url));
  // A seed makes much garbage and keeps little, so a larger young generation saves time.
  return fork('worker.ts', { cwd, execArgv: ['--import', 'tsx', '--max-semi-space-size=64'] });
}
