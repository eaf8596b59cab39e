import { checkArguments, is, type Schema } from '#internal';
import { ConfigError } from 'leveret';
import type { Sql, SqlStatement } from '../sql/sql.js';
import type { PostgresPoolClient } from './pg-types.js';

/** The databases that a SqlStore supports. */
export type SqlDialect = 'postgres' | 'mysql';

/**
 * Connects a SqlStore to a database library. `Transaction` is the object that the library passes to the code inside a
 * transaction. Test your own adapter with `checkSqlAdapter()` from `leveret/testing`.
 */
export interface SqlAdapter<Transaction> {
  /** The SQL dialect of the statements that the store passes to `query()`. */
  readonly dialect: SqlDialect;
  /**
   * Runs a statement in `transaction`, or outside any transaction if that is undefined. Resolves to the rows, or to
   * `[]` if there are none.
   */
  query(statement: SqlStatement, transaction?: Transaction): Promise<readonly unknown[]>;
  /**
   * Runs `work` in a new transaction on its own connection, commits, and resolves to the result of `work`. If `work`
   * throws, rolls back and rethrows the error.
   */
  transaction<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;
  /**
   * Returns `undefined` if `given` is an open transaction. Otherwise returns a sentence or two for the error message.
   * The store calls it just before each write, one call at a time.
   */
  whyNotInTransaction(given: unknown): string | undefined | Promise<string | undefined>;
  /**
   * On PostgreSQL, checks a `pg` client out of the pool, so that a relay can LISTEN on it. Without this method, relays
   * poll.
   */
  connect?(): Promise<PostgresPoolClient>;
  /** @internal False if the user may have closed the database, and a query would then do harm. Default: true. */
  mayQueryUnasked?(): boolean;
  /** @internal Checks a connection out of the pool. Without it, the store cannot close one that has gone silent. */
  borrow?: (() => Promise<Session<Transaction>>) | undefined;
  /** @internal For LISTEN, on a pool that is not pg's: how many connections it could still lend, less those waited for. */
  spare?: (() => number) | undefined;
  /** @internal The pool of pg, if the library has one. */
  readonly pgPool?: unknown;
  /** @internal A value that changes when the pool lends this same object to somebody else. */
  leaseOf?(given: unknown): unknown;
}

/** @internal What a session knows of a transaction that it has begun together with an INSERT. */
export interface Opening {
  readonly isInserted: boolean;
  /** True only if the transaction is certainly still open, and has not failed. It needs no round trip. */
  isIntact(): boolean;
}

/** @internal The library, bound to one connection of its pool. */
export interface Session<Transaction> extends Pick<SqlAdapter<Transaction>, 'query'> {
  /** The driver's own. */
  readonly connection?: object;
  /** A session that can save a round trip sends `insert` with BEGIN, and gives `work` an Opening. Others ignore it. */
  transaction<T>(work: (transaction: Transaction, opening?: Opening) => Promise<T>, insert?: Sql): Promise<T>;
  /** A broken connection must not be lent again. */
  release(isBroken: boolean): void;
}

/** @internal For an adapter that cannot lend a connection. */
export function sessionOf<Transaction>(adapter: SqlAdapter<Transaction>): Session<Transaction> {
  return {
    query: adapter.query.bind(adapter),
    // A library may pass its callback further arguments, which must not be taken for an Opening.
    transaction: (work) => adapter.transaction((transaction) => work(transaction)),
    release() {},
  };
}

/** @internal A copy such as `{ ...adapter, query }` must lack `borrow`, whose sessions would bypass what it replaces. */
export function sealed<Transaction>(adapter: SqlAdapter<Transaction>): SqlAdapter<Transaction> {
  return Object.defineProperty(adapter, 'borrow', { enumerable: false });
}

/** The options of an adapter. */
export interface SqlAdapterOptions {
  /** The database's SQL dialect. Default: the dialect that the library reports. */
  readonly dialect?: SqlDialect;
}

const dialectSchema = is.choice('postgres', 'mysql');

/** @internal */
export const adapterSchema: Schema = is.code(
  'a SqlAdapter, such as knexAdapter(knex): an object with a dialect ("postgres" or "mysql"), query(), transaction() ' +
    'and whyNotInTransaction()',
  (value) =>
    hasMethods(value, 'query', 'transaction', 'whyNotInTransaction') &&
    ['postgres', 'mysql'].includes((value as SqlAdapter<unknown>).dialect),
);

/** @internal */
export function hasMethods(value: unknown, ...names: readonly string[]): boolean {
  return names.every((name) => typeof (value as Record<string, unknown> | null | undefined)?.[name] === 'function');
}

/** @internal `told` is the library's own name for its database. */
export function chooseDialect(call: string, told: unknown, options: SqlAdapterOptions): SqlDialect {
  checkArguments(call, [is.object<SqlAdapterOptions>({ dialect: dialectSchema }), options]);
  if (options.dialect) return options.dialect;
  if (typeof told === 'string' && /^(postgres|pg)/i.test(told)) return 'postgres';
  if (typeof told === 'string' && /^mysql/i.test(told)) return 'mysql';
  throw new ConfigError(
    `${call}: a SqlStore supports PostgreSQL and MySQL, but this database is ${typeof told === 'string' ? told : 'unknown'}. ` +
      "If it is one of the two, pass { dialect: 'postgres' } or { dialect: 'mysql' }. For SQLite, use a SqliteStore.",
  );
}

/** @internal After a failure the connection is closed, whatever state it is in. */
export async function inSession<Transaction, T>(
  borrow: () => Promise<Session<Transaction>>,
  work: (session: Session<Transaction>) => Promise<T>,
): Promise<T> {
  const session = await borrow();
  let isBroken = true;
  try {
    const result = await work(session);
    isBroken = false;
    return result;
  } finally {
    session.release(isBroken);
  }
}
