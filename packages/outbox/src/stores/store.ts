import { checkArguments, is, type Schema } from '#internal';
import { ConfigError } from 'leveret';
import type { Dialect } from '../sql/dialect.js';
import { type Addition, expectKnown, readVersion, type Tables, tablesOf } from '../sql/schema.js';
import { ScheduleStatements } from '../sql/schedule-statements.js';
import { raw } from '../sql/sql.js';
import { Statements } from '../sql/statements.js';
import type { Job, Work } from '../sql/work.js';

/** The options that every store takes. */
export interface StoreOptions {
  /**
   * The prefix of the table names: `<prefix>_outbox`, `<prefix>_inbox`, `<prefix>_schedule` and `<prefix>_version`.
   * Default: `leveret`.
   */
  readonly prefix?: string;
}

/** @internal */
export const prefixSchema: Schema = is.code(
  'up to 40 lower-case letters, digits and underscores, with a letter first',
  (value) => typeof value === 'string' && /^[a-z][a-z0-9_]{0,39}$/.test(value),
);

/** @internal */
export const storeSchema: Schema = is.code(
  'a SqlStore, a PostgresStore or a SqliteStore',
  (value) => value instanceof Store,
);

/** The base class of all stores. A store holds the tables of the outbox and the inbox in your database. */
export abstract class Store {
  /** @internal */
  readonly tables: Tables;
  /** @internal */
  readonly sql: Statements;
  /** @internal */
  readonly schedules: ScheduleStatements;
  readonly #dialect: Dialect;

  /** @internal */
  constructor(dialect: Dialect, prefix?: string) {
    this.#dialect = dialect;
    this.tables = tablesOf(prefix);
    this.sql = new Statements(this.tables, dialect);
    this.schedules = new ScheduleStatements(this.tables, dialect);
  }

  /** Creates the tables, or brings them up to date. Several processes may call it concurrently. */
  async migrate(): Promise<void> {
    const { schema } = this.#dialect;
    const { tables } = this;
    await this.#alter(function* () {
      if ((yield* readVersion(schema, tables)) === 0) yield* execute(schema.create(tables));
    });
    // Everything else works without an addition, so a database user who may not create one can still start.
    for (const addition of schema.additions(tables)) {
      await this.#add(addition).catch((error: unknown) => {
        if (addition.name === tables.schedule) this.schedules.whyMissing = error;
      });
    }
  }

  /**
   * Returns the SQL that `migrate()` runs, for your own migration tool. `from` is the version of the existing tables.
   * Default: 0, which means that there are no tables.
   */
  migrationSql(from = 0): string {
    checkArguments('store.migrationSql()', [is.integer(0), from]);
    const { schema } = this.#dialect;
    const isNew = expectKnown(from, this.tables) === 0;
    const additions = schema.additions(this.tables).filter((addition) => !(isNew && addition.isPartOfCreate));
    return [...(isNew ? schema.create(this.tables) : []), ...additions.flatMap(({ statements }) => statements)]
      .map((statement) => `${statement};\n`)
      .join('');
  }

  /** @internal */
  async expectCurrent(): Promise<void> {
    if ((await this.run(() => readVersion(this.#dialect.schema, this.tables))) > 0) return;
    throw new ConfigError(
      `The table ${this.tables.outbox} does not exist. Call store.migrate() first, or run store.migrationSql() in your own migration.`,
    );
  }

  /** @internal Does a job in a transaction of its own. Such transactions take turns, across processes. */
  inTurn<T>(job: Job<T>): Promise<T> {
    return this.transact(() => this.#dialect.inTurn(this.tables, job));
  }

  /** @internal Whether a relay learns of a commit only by asking, and so should ask often. */
  abstract readonly needsPolling: boolean;

  /** @internal Does a job outside any transaction. */
  abstract run<T>(job: Job<T>): Promise<T>;

  /** @internal Does a job in a transaction of its own. */
  abstract transact<T>(job: Job<T>): Promise<T>;

  /** @internal Does a job in the user's transaction, which `call` was given. */
  abstract within<T>(call: string, transaction: unknown, job: Job<T>): T | Promise<T>;

  /** @internal If the store's calls return promises, turns an error that `call` throws into a rejection. */
  abstract answer<T>(call: () => T | Promise<T>): T | Promise<T>;

  /** @internal Calls `wake` when rows may have been added, until the signal aborts. */
  abstract watch(wake: () => void, complain: (error: unknown) => void, signal: AbortSignal): Promise<void>;

  #add(addition: Addition): Promise<void> {
    const { schema } = this.#dialect;
    return this.#alter(function* () {
      if (yield* addition.isThere()) return;
      yield* schema.limitWaiting?.() ?? [];
      yield* execute(addition.statements);
    });
  }

  #alter(job: Job<void>): Promise<void> {
    const { schema } = this.#dialect;
    if (!schema.isTransactional) return this.run(job);
    return this.transact(function* () {
      yield* schema.lock?.() ?? [];
      yield* job();
    });
  }
}

function* execute(statements: readonly string[]): Work<void> {
  for (const statement of statements) yield raw(statement);
}
