import type { PostgresStore, PostgresTransaction } from './postgres-store.js';
import type { SqliteDatabase } from './sqlite-store.js';

/** What a store's calls take as the transaction that they write in. */
export type TransactionOf<S> = S extends PostgresStore ? PostgresTransaction : SqliteDatabase;

/** A promise of `T`, or on SQLite `T` itself, since its `transaction()` callbacks cannot wait. */
export type StoreResult<S, T> = S extends PostgresStore ? Promise<T> : T;
