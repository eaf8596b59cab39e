import { Changes, sleep, until } from '#internal';
import { numbersIn, summarized } from '../sql/postgres.js';
import type { Row } from '../sql/row.js';
import type { Tables } from '../sql/schema.js';
import { raw, type Sql, sql } from '../sql/sql.js';
import type { Work } from '../sql/work.js';
import type { Store } from './store.js';

/** Milliseconds from an insert to the first status query, and the longest time between two queries. */
const [FIRST_WAIT, WAIT] = [2, 30];
/** After this long with no news, the transactions that are left are long ones, and are asked about once a second. */
const [PATIENCE, SLOW_WAIT] = [30_000, 1000];
/** After these, the relays' polling has to find the rows. */
const MAX_FAILURES = 5;

/**
 * Wakes the relays after a commit on PostgreSQL. A NOTIFY inside the writer's transaction would hold a lock of the whole
 * server while the commit is flushed, so that writers commit one at a time. This asks on another connection whether
 * their transactions have ended, and notifies once for all that have.
 */
export class CommitNotifier {
  readonly #store: Pick<Store, 'run' | 'tables'>;
  readonly #mayAsk: () => boolean;
  readonly #open = new Set<string>();
  readonly #committed = new Changes();
  #isAsking = false;
  #lastInsert = 0;
  #watchers = 0;

  /** While a relay runs on the store, the database is open whatever `mayAsk` says. */
  constructor(store: Pick<Store, 'run' | 'tables'>, mayAsk: () => boolean) {
    this.#mayAsk = mayAsk;
    this.#store = store;
  }

  /** Runs an INSERT through `send`, and follows its transaction from then on. */
  async follow(insert: Sql, send: (statement: Sql) => Promise<unknown>): Promise<void> {
    const rows = await send(summarized(insert, sql`, txid_current()::text AS id`));
    // A PostgresTransaction that is used only for `add()` need not return rows.
    const id = (rows as { id?: unknown }[] | undefined)?.[0]?.id;
    if (typeof id !== 'string') return;
    this.#open.add(id);
    this.#lastInsert = performance.now();
    if (!this.#isAsking) void this.#keepAsking();
  }

  /** For the relays of this process, which may have no way to LISTEN. */
  async watch(wake: () => void, signal: AbortSignal): Promise<void> {
    const unsubscribe = this.#committed.subscribe(wake);
    this.#watchers++;
    await until(() => false, [], { signal });
    this.#watchers--;
    unsubscribe();
  }

  async #keepAsking(): Promise<void> {
    this.#isAsking = true;
    for (let wait = FIRST_WAIT, failures = 0; this.#open.size > 0 && failures < MAX_FAILURES;) {
      await sleep(performance.now() - this.#lastInsert > PATIENCE ? SLOW_WAIT : wait);
      if (this.#watchers === 0 && !this.#mayAsk()) break;
      try {
        const ended = await this.#store.run(() => this.#notifyOfEnded());
        for (const row of ended) this.#open.delete(row.text('id'));
        if (ended.some((row) => !row.isNull('notified'))) this.#committed.notify();
        failures = 0;
      } catch {
        failures++;
      }
      wait = Math.min(WAIT, wait * 2);
    }
    this.#open.clear();
    this.#isAsking = false;
  }

  /** PostgreSQL merges identical notifications into one. */
  *#notifyOfEnded(): Work<Row[]> {
    const notify = sql`(pg_notify('${raw(channelOf(this.#store.tables))}', '') IS NULL)::int`;
    return yield sql`SELECT number::text AS id, CASE WHEN status = 'committed' THEN ${notify} END AS notified
      FROM (SELECT number, txid_status(number) AS status FROM (${numbersIn([...this.#open])}) AS open) AS asked
      WHERE status IS DISTINCT FROM 'in progress'`;
  }
}

/** Without the schema, so that a store which finds the same tables by its search_path uses the same channel. */
export function channelOf({ prefix }: Tables): string {
  return `${prefix}_outbox`;
}
