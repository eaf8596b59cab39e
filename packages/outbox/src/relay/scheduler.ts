import { Changes, type Log, messageOf, quote, sleep, until } from '#internal';
import { fireDue } from '../schedules/fire-due.js';
import type { Store } from '../stores/store.js';
import type { Complaints } from './complaints.js';

/**
 * The shortest time between two polls, even if the scheduler is woken often or a user's transaction locks a due
 * schedule.
 */
const MIN_WAIT = 100;
/** While the table is missing or cannot be used. */
const LONG_WAIT = 2000;

interface Context {
  readonly store: Store;
  readonly log: Log;
  readonly complaints: Complaints;
  readonly batchSize: number;
  readonly pollInterval: number;
  /** Called when rows have gone into the outbox. */
  readonly onFired: () => void;
}

/** The part of a relay that fires schedules. It has a loop of its own, so that its troubles hold up no message. */
export class Scheduler {
  readonly #context: Context;
  readonly #woken = new Changes();
  #hasNews = false;

  constructor(context: Context) {
    this.#context = context;
  }

  wake(): void {
    this.#hasNews = true;
    this.#woken.notify();
  }

  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      this.#hasNews = false;
      const wait = await this.#look(signal).catch((error: unknown) => {
        this.#context.complaints.make('fire schedules', error);
        return LONG_WAIT;
      });
      await sleep(Math.min(wait, MIN_WAIT), signal);
      if (wait > MIN_WAIT) await until(() => this.#hasNews, [this.#woken], { signal, timeout: wait - MIN_WAIT });
    }
  }

  /** Resolves to the time until the next poll. */
  async #look(signal: AbortSignal): Promise<number> {
    const { store, pollInterval } = this.#context;
    const untilNext = await store.run(function* () {
      return (yield* store.schedules.hasTable()) ? yield* store.schedules.untilNext() : undefined;
    });
    if (untilNext === undefined) return Math.max(LONG_WAIT, pollInterval);
    if (untilNext > 0) return Math.min(untilNext, pollInterval);
    await this.#fire(signal);
    return MIN_WAIT;
  }

  async #fire(signal: AbortSignal): Promise<void> {
    const { store, log, batchSize, onFired } = this.#context;
    for (let held = 0; !signal.aborted;) {
      const { seen, done, unreadable } = await store.inTurn(() => fireDue(store, batchSize, held));
      if (seen === 0) return;
      held += seen - done;
      if (done > 0) onFired();
      for (const { name, error } of unreadable) {
        const text = `The schedule ${quote(name)} cannot be read, and does not fire. Schedule it again, or cancel it.`;
        log.error(`${text} ${messageOf(error)}`, { event: 'outbox.schedule-unreadable', error });
      }
    }
  }
}
