import {
  mysql2Adapter,
  PostgresStore,
  type SqlAdapter,
  SqlStore,
  typeormAdapter,
  type SqlStoreOptions,
} from 'leveret/outbox';
import { createPool } from 'mysql2/promise';
import type pg from 'pg';
import { inTransaction, openPool } from './pool.js';

export const STORES = ['pg', 'typeorm', 'mysql2'] as const;

/** A store, and the application's own way to the same database. */
export interface OpenStore {
  readonly store: SqlStore<unknown>;
  transaction<T>(work: (tx: unknown) => Promise<T>): Promise<T>;
  query(text: string, tx?: unknown): Promise<Record<string, unknown>[]>;
  close(): Promise<void>;
}

/** `mysql2` is on MySQL, and the others are on PostgreSQL. */
export async function openStore(
  library: (typeof STORES)[number],
  url: string,
  options: SqlStoreOptions = {},
): Promise<OpenStore> {
  if (library === 'mysql2') {
    const pool = createPool(url);
    return through(mysql2Adapter(pool), options, () => pool.end());
  }
  if (library === 'typeorm') {
    const { DataSource } = await import('typeorm');
    const source = await new DataSource({ type: 'postgres', url }).initialize();
    return through(typeormAdapter(source), options, () => source.destroy());
  }
  const pool = openPool(url);
  return {
    store: new PostgresStore(pool, options),
    transaction: (work) => inTransaction(pool, work),
    query: async (text, tx) => (await ((tx as pg.PoolClient | undefined) ?? pool).query(text)).rows,
    close: () => pool.end(),
  };
}

function through(adapter: SqlAdapter<unknown>, options: SqlStoreOptions, close: () => Promise<void>): OpenStore {
  return {
    store: new SqlStore(adapter, options),
    transaction: (work) => adapter.transaction(work),
    query: async (text, tx) => (await adapter.query({ text, values: [] }, tx)) as Record<string, unknown>[],
    close,
  };
}
