import { checkArguments, is, type Schema } from '#internal';
import { ConfigError } from 'leveret';
import { adapterSchema, type SqlAdapter } from '../adapters/sql-adapter.js';
import type { Dialect } from '../sql/dialect.js';
import { MYSQL } from '../sql/mysql.js';
import { POSTGRES } from '../sql/postgres.js';
import { type Row, type Sql, WakingSql } from '../sql/sql.js';
import { type Job, runAsync } from '../sql/work.js';
import { CommitNotifier } from './commit-notifier.js';
import { listenForCommits } from './listen-for-commits.js';
import { prefixSchema, Store, type StoreOptions } from './store.js';

/** The options of a SqlStore. */
export interface SqlStoreOptions extends StoreOptions {
  /**
   * Whether relays learn of a commit immediately, instead of at their next `pollInterval`. On PostgreSQL this uses
   * NOTIFY, and each relay holds one of the pool's connections for LISTEN. Default: true.
   */
  readonly notify?: boolean;
}

/** @internal */
export const sqlStoreSchema: Schema = is.object<SqlStoreOptions>({ prefix: prefixSchema, notify: is.boolean });

const WRITE = /^(INSERT|DELETE)/;
const lastCalls = new WeakMap<object, Promise<unknown>>();
const DIALECTS = { postgres: POSTGRES, mysql: MYSQL };

/**
 * Stores the outbox and the inbox in PostgreSQL or MySQL, using your application's database library.
 *
 * @example
 * const store = new SqlStore(knexAdapter(knex));
 */
export class SqlStore<Transaction> extends Store {
  /** The adapter that the store runs its statements through. */
  protected readonly adapter: SqlAdapter<Transaction>;
  readonly #dialect: Dialect;
  readonly #notifies: boolean;
  readonly #notifier: CommitNotifier | undefined;

  constructor(adapter: SqlAdapter<Transaction>, options: SqlStoreOptions = {}) {
    checkArguments('new SqlStore()', [adapterSchema, adapter], [sqlStoreSchema, options]);
    super(DIALECTS[adapter.dialect], options.prefix);
    this.adapter = adapter;
    this.#dialect = DIALECTS[adapter.dialect];
    this.#notifies = options.notify ?? true;
    if (this.#notifies && adapter.dialect === 'postgres')
      this.#notifier = new CommitNotifier(this, () => adapter.mayQueryUnasked?.() ?? true);
  }

  /** @internal */
  get needsPolling(): boolean {
    return this.#notifies && !(this.#notifier && this.adapter.connect);
  }

  /** @internal */
  run<T>(job: Job<T>): Promise<T> {
    return this.do('The store', undefined, job);
  }

  /** @internal */
  transact<T>(job: Job<T>): Promise<T> {
    return this.begin((transaction) => this.do('The store', transaction, job));
  }

  /** @internal */
  begin<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.adapter.transaction(work);
  }

  /** @internal Calls on one transaction take turns, so that their checks do not disturb each other. */
  within<T>(call: string, transaction: unknown, job: Job<T>): Promise<T> {
    const work = () => this.do(call, transaction as Transaction, job, true);
    if (Object(transaction) !== transaction) return work();
    const key = transaction as object;
    const result = lastCalls.get(key)?.then(work, work) ?? work();
    const forget = () => lastCalls.get(key) === result && lastCalls.delete(key);
    lastCalls.set(key, result);
    result.then(forget, forget);
    return result;
  }

  /** @internal */
  async answer<T>(call: () => T | Promise<T>): Promise<T> {
    return call();
  }

  /** @internal A transaction of the user's can end at any moment, so it is checked at first and before each write. */
  do<T>(call: string, transaction: Transaction | undefined, job: Job<T>, isUsers = false): Promise<T> {
    let isFirst = true;
    const send = async (sql: Sql): Promise<unknown> => {
      const statement = sql.render(this.#dialect.bind);
      if (isUsers && (isFirst || WRITE.test(statement.text))) {
        isFirst = false;
        const answer = this.adapter.whyNotInTransaction(transaction);
        const problem = typeof answer === 'object' ? await answer : answer;
        if (problem !== undefined) throw new ConfigError(`${call}: ${problem}`);
      }
      return this.adapter.query(statement, transaction);
    };
    return runAsync(job(), async (statement) => {
      if (statement instanceof WakingSql) {
        await (this.#notifier ? this.#notifier.follow(statement, send) : send(statement));
        return [];
      }
      const rows = await send(statement);
      if (Array.isArray(rows)) return rows.map(withBuffers);
      throw new ConfigError(
        `${call}: query() did not return an array of rows. In an adapter it must resolve to an array, ` +
          'and in a PostgresTransaction to { rows }.',
      );
    });
  }

  /** @internal */
  async watch(wake: () => void, complain: (error: unknown) => void, signal: AbortSignal): Promise<void> {
    if (!this.#notifier) return;
    const connect = this.adapter.connect?.bind(this.adapter);
    await Promise.all([
      this.#notifier.watch(wake, signal),
      connect && listenForCommits(connect, this.tables.outbox, { wake, complain, signal }),
    ]);
  }
}

/** Prisma returns bytes as a plain Uint8Array. */
function withBuffers(row: Row): Row {
  for (const name in row) {
    const value = row[name];
    if (value instanceof Uint8Array && !Buffer.isBuffer(value))
      row[name] = Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  }
  return row;
}

/** @internal */
export function expectAsync(call: string, store: Store, instead: string): SqlStore<unknown> {
  if (store instanceof SqlStore) return store as SqlStore<unknown>;
  throw new ConfigError(`${call} is not available on SQLite, whose transactions are synchronous. ${instead}`);
}
