import type { Floor, Writers } from './floor.js';
import type { Row } from './row.js';
import type { Schema, Tables } from './schema.js';
import { list, raw, type Sql, sql } from './sql.js';
import type { Job, Work } from './work.js';

/** Rows that a query selects by one column, which is unique among the rows of `scope`. */
export interface Selection {
  readonly table: Sql;
  readonly key: Sql;
  readonly query: Sql;
  readonly scope?: Sql;
  /** Default: the key is an integer. */
  readonly isText?: true;
}

/** Asks for the first `count` rows of each ordering key, by id. */
export interface KeySelection {
  readonly table: Sql;
  /** Follows FROM, and ends in a condition. */
  readonly blocked: Sql;
  /** Among them is the key, as `ordering`. */
  readonly columns: Sql;
  readonly keys: readonly string[];
  readonly count: number;
  readonly floor: Floor;
}

/** What the SQL of the databases differs in. */
export interface Dialect {
  readonly schema: Schema;
  /** The database's clock, in milliseconds, so that the clocks of the processes do not matter. */
  readonly now: Sql;
  readonly rowsPerInsert: number;
  /** Ends a query that locks its rows. */
  readonly forUpdate: Sql;
  /** Follows a column in ORDER BY, if null would come last. */
  readonly nullsFirst?: Sql;
  /** For the name of a user's column, which may be a keyword. */
  quote(name: string): Sql;
  /** Ends a query that locks its rows, and leaves out those that others have locked. */
  readonly skipLocked: Sql;
  /** See `Sql.render`. */
  readonly bind: (value: unknown, values: unknown[]) => string;
  /** Whether `text` gives hex. */
  readonly hasHexText: boolean;
  /** Selects a column for `Row.text`. */
  readonly text: (column: Sql) => Sql;
  /** Selects a column for `Row.bytes`. */
  readonly bytes: (column: Sql) => Sql;
  /** Gives a parameter a type, where no column does. */
  readonly cast: Readonly<Record<'text' | 'bytes' | 'integer', (value: unknown) => Sql>>;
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
  headOfOldest(table: Sql, floor: Floor): Sql;
  /** Gives the rows in any order. Its cost does not grow with the number of rows that a key has. */
  firstOfKeys(selection: KeySelection): Work<Row[]>;
  /** Runs an INSERT, UPDATE or DELETE in a transaction, and counts the rows that it has changed. */
  readonly change: (statement: Sql) => Work<number>;
  delete(selection: Selection): Work<number>;
  /** The statement that deletes rows which `where` names by their primary key. */
  deleteByKey(table: string, where: Sql): Sql;
  /**
   * Deletes it if it meets `isOwn`, in a transaction of any isolation level, and whatever other transactions are doing to it.
   * Says whether it did.
   */
  deleteSchedule(table: Sql, name: string, isOwn: Sql): Work<boolean>;
  /** Says whether the row is new. While another transaction has added the same key, it waits for that one. */
  readonly insertIfNew: (table: Sql, row: Readonly<Record<string, unknown>>) => Work<boolean>;
  /** The same for a record of the inbox. */
  record(table: Sql, key: Readonly<Record<string, string>>, now: Sql): Work<boolean>;
  /** Does the job first in a transaction, once no other such transaction is open in any process. */
  inTurn<T>(tables: Tables, job: Job<T>): Work<T>;
  /** There if a statement outside a transaction may not commit by itself. Says whether it does. */
  commitsByItself?(): Work<boolean>;
  /** There if the server goes on waiting for a lock after its client has gone. It lasts until the transaction ends. */
  limitWaiting?(millis: number): Work<void>;
  /** There if a long transaction keeps finished rows in the indexes. See `Floor`. */
  writersOf?(table: string): Work<Writers>;
}

export function insertInto(table: Sql, row: Readonly<Record<string, unknown>>): Sql {
  return sql`INTO ${table} (${list(Object.keys(row).map(raw))}) VALUES (${list(Object.values(row))})`;
}

/** Not for MySQL. */
export function insertUnlessThere(table: Sql, row: Readonly<Record<string, unknown>>): Sql {
  return sql`INSERT ${insertInto(table, row)} ON CONFLICT DO NOTHING`;
}

/** The part of a dialect for a database that has `RETURNING`. `among` follows a column, and takes a query. */
export function withReturning(now: Sql, among: (query: Sql) => Sql, change: Dialect['change']) {
  const where = ({ key, query, scope }: Selection) => sql`${scope ? sql`${scope} AND ` : sql``}${key} ${among(query)}`;
  const insertIfNew: Dialect['insertIfNew'] = function* (table, row) {
    return (yield* change(insertUnlessThere(table, row))) > 0;
  };
  return {
    now,
    bind: (value, values) => `$${values.push(value)}`,
    hasHexText: false,
    text: (column) => column,
    byIndex: raw,
    onConflict: (key) => raw(`ON CONFLICT (${key}) DO UPDATE SET`),
    incoming: (column) => raw(`excluded.${column}`),
    change,
    delete: (selection) => change(sql`DELETE FROM ${selection.table} WHERE ${where(selection)}`),
    deleteByKey: (table, condition) => sql`DELETE FROM ${raw(table)} WHERE ${condition}`,
    insertIfNew,
    record: (table, key, addedAt) => insertIfNew(table, { ...key, added_at: addedAt }),
  } satisfies Partial<Dialect>;
}
