import { checkArguments, is, type Schema } from '#internal';
import { ConfigError } from 'leveret';
import { type Dialect, migrationSql, type Tables, VERSION } from './schema.js';
import { type Row, type Statement, Statements } from './statements.js';

/** The options that every store takes. */
export interface StoreOptions {
  /** The tables are `<prefix>_outbox`, `<prefix>_inbox` and `<prefix>_version`. Default: `leveret`. */
  readonly prefix?: string;
}

/** @internal */
export const prefixSchema: Schema = is.code(
  'up to 40 lower-case letters, digits and underscores, with a letter first',
  (value) => typeof value === 'string' && /^[a-z][a-z0-9_]{0,39}$/.test(value),
);

/** @internal */
export const storeSchema: Schema = is.code('a PostgresStore or a SqliteStore', (value) => value instanceof Store);

/** The tables of the outbox and the inbox, in your database. */
export abstract class Store {
  /** @internal */
  readonly tables: Tables;
  /** @internal */
  readonly sql: Statements;
  readonly #dialect: Dialect;

  /** @internal */
  constructor(dialect: Dialect, prefix = 'leveret') {
    this.#dialect = dialect;
    this.tables = { outbox: `${prefix}_outbox`, inbox: `${prefix}_inbox`, version: `${prefix}_version` };
    this.sql = new Statements(this.tables, dialect);
  }

  /** Creates the tables, or brings them up to date. Several processes may call it at once. */
  abstract migrate(): Promise<void>;

  /** What `migrate()` runs on tables of version `from`, for a migration tool of your own. Default: 0, no tables. */
  migrationSql(from = 0): string {
    checkArguments('store.migrationSql()', [is.integer(0), from]);
    return migrationSql(from, this.tables, this.#dialect);
  }

  /** @internal */
  async expectCurrent(): Promise<void> {
    const version = await this.version();
    if (this.migrationSql(version) === '') return;
    throw new ConfigError(
      `${this.tables.outbox} ${version ? `has version ${version}, not ${VERSION}` : 'does not exist'}. Call ` +
        'store.migrate() first, or run store.migrationSql() in your own migration.',
    );
  }

  /** @internal */
  abstract version(): Promise<number>;

  /** @internal Adds rows to the outbox in the user's transaction. */
  abstract insert(transaction: unknown, rows: readonly (readonly unknown[])[]): void | Promise<void>;

  /** @internal Adds an id to the inbox in the user's transaction, and says whether it is new. */
  abstract record(transaction: unknown, consumer: string, id: string): boolean | Promise<boolean>;

  /** @internal Runs a statement by itself, outside any transaction of the user's. */
  abstract run(statement: Statement): Promise<Row[]>;

  /** @internal Runs statements in a transaction of their own. Such transactions take turns, across processes. */
  abstract inTurn(statements: readonly Statement[]): Promise<Row[][]>;

  /** @internal Calls `wake` when rows may have been added, until the signal aborts. */
  abstract watch(wake: () => void, complain: (error: unknown) => void, signal: AbortSignal): Promise<void>;
}
