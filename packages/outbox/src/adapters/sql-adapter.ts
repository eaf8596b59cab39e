import { checkArguments, is, type Schema } from '#internal';
import { ConfigError } from 'leveret';
import type { SqlStatement } from '../sql/sql.js';
import type { PostgresPoolClient } from './pg-types.js';

/** The databases that a SqlStore works on. */
export type SqlDialect = 'postgres' | 'mysql';

/**
 * Lets a SqlStore work through a database library. `checkSqlAdapter()` of `leveret/testing` proves one.
 * `Transaction` is what the library gives to the code inside a transaction.
 */
export interface SqlAdapter<Transaction> {
  /** Which SQL it is sent. */
  readonly dialect: SqlDialect;
  /** Runs a statement in the transaction, or with none by itself. Gives its rows, and `[]` if it has none. */
  query(statement: SqlStatement, transaction?: Transaction): Promise<readonly unknown[]>;
  /** Runs `work` in a new transaction, on a connection of its own. Commits, or rolls back and throws what it threw. */
  transaction<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;
  /**
   * Gives `undefined` for an open transaction. For anything else, it gives a sentence or two for the error message. It is
   * asked right before each write, one call at a time.
   */
  whyNotInTransaction(given: unknown): string | undefined | Promise<string | undefined>;
  /** On PostgreSQL, takes a `pg` client out of the pool, for a relay to LISTEN on. Without it, relays poll. */
  connect?(): Promise<PostgresPoolClient>;
  /** @internal False if the user may have closed the database, and a query would then do harm. Default: true. */
  mayQueryUnasked?(): boolean;
}

/** The options of an adapter. */
export interface SqlAdapterOptions {
  /** Default: what the library says. */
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
    `${call}: a SqlStore works on PostgreSQL and MySQL, and this database is ${typeof told === 'string' ? told : 'unknown'}. ` +
      "If it is one of the two, give { dialect: 'postgres' } or { dialect: 'mysql' }. For SQLite, use a SqliteStore.",
  );
}
