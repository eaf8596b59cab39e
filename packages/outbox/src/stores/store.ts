import { types } from 'node:util';
import { checkArguments, is, type Schema, type Clock, backoff, sleep } from '#internal';
import { ConfigError } from 'leveret';
import { Claims } from '../sql/claims.js';
import type { Dialect } from '../sql/dialect.js';
import { type Addition, expectKnown, readVersion, tableName, type Tables, tablesOf } from '../sql/schema.js';
import { ScheduleStatements } from '../sql/schedule-statements.js';
import { raw, Sql, MovedTime } from '../sql/sql.js';
import { Statements } from '../sql/statements.js';
import type { ColumnType, TableDefinition } from '../sql/table-definition.js';
import { checkTableDefinition, Table } from '../sql/table.js';
import { type Job, type Step, type Work } from '../sql/work.js';
import { isConflict } from './database-errors.js';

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

const MAX_CONFLICTS = 20;

const workSchema = is.code(
  'a generator function that is not async. In place of await, write yield* step(promise)',
  (value) => types.isGeneratorFunction(value) && !types.isAsyncFunction(value),
);

/** @internal A relay, as its store sees it. */
export interface Watcher {
  /** Called when rows may have been added. */
  readonly wake: () => void;
  /** Told whether the commits of other processes are announced, so that the relay need not poll for them. */
  readonly setListening: (isListening: boolean) => void;
  readonly complain: (error: unknown) => void;
  readonly signal: AbortSignal;
}

/** @internal About a call in a transaction of the user's. */
export interface CallFacts {
  /** What `leaseOf` gave when the call was made. Default: the call is made now. */
  readonly lease?: unknown;
  /** It reads no result, so it needs no round trip first, and is queued before whatever its caller does next. */
  readonly onlyInserts?: boolean;
}

/** The base class of all stores. A store holds the tables of the outbox and the inbox in your database. */
export abstract class Store {
  /** Type information for the compiler: what a transaction is. It has no value at run time. */
  declare readonly '~transaction': unknown;
  /** @internal */
  readonly tables: Tables;
  /** @internal */
  readonly sql: Statements;
  /** @internal */
  readonly claims: Claims;
  /** @internal */
  readonly schedules: ScheduleStatements;
  /** @internal */
  readonly dialect: Dialect;
  /** @internal That of the application whose outbox it holds. */
  clock: Clock | undefined;
  readonly #ownTables = new Map<string, Addition>();
  /** Set by `migrate()`: the tables that were defined after it. */
  #lateTables: Set<Addition> | undefined;

  /** @internal */
  constructor(base: Dialect, prefix?: string, schema?: string) {
    const dialect = (this.dialect = { ...base, now: new MovedTime(base.now, () => this.clock?.offset ?? 0) });
    this.tables = tablesOf(prefix, schema);
    this.sql = new Statements(this.tables, dialect);
    this.claims = new Claims(this.tables.outbox, dialect);
    this.schedules = new ScheduleStatements(this.tables, dialect);
  }

