import { Changes, checkArguments, is, sleep, until } from '#internal';
import { ConfigError } from 'leveret';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Row, rowsOf } from '../sql/row.js';
import { type SqlStatement, WakingSql } from '../sql/sql.js';
import { SQLITE } from '../sql/sqlite.js';
import { type Job, runSync, type Step } from '../sql/work.js';
import { prefixSchema, Store, type StoreOptions, type Watcher } from './store.js';

/** The part of better-sqlite3's Statement that Leveret uses. */
export interface SqliteStatement {
  /** Whether the statement returns rows. */
  readonly reader: boolean;
  /** Runs the statement and returns its rows. */
  all(values: object): unknown[];
  /** Runs a statement that returns no rows. */
  run(values: object): unknown;
}

/** The part of better-sqlite3's Database that Leveret uses. */
export interface SqliteDatabase {
  /** Whether a transaction is open. */
  readonly inTransaction: boolean;
  /** Whether the database is in memory. */
  readonly memory?: boolean;
  /** Compiles one statement. */
  prepare(text: string): SqliteStatement;
  /** Runs several statements. */
  exec(text: string): unknown;
  /** Runs a `PRAGMA`. */
  pragma(text: string, options?: { simple: boolean }): unknown;
}

const TIMEOUT = 5000;
/** A value of `PRAGMA synchronous`. */
const FULL = 2;

const databaseSchema = is.code(
  'a better-sqlite3 Database',
  (value) => typeof (value as Partial<SqliteDatabase> | undefined)?.inTransaction === 'boolean',
);
const optionsSchema = is.object<StoreOptions>({ prefix: prefixSchema });

/** Stores the outbox and the inbox in SQLite, using better-sqlite3. The store never closes the database. */
export class SqliteStore extends Store {
  /** Type information for the compiler. */
  declare readonly '~transaction': SqliteDatabase;
  /** @internal */
  readonly needsPolling = false;
  /** @internal */
  readonly timeout = TIMEOUT;
  readonly #database: SqliteDatabase;
  readonly #prepared = new WeakMap<SqliteDatabase, Map<string, SqliteStatement>>();
  readonly #added = new Changes();

  constructor(database: SqliteDatabase, options: StoreOptions = {}) {
    checkArguments('new SqliteStore()', [databaseSchema, database], [optionsSchema, options]);
    super(SQLITE, options.prefix);
    this.#database = database;
  }

  /** @internal */
  run<T>(job: Job<T>): Promise<T> {
    return this.#whenFree(() => this.#do(job));
  }

  /** @internal */
  transact<T>(job: (transaction: unknown) => Step<T>): Promise<T> {
    const database = this.#database;
    return this.#whenFree(() => {
      database.exec('BEGIN IMMEDIATE');
      try {
        const result = this.#do(() => job(database));
        database.exec('COMMIT');
        return result;
      } finally {
        if (database.inTransaction) database.exec('ROLLBACK');
      }
    });
  }

  /** @internal */
  within<T>(call: string, transaction: unknown, job: Job<T>): T {
    return this.#do(job, expectTransaction(call, transaction));
  }

  /** @internal */
  answer<T>(call: () => T | Promise<T>): T | Promise<T> {
    return call();
  }

  /** @internal */
  async watch({ wake, signal }: Watcher): Promise<void> {
    const unsubscribe = this.#added.subscribe(wake);
    await until(() => false, [], { signal });
    unsubscribe();
  }

  /** The connection is shared: inside the user's open transaction, a relay would see rows that may yet be rolled back. */
  async #whenFree<T>(work: () => T): Promise<T> {
    // Nothing here waits for I/O, so a loop of calls would starve the process.
    await nextTurn();
    const deadline = performance.now() + TIMEOUT;
    for (; ; await sleep(1)) {
      try {
        if (!this.#database.inTransaction) return this.#withoutBlocking(work);
      } catch (error) {
        if (!String((error as { code?: unknown }).code).startsWith('SQLITE_BUSY')) throw error;
      }
      if (performance.now() < deadline) continue;
      throw new ConfigError(
        `Other transactions have kept the SQLite database busy for ${TIMEOUT / 1000} s. Keep your transactions shorter.`,
      );
    }
  }

  /** SQLite waits for a lock by stopping the thread, and whoever holds the lock may need this thread to let go. */
  #withoutBlocking<T>(work: () => T): T {
    const timeout = Number(this.#database.pragma('busy_timeout', { simple: true }));
    this.#database.pragma('busy_timeout = 0');
    try {
      return work();
    } finally {
      this.#database.pragma(`busy_timeout = ${timeout}`);
    }
  }

  #do<T>(job: () => Step<T>, database = this.#database): T {
    expectDurable(database);
    return runSync(job(), (statement) => {
      if (statement instanceof WakingSql) this.#added.notify();
      return this.#execute(statement.render(SQLITE.bind), database);
    });
  }

  #execute({ text, values }: SqlStatement, database: SqliteDatabase): Row[] {
    const cache = this.#prepared.get(database) ?? new Map<string, SqliteStatement>();
    const prepared = cache.get(text) ?? database.prepare(text);
    this.#prepared.set(database, cache.set(text, prepared));
    // To SQLite, $1 is a parameter with the name "1".
    const named = Object.fromEntries(values.map((value, index) => [index + 1, value]));
    if (prepared.reader) return rowsOf(prepared.all(named), false);
    prepared.run(named);
    return [];
  }
}

/** At each use, since `journal_mode = WAL` lowers the setting whenever it is run. */
function expectDurable(database: SqliteDatabase): void {
  if (database.memory || Number(database.pragma('synchronous', { simple: true })) >= FULL) return;
  throw new ConfigError(
    "SQLite's setting synchronous is below FULL, so a power cut could undo a commit whose message has been sent or " +
      "acknowledged. Run db.pragma('synchronous = FULL') after opening the database.",
  );
}

function expectTransaction(call: string, given: unknown): SqliteDatabase {
  checkArguments(call, [databaseSchema, given]);
  if ((given as SqliteDatabase).inTransaction) return given as SqliteDatabase;
  throw new ConfigError(
    `${call}: the database is not in a transaction. Call it inside db.transaction(), or after BEGIN.`,
  );
}
