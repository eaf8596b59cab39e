import type { Schema, Tables } from './schema.js';
import { list, raw, type Row, type Sql, sql } from './sql.js';
import type { Job, Work } from './work.js';

/** Rows that a query selects by one column, which is unique among the rows of `scope`. */
export interface Selection {
  readonly table: Sql;
  readonly key: Sql;
  readonly query: Sql;
  readonly scope?: Sql;
}

/** What the SQL of the databases differs in. */
export interface Dialect {
  readonly schema: Schema;
  /** The database's clock, in milliseconds, so that the clocks of the processes do not matter. */
  readonly now: Sql;
  readonly rowsPerInsert: number;
  /** Ends a query that locks its rows, and leaves out those that others have locked. */
  readonly skipLocked: Sql;
  /** See `Sql.render`. */
  readonly bind: (value: unknown, values: unknown[]) => string;
  /** The table, to be read by this index of the schema's, or with none by its primary key. */
  byIndex(table: string, index?: string): Sql;
  /** Follows a column. */
  oneOf(numbers: readonly number[]): Sql;
  oneOfTexts(texts: readonly string[]): Sql;
  /** Follows an INSERT, and comes before the assignments to a row that has the same key. */
  onConflict(key: string): Sql;
  /** In those assignments, the value that was to be inserted. */
  incoming(column: string): Sql;
  /** Selects 1 if `table` has a `ready` or `failed` row with the ordering key of the row `oldest`, otherwise NULL. */
  headOfOldest(table: Sql): Sql;
  /** Selects the id of the first row of `blocked` with the ordering key of the row `head`. */
  firstAfterHead(blocked: Sql): Sql;
  update(selection: Selection, assignments: Sql, returning?: Sql): Work<Row[]>;
  delete(selection: Selection): Work<number>;
  /** The statement that deletes rows which `where` names by their primary key. */
  deleteByKey(table: string, where: Sql): Sql;
  /** By its primary key, in a transaction of any isolation level. Says whether it was there. */
  deleteOne(table: Sql, where: Sql): Work<boolean>;
  /** Says whether the row is new. While another transaction has added the same key, it waits for that one. */
  insertIfNew(table: Sql, key: Readonly<Record<string, string>>): Work<boolean>;
  /** Does the job first in a transaction, once no other such transaction is open in any process. */
  inTurn<T>(tables: Tables, job: Job<T>): Work<T>;
}

/** The part of a dialect for a database that has `RETURNING`. `among` follows a column, and takes a query. */
export function withReturning(
  now: Sql,
  among: (query: Sql) => Sql,
): Omit<Dialect, 'schema' | 'rowsPerInsert' | 'skipLocked' | 'oneOf' | 'oneOfTexts' | 'inTurn'> {
  const where = ({ key, query, scope }: Selection) => sql`${scope ? sql`${scope} AND ` : sql``}${key} ${among(query)}`;
  return {
    now,
    bind: (value, values) => `$${values.push(value)}`,
    byIndex: raw,
    onConflict: (key) => raw(`ON CONFLICT (${key}) DO UPDATE SET`),
    incoming: (column) => raw(`excluded.${column}`),
    headOfOldest: (table) =>
      sql`SELECT 1 FROM ${table} WHERE status IN ('ready', 'failed') AND ordering_key = oldest.ordering_key LIMIT 1`,
    // With `=`, PostgreSQL may walk the primary key instead of the index when one key has most of the rows.
    firstAfterHead: (blocked) => sql`SELECT CASE WHEN ordering_key = head.ordering_key THEN id END FROM ${blocked}
      AND ordering_key >= head.ordering_key ORDER BY ordering_key, id LIMIT 1`,
    *update(selection, assignments, returning = selection.key) {
      return yield sql`UPDATE ${selection.table} SET ${assignments} WHERE ${where(selection)} RETURNING ${returning}`;
    },
    *delete(selection) {
      return (yield sql`DELETE FROM ${selection.table} WHERE ${where(selection)} RETURNING 1 AS one`).length;
    },
    deleteByKey: (table, condition) => sql`DELETE FROM ${raw(table)} WHERE ${condition}`,
    *deleteOne(table, condition) {
      return (yield sql`DELETE FROM ${table} WHERE ${condition} RETURNING 1 AS one`).length > 0;
    },
    *insertIfNew(table, key) {
      const added = yield sql`INSERT INTO ${table} (${list(Object.keys(key).map(raw))}, added_at)
        VALUES (${list(Object.values(key))}, ${now}) ON CONFLICT DO NOTHING RETURNING 1 AS one`;
      return added.length > 0;
    },
  };
}