  /** Creates the tables, or brings them up to date. Several processes may call it concurrently. */
  async migrate(): Promise<void> {
    const { schema } = this.dialect;
    const { tables } = this;
    await this.#alter(function* () {
      if ((yield* readVersion(schema, tables)) > 0) return;
      if (tables.schema !== undefined) yield* schema.createSchema!(tables.schema);
      yield* execute(schema.create(tables));
    });
    for (const table of this.#ownTables.values()) await this.#add(table);
    this.#lateTables = new Set();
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
    const { schema } = this.dialect;
    const isNew = expectKnown(from, this.tables) === 0;
    const additions = schema.additions(this.tables).filter((addition) => !(isNew && addition.isPartOfCreate));
    const name = this.tables.schema;
    const first = isNew
      ? [...(name === undefined ? [] : [`CREATE SCHEMA IF NOT EXISTS "${name}"`]), ...schema.create(this.tables)]
      : [];
    return [...first, ...[...additions, ...this.#ownTables.values()].flatMap(({ statements }) => statements)]
      .map((statement) => `${statement};\n`)
      .join('');
  }

  /**
   * Adds the table `<prefix>_<name>` to those that `migrate()` and `migrationSql()` create. Its methods work alike on every
   * database, inside `transaction()` and `read()`. If `migrate()` has run already, the next of those calls creates the table.
   *
   * @example
   * const counters = store.defineTable('counter', { columns: { name: 'key', value: 'integer' }, primaryKey: ['name'] });
   */
  defineTable<const Columns extends Record<string, ColumnType>>(
    name: string,
    definition: TableDefinition<Columns>,
  ): Table<Columns> {
    checkTableDefinition(name, definition as unknown as TableDefinition, [...this.#ownTables.keys()]);
    const { tables } = this;
    const { schema } = this.dialect;
    const statements = schema.createTable(tables, name, definition as unknown as TableDefinition);
    const addition = { name, statements, isThere: () => schema.hasTable(tables, name) };
    this.#ownTables.set(name, addition);
    this.#lateTables?.add(addition);
    return new Table(tableName(tables, name), definition.columns, this.dialect);
  }

  /**
   * Runs `work` in a new transaction, commits, and resolves to its result. If `work` throws, rolls back and rejects. It is
   * a generator, so that the same code also runs in SQLite's synchronous transactions. It runs again after a deadlock or
   * a serialisation failure, and on SQLite while the database is busy.
   *
   * @example
   * await store.transaction(function* (trx) {
   *   if (yield* counters.insert({ name: 'orders', value: 0 })) yield* step(outbox.add(trx, message));
   * });
   */
  async transaction<T>(work: (transaction: this['~transaction']) => Step<T>): Promise<T> {
    const call = 'store.transaction()';
    checkArguments(call, [workSchema, work]);
    await this.#addLateTables();
    const job = (transaction: unknown) => {
      // A call that has caught an error of its own may have left a transaction that the database has rolled back.
      const expectOpen = () => this.within(call, transaction, () => this.schedules.now());
      return endingAtFailure(work(transaction as this['~transaction']), expectOpen);
    };
    for (let conflicts = 0; ; conflicts++) {
      try {
        return await this.transact(job);
      } catch (error) {
        if (!isConflict(error) || conflicts === MAX_CONFLICTS) throw error;
        await sleep(backoff(conflicts - 2, 200));
      }
    }
  }

  /**
   * Runs steps that only read, outside a transaction, which saves two round trips.
   *
   * @example
   * const [row] = await store.read(() => counters.select({ name: 'orders' }));
   */
  async read<T>(work: () => Step<T>): Promise<T> {
    checkArguments('store.read()', [is.function, work]);
    await this.#addLateTables();
    return this.run(work as Job<T>);
  }

  /** The application's clock, in milliseconds since 1970. It needs no query, and a MemoryBroker moves it. */
  date(): number {
    return this.clock?.date() ?? Date.now();
  }

  /** A step that gives the database's clock, in milliseconds since 1970. */
  now(): Step<number> {
    return this.schedules.now();
  }

  /** @internal */
  async expectCurrent(): Promise<void> {
    if ((await this.run(() => readVersion(this.dialect.schema, this.tables))) > 0) return;
    throw new ConfigError(
      `The table ${this.tables.outbox} does not exist. Call store.migrate() first, or run store.migrationSql() in your own migration.`,
    );
  }

  /** @internal Does a job in a transaction of its own. Such transactions take turns, across processes. */
  inTurn<T>(job: Job<T>): Promise<T> {
    return this.transact(() => this.dialect.inTurn(this.tables, job));
  }

  /** @internal Whether a relay should ask for new rows often, while it is not listening for commits. */
  abstract readonly needsPolling: boolean;

  /** @internal How long one statement may take, in milliseconds. */
  abstract readonly timeout: number;

  /** @internal Does a job outside any transaction. */
  abstract run<T>(job: Job<T>): Promise<T>;

  /** @internal Does a job in a transaction of its own. */
  abstract transact<T>(job: (transaction: unknown) => Step<T>): Promise<T>;

  /** @internal Does a job in the user's transaction, which `call` was given. */
  abstract within<T>(call: string, transaction: unknown, job: Job<T>, facts?: CallFacts): T | Promise<T>;

  /** @internal If the store's calls return promises, turns an error that `call` throws into a rejection. */
  abstract answer<T>(call: () => T | Promise<T>): T | Promise<T>;

  /** @internal Resolves once the watcher's signal has aborted. */
  abstract watch(watcher: Watcher): Promise<void>;

  async #addLateTables(): Promise<void> {
    for (const table of this.#lateTables ?? []) {
      await this.#add(table);
      this.#lateTables!.delete(table);
    }
  }

  #add(addition: Addition): Promise<void> {
    const { schema } = this.dialect;
    return this.#alter(function* () {
      if ((yield* addition.isThere()) || (addition.isTooCostly && (yield* addition.isTooCostly()))) return;
      yield* schema.limitBlocking?.() ?? [];
      yield* execute(addition.statements);
    });
  }

  #alter(job: Job<void>): Promise<void> {
    const { schema } = this.dialect;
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

/** A failed step ends the work, which cannot catch it: the database may have rolled back, and COMMIT would not say so. */
function* endingAtFailure<T>(steps: Step<T>, expectOpen: () => unknown): Step<T> {
  try {
    for (let next = steps.next(); ;) {
      if (next.done) return next.value;
      const result = yield next.value;
      if (!(next.value instanceof Sql)) yield expectOpen();
      next = steps.next(result);
    }
  } finally {
    steps.return(undefined as T);
  }
}
