import { randomBytes } from 'node:crypto';
import type { Marks } from '../sql/claims.js';
import type { Scope } from '../sql/outbox-table.js';
import type { Row } from '../sql/row.js';
import type { Store } from '../stores/store.js';
import { FloorKeeper } from './floor-keeper.js';

export interface Claimed {
  readonly claim: string;
  /** The ids of the rows. */
  readonly runs: readonly (readonly number[])[];
  /** Whether another turn would find more to do. */
  readonly hasMore: boolean;
}

interface Settings {
  readonly virtualHost: string;
  readonly batchSize: number;
  readonly lease: number;
}

/** Takes a relay's batches from the database, and records what became of them. */
export class BatchSource {
  readonly #store: Store;
  readonly #settings: Settings;
  readonly #floors: FloorKeeper;

  constructor(store: Store, settings: Settings) {
    this.#store = store;
    this.#settings = settings;
    this.#floors = new FloorKeeper(store.sql.floorFinder());
  }

  get scope(): Scope {
    return { floor: this.#floors.floor, virtualHost: this.#settings.virtualHost };
  }

  /** Records the last batch and claims the next, in one turn. */
  async claim(marks: Marks | undefined, runLength: number): Promise<Claimed> {
    const { batchSize: rows, lease, virtualHost } = this.#settings;
    const [{ claims }, floors] = [this.#store, this.#floors];
    // Short, since InnoDB splits a page whose rows grow by more than a sixteenth.
    const claim = randomBytes(9).toString('base64url');
    const next = await this.#store.inTurn(function* () {
      yield* floors.refresh();
      return yield* claims.next({ floor: floors.floor, virtualHost }, marks, { claim, lease, rows, runLength });
    });
    return { claim, ...next };
  }

  /** Not in a turn, where other batches would wait for the bodies. The transaction keeps the read away from replicas. */
  async read({ claim, runs }: Claimed): Promise<Row[][]> {
    return runs.length === 0 ? [] : this.#store.transact(() => this.#store.claims.read(claim, runs));
  }

  finish(marks: Marks): Promise<void> {
    return this.#store.inTurn(() => this.#store.claims.finish(marks, this.#floors.floor));
  }

  /** After a failure of the database. */
  reset(): void {
    this.#floors.reset();
  }
}

/** The marks that release a batch whose rows could not be read. */
export function unread({ claim, runs }: Claimed): Marks | undefined {
  const setback = { wait: 0, usesAttempt: false, error: 'The relay could not read the row.' };
  const results = runs.map(([head]) => ({ head: head!, key: null, sent: [], unsent: { id: head!, setback } }));
  return runs.length === 0 ? undefined : { claim, results };
}
