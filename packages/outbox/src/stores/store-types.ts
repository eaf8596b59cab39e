import type { PostgresPoolClient } from '../adapters/pg-types.js';
import type { PostgresStore } from './postgres-store.js';
import type { SqlStore } from './sql-store.js';
import type { SqliteDatabase } from './sqlite-store.js';

/** What a store's calls take as the transaction that they write in. */
export type TransactionOf<S> = S extends SqlStore<infer Transaction> ? Transaction : SqliteDatabase;

/** The same, for the calls that wait inside the transaction. SQLite's transactions cannot wait, so it has none. */
export type AsyncTransactionOf<S> = S extends SqlStore<infer Transaction> ? Transaction : never;

/** The transaction that `inbox.once()` begins. */
export type OwnTransactionOf<S> = S extends PostgresStore ? Pick<PostgresPoolClient, 'query'> : AsyncTransactionOf<S>;

/** A promise of `T`, or on SQLite `T` itself, since its `transaction()` callbacks cannot wait. */
export type StoreResult<S, T> = S extends SqlStore<infer _Transaction> ? Promise<T> : T;
