import { checkArguments, is } from '#internal';
import { isPgPool, pgAdapter } from '../adapters/pg.js';
import type { PostgresPool, PostgresTransaction } from '../adapters/pg-types.js';
import { SqlStore, type SqlStoreOptions, sqlStoreSchema } from './sql-store.js';

/** Stores the outbox and the inbox in PostgreSQL, using `pg`. The store never ends the pool. */
export class PostgresStore extends SqlStore<PostgresTransaction> {
  /** Type information for the compiler. */
  declare readonly '~driver': 'pg';

  constructor(pool: PostgresPool, options: SqlStoreOptions = {}) {
    checkArguments('new PostgresStore()', [is.code('a pg Pool', isPgPool), pool], [sqlStoreSchema, options]);
    super(pgAdapter(pool), options);
  }
}
