import type { PostgresPoolClient } from '../adapters/pg-types.js';
import type { PostgresStore } from './postgres-store.js';
import type { SqlStore } from './sql-store.js';
import type { SqliteDatabase } from './sqlite-store.js';

/** The type of the transaction that you pass to calls such as `outbox.add()` and `inbox.record()`. */
export type TransactionOf<S> = S extends SqlStore<infer Transaction> ? Transaction : SqliteDatabase;

/**
 * The transaction type for asynchronous calls, such as `outbox.convertAndSend()`. It is `never` on SQLite, whose
 * transactions are synchronous.
 */
export type AsyncTransactionOf<S> = S extends SqlStore<infer Transaction> ? Transaction : never;

/** The type of the transaction that `inbox.once()` passes to its callback. */
export type OwnTransactionOf<S> = S extends PostgresStore ? Pick<PostgresPoolClient, 'query'> : AsyncTransactionOf<S>;

/** A promise of `T`. On SQLite it is `T` itself, because SQLite's `transaction()` callbacks are synchronous. */
export type StoreResult<S, T> = S extends SqlStore<infer _Transaction> ? Promise<T> : T;
