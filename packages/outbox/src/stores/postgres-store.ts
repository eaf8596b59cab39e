import { checkArguments, is } from '#internal';
import { ConfigError } from 'leveret';
import { isPgPool, pgAdapter } from '../adapters/pg.js';
import type { PostgresPool, PostgresTransaction } from '../adapters/pg-types.js';
import { SqlStore, type SqlStoreOptions, sqlStoreSchema } from './sql-store.js';

/** Stores the outbox and the inbox in PostgreSQL, using `pg`. The store never ends the pool. */
export class PostgresStore extends SqlStore<PostgresTransaction> {
  readonly #lacksConnectionToListen: boolean;

  constructor(pool: PostgresPool, options: SqlStoreOptions = {}) {
    checkArguments('new PostgresStore()', [is.code('a pg Pool', isPgPool), pool], [sqlStoreSchema, options]);
    super(pgAdapter(pool), options);
    this.#lacksConnectionToListen = options.notify !== false && pool.options?.max === 1;
  }

  /** @internal */
  override async expectCurrent(): Promise<void> {
    if (this.#lacksConnectionToListen) {
      throw new ConfigError(
        "A relay would keep the pool's only connection for LISTEN. Raise the pool's max, or set notify: false on the store.",
      );
    }
    await super.expectCurrent();
  }
}
