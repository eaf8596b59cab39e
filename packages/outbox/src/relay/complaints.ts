import { type Log, messageOf } from '#internal';

const INTERVAL = 30_000;

/** Logs a relay's failures, but not at every attempt. */
export class Complaints {
  readonly #log: Log;
  readonly #last = new Map<string, number>();

  constructor(log: Log) {
    this.#log = log;
  }

  make(task: string, error: unknown): void {
    if (performance.now() - (this.#last.get(task) ?? -Infinity) < INTERVAL) return;
    this.#last.set(task, performance.now());
    const event = task === 'send' ? 'outbox.send-failed' : 'outbox.database-failed';
    this.#log.warn(`The outbox relay cannot ${task}, and keeps trying. ${messageOf(error)}`, { event, error });
  }
}
