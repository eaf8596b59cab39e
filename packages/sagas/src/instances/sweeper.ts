import { messageOf, sleep } from '#internal';
import type { Store } from 'leveret/outbox';
import type { InstanceTable } from './instance-table.js';

const INTERVAL = 60_000;
const INTERVAL_AFTER_FAILURE = 2000;
const BATCH = 200;

/** Deletes the ended instances that have expired. They count as gone already, so it is never in a hurry. */
export class Sweeper {
  /** Why the last round failed. */
  problem: string | undefined;
  readonly #stopping = new AbortController();
  readonly #ended: Promise<void>;

  constructor(store: Store, table: InstanceTable, sagas: () => Iterable<string>) {
    this.#ended = this.#run(store, table, sagas);
  }

  stop(): Promise<void> {
    this.#stopping.abort();
    return this.#ended;
  }

  async #run(store: Store, table: InstanceTable, sagas: () => Iterable<string>): Promise<void> {
    const { signal } = this.#stopping;
    do {
      try {
        for (const saga of sagas()) while (!signal.aborted && (await sweep(store, table, saga)) === BATCH);
        this.problem = undefined;
      } catch (error) {
        this.problem = `it cannot delete the instances that have expired. ${messageOf(error)}`;
      }
    } while (await sleep(this.problem === undefined ? INTERVAL : INTERVAL_AFTER_FAILURE, signal));
  }
}

async function sweep(store: Store, table: InstanceTable, saga: string): Promise<number> {
  const expired = await store.read(() => table.expired(saga, store.date(), BATCH));
  if (expired.length > 0)
    await store.transaction(function* () {
      for (const record of expired) yield* table.remove(saga, record);
    });
  return expired.length;
}
