import { onlyRow } from './row.js';
import { raw, type Sql, sql } from './sql.js';
import { countOf, type Work } from './work.js';

/**
 * No unsent row is below these, and none can appear there. While an old transaction is open, PostgreSQL keeps the index
 * entries of every row that has been sent since it began. A scan that starts at the floor does not step over them.
 */
export interface Floor {
  readonly id: number;
  readonly dueAt: number;
}

export const NO_FLOOR: Floor = { id: 0, dueAt: 0 };

/** The open transactions that may have added rows. */
export interface Writers {
  readonly ids: readonly string[];
  /** A prepared transaction has changed its id, so it could be any earlier writer. */
  readonly hasPrepared: boolean;
}

/** An INSERT takes its time a moment before it takes its lock. A row that was slower is found by the next `raise`. */
const DUE_MARGIN = 250;

/** Finds the floor of one outbox. */
export class FloorFinder {
  floor = NO_FLOOR;
  readonly #table: Sql;
  readonly #now: Sql;
  readonly #writers: () => Work<Writers>;
  /** A floor that holds for rows which are not committed yet, once these writers have ended. */
  #mark: (Floor & { readonly writers: readonly string[] }) | undefined;
  #committed = NO_FLOOR;
  #file: number | undefined;

  constructor(table: string, now: Sql, writers: () => Work<Writers>) {
    this.#table = raw(table);
    this.#now = now;
    this.#writers = writers;
  }

  /** After a failure, since the database may now be a replica that is behind. */
  reset(): void {
    this.floor = this.#committed = NO_FLOOR;
    this.#mark = undefined;
  }

  /** To be done in every turn. TRUNCATE gives the table a new file, and may have restarted its ids. */
  *resetIfTruncated(): Work<void> {
    const file = yield* countOf(sql`SELECT pg_relation_filenode('${this.#table}')::bigint AS count`);
    if (file !== this.#file) this.reset();
    this.#file = file;
  }

  /** To be done in a turn. With `fromBottom`, it also finds rows that somebody has changed or restored by hand. */
  *raise(fromBottom: boolean): Work<void> {
    // Each statement must see a later state than the one before.
    const top = onlyRow(yield sql`SELECT coalesce(max(id), 0) + 1 AS id, ${this.#now} AS now FROM ${this.#table}`);
    const { ids, hasPrepared } = yield* this.#writers();
    const latest = { id: top.integer('id'), dueAt: top.integer('now') - DUE_MARGIN, writers: ids };
    if (latest.id < this.#committed.id) this.reset();
    const mark = ids.length === 0 ? latest : (this.#mark ??= latest);
    if (!hasPrepared && !mark.writers.some((id) => ids.includes(id))) [this.#committed, this.#mark] = [mark, latest];

    const from = fromBottom ? 0 : this.floor.id;
    const unsent = ['new', 'blocked', 'ready', 'failed']
      .map(
        (status) => sql`SELECT id, due_at FROM ${this.#table} WHERE status = ${raw(`'${status}'`)} AND id >= ${from}`,
      )
      .reduce((all, each) => sql`${all} UNION ALL ${each}`);
    const { id, dueAt } = this.#committed;
    const lowest = onlyRow(
      yield sql`SELECT least(min(id), ${id}) AS id, least(min(due_at), ${dueAt}) AS due FROM (${unsent}) AS unsent`,
    );
    this.floor = { id: lowest.integer('id'), dueAt: lowest.integer('due') };
  }
}
