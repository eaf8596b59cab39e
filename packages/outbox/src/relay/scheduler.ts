import { Changes, type Log, messageOf, quote, sleep, until } from '#internal';
import { fireDue } from '../schedules/fire-due.js';
import type { Store } from '../stores/store.js';
import type { Troubles } from './troubles.js';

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
  readonly troubles: Troubles;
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
  /** Since when every poll has found due schedules that other transactions have locked. */
  #heldSince: number | undefined;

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
      const { troubles } = this.#context;
      let wait = LONG_WAIT;
      try {
        wait = await this.#look(signal);
        troubles.succeeded('fire schedules');
      } catch (error) {
        troubles.failed('fire schedules', error);
      }
      await sleep(Math.min(wait, MIN_WAIT), signal);
      if (wait > MIN_WAIT) await until(() => this.#hasNews, [this.#woken], { signal, timeout: wait - MIN_WAIT });
    }
  }

  /** Fires what is due now, without waiting for the next poll. Resolves to whether anything was due. */
  async catchUp(signal: AbortSignal): Promise<boolean> {
    const isDue = (await this.untilDue()) <= 0;
    if (isDue) await this.#fire(signal);
    return isDue;
  }

  async untilDue(): Promise<number> {
    const { store } = this.#context;
    return (await store.run(() => store.schedules.untilNext())) ?? Infinity;
  }

  /** Resolves to the time until the next poll. */
  async #look(signal: AbortSignal): Promise<number> {
    const { store, pollInterval } = this.#context;
    const untilNext = await store.run(() => store.schedules.untilNext());
    if (untilNext === undefined) return Math.max(LONG_WAIT, pollInterval);
    const held = untilNext > 0 ? 0 : await this.#fire(signal);
    this.#heldSince = held > 0 ? (this.#heldSince ?? performance.now()) : undefined;
    if (performance.now() - (this.#heldSince ?? Infinity) > store.timeout)
      throw new Error('Schedules are due, but an open transaction has changed them and holds their locks.');
    return untilNext > 0 ? Math.min(untilNext, pollInterval) : MIN_WAIT;
  }

  /** Resolves to the number of due schedules that it has had to leave. */
  async #fire(signal: AbortSignal): Promise<number> {
    const { store, log, batchSize, onFired } = this.#context;
    let held = 0;
    while (!signal.aborted) {
      const { seen, done, unreadable } = await store.inTurn(() => fireDue(store, batchSize, held));
      if (seen === 0) break;
      held += seen - done;
      if (done > 0) onFired();
      for (const { name, error } of unreadable) {
        const text = `The schedule ${quote(name)} cannot be read, and does not fire. Schedule it again, or cancel it.`;
        log.error(`${text} ${messageOf(error)}`, { event: 'outbox.schedule-unreadable', error });
      }
    }
    return held;
  }
}
