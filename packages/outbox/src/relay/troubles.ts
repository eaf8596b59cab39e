import { type Log, messageOf } from '#internal';

export const LOG_INTERVAL = 30_000;

/** The tasks without which messages wait, or the table grows. Every statement has a deadline, so one that stalls fails. */
type Task = 'use the database' | 'fire schedules' | 'delete old rows' | 'send every row';

/** Keeps a relay's failures for its health, and logs them, but not at every attempt. */
export class Troubles {
  readonly #log: Log;
  readonly #lastLogged = new Map<string, number>();
  readonly #current = new Map<Task, string>();

  constructor(log: Log) {
    this.#log = log;
  }

  /** Why some task makes no progress. */
  get problem(): string | undefined {
    return this.#current.values().next().value;
  }

  has(task: Task): boolean {
    return this.#current.has(task);
  }

  failed(task: Task, error: unknown): void {
    this.#current.set(task, `it cannot ${task}. ${messageOf(error)}`);
    this.log(task, error);
  }

  succeeded(task: Task): void {
    this.#current.delete(task);
  }

  /** The application's own health covers the broker, and polling stands in for LISTEN. So those are only logged. */
  log(task: Task | 'send' | 'send in order' | 'listen for commits', error: unknown): void {
    if (performance.now() - (this.#lastLogged.get(task) ?? -Infinity) < LOG_INTERVAL) return;
    this.#lastLogged.set(task, performance.now());
    const event = task.startsWith('send') ? 'outbox.send-failed' : 'outbox.database-failed';
    if (task === 'send in order')
      this.#log.error(`The outbox relay cannot ${task}. ${messageOf(error)}`, { event: 'outbox.blocked' });
    else this.#log.warn(`The outbox relay cannot ${task}, and keeps trying. ${messageOf(error)}`, { event, error });
  }
}
