import { checkArguments, is, type Schema, toMillis } from '#internal';
import { ConfigError, type Duration } from 'leveret';
import { cutSilentHandshakes } from '../adapters/driver-connection.js';
import { adapterSchema, type Opening, sessionOf, type SqlAdapter } from '../adapters/sql-adapter.js';
import { ENDED } from '../adapters/transaction-probe.js';
import { MYSQL } from '../sql/mysql.js';
import { POSTGRES, summarized } from '../sql/postgres.js';
import { roundTrip } from '../sql/round-trip.js';
import { rowsOf } from '../sql/row.js';
import { type Sql, sql, type SqlStatement, WakingSql, Write } from '../sql/sql.js';
import { type Job, runAsync, type Step, type Work } from '../sql/work.js';
import { channelOf, CommitNotifier } from './commit-notifier.js';
import { listenForCommits } from './listen-for-commits.js';
import { inTime, isTimeout, OwnConnection } from './own-connection.js';
import { type CallFacts, prefixSchema, Store, type StoreOptions, type Watcher } from './store.js';

/** The options of a SqlStore. */
export interface SqlStoreOptions extends StoreOptions {
  /**
   * Whether relays learn of a commit immediately, instead of at their next `pollInterval`. On PostgreSQL this uses
   * NOTIFY, and each relay holds one of the pool's connections for LISTEN, while the pool can spare it. Default: true.
   */
  readonly notify?: boolean;
  /** On PostgreSQL, the schema of the tables. `migrate()` creates it. Default: the connection's `search_path` decides. */
  readonly schema?: string;
  /** How long the store waits for a connection, and for the answer to each of its statements. Default: `15s`. */
  readonly timeout?: Duration;
}

/** @internal */
export const sqlStoreSchema: Schema = is.object<SqlStoreOptions>({
  prefix: prefixSchema,
  notify: is.boolean,
  schema: is.code(
    'up to 63 letters, digits, underscores and hyphens',
    (value) => typeof value === 'string' && /^[\w-]{1,63}$/.test(value),
  ),
  timeout: is.duration(1),
});

const DIALECTS = { postgres: POSTGRES, mysql: MYSQL };
/** For this long after a timeout or a failure that follows one, the server is told to give up its waits by itself. */
const CAREFUL_FOR = 60_000;
const lastCalls = new WeakMap<object, Promise<unknown>>();

type Send = (statement: SqlStatement, isWrite: boolean) => Promise<readonly unknown[]>;

/**
 * Stores the outbox and the inbox in PostgreSQL or MySQL, using your application's database library.
 *
 * @example
 * const store = new SqlStore(knexAdapter(knex));
 */
export class SqlStore<Transaction> extends Store {
  /** Type information for the compiler. */
  declare readonly '~transaction': Transaction;
  /** The adapter that the store runs its statements through. */
  protected readonly adapter: SqlAdapter<Transaction>;
  /** @internal */
  readonly timeout: number;
  readonly #notifies: boolean;
  readonly #notifier: CommitNotifier | undefined;
  /** Set once the round trip has shown that the library leaves values as they are. */
  #proven: { readonly commitsByItself: boolean } | undefined;
  #carefulUntil = 0;

  constructor(adapter: SqlAdapter<Transaction>, options: SqlStoreOptions = {}) {
    checkArguments('new SqlStore()', [adapterSchema, adapter], [sqlStoreSchema, options]);
    if (options.schema !== undefined && adapter.dialect !== 'postgres')
      throw new ConfigError(
        'new SqlStore(), schema: only PostgreSQL has this option. On MySQL, connect to that database instead.',
      );
    super(DIALECTS[adapter.dialect], options.prefix, options.schema);
    this.adapter = adapter;
    this.timeout = toMillis(options.timeout ?? '15s');
    this.#notifies = options.notify ?? true;
    if (this.#notifies && adapter.dialect === 'postgres')
      this.#notifier = new CommitNotifier(this, () => adapter.mayQueryUnasked?.() ?? true);
  }

  /** @internal */
  get needsPolling(): boolean {
    return this.#notifies;
  }

  /** @internal */
  run<T>(job: Job<T>): Promise<T> {
    return this.#onOwnConnection((connection) =>
      this.#proven!.commitsByItself && !this.#isCareful
        ? this.#do(job(), (statement) => connection.query(statement))
        : this.#transactOn(connection, job),
    );
  }

  /** @internal The job is given an Opening only if `insert` has run already. See `Session.transaction`. */
  transact<T>(job: (transaction: unknown, opening?: Opening) => Step<T>, insert?: Sql): Promise<T> {
    return this.#onOwnConnection((connection) => this.#transactOn(connection, job, insert));
  }

  /** @internal Calls on one transaction take turns, so that their checks do not disturb each other. */
  within<T>(
    call: string,
    transaction: unknown,
    job: Job<T>,
    { lease = this.leaseOf(transaction), onlyInserts = false }: CallFacts = {},
  ): Promise<T> {
    const work = () => this.#doWithin(call, transaction as Transaction, job, lease, !onlyInserts);
    if (Object(transaction) !== transaction) return work();
    const key = transaction as object;
    const result = lastCalls.get(key)?.then(work, work) ?? work();
    const forget = () => lastCalls.get(key) === result && lastCalls.delete(key);
    lastCalls.set(key, result);
    result.then(forget, forget);
    return result;
  }

  /** @internal */
  leaseOf(transaction: unknown): unknown {
    return this.adapter.leaseOf?.(transaction) ?? null;
  }

  /** @internal */
  async answer<T>(call: () => T | Promise<T>): Promise<T> {
    return call();
  }

  /** @internal */
  async watch(watcher: Watcher): Promise<void> {
    if (!this.#notifier) return;
    await Promise.all([
      this.#notifier.watch(watcher.wake, watcher.signal),
      listenForCommits(this.adapter as SqlAdapter<unknown>, channelOf(this.tables), this.timeout, watcher),
    ]);
  }

  get #isCareful(): boolean {
    return !!this.dialect.limitWaiting && performance.now() < this.#carefulUntil;
  }

  async #onOwnConnection<T>(work: (connection: OwnConnection<Transaction>) => Promise<T>): Promise<T> {
    const { adapter } = this;
    try {
      return await OwnConnection.use(
        adapter.borrow ?? (async () => sessionOf(adapter)),
        this.timeout,
        async (connection) => {
          if (!this.#proven) await this.#do(this.#prove(), (statement) => connection.query(statement));
          return work(connection);
        },
      );
    } catch (error) {
      if (isTimeout(error)) cutSilentHandshakes(adapter.pgPool, this.timeout);
      // Each wait that was given up would otherwise keep one of the server's connections, for as long as the lock is held.
      if (isTimeout(error) || this.#isCareful) this.#carefulUntil = performance.now() + CAREFUL_FOR;
      throw error;
    }
  }

  #transactOn<T>(
    connection: OwnConnection<Transaction>,
    job: (transaction: Transaction, opening?: Opening) => Step<T>,
    insert?: Sql,
  ): Promise<T> {
    // The limit on waiting must come before an INSERT that may wait.
    const isCareful = this.#isCareful;
    const run = async (transaction: Transaction, opening?: Opening) => {
      const send: Send = (statement) => connection.query(statement, transaction);
      if (isCareful) await this.#do(this.dialect.limitWaiting!(this.timeout * 0.8), send);
      return this.#do(job(transaction, opening), send);
    };
    return connection.transaction(run, isCareful ? undefined : insert);
  }

  /** A transaction of the user's can end at any moment, so it is checked at first and before each write. */
  async #doWithin<T>(
    call: string,
    transaction: Transaction,
    job: Job<T>,
    lease: unknown,
    readsResults: boolean,
  ): Promise<T> {
    let isFirst = true;
    const check = (problem: string | undefined) => {
      const why = problem ?? (this.leaseOf(transaction) === lease ? undefined : ENDED);
      if (why !== undefined) throw new ConfigError(`${call}: ${why}`);
    };
    // The statement follows the answer in the same turn, so that nothing can be queued between them.
    const send: Send = (statement, isWrite) => {
      const query = (problem: string | undefined) => (check(problem), this.adapter.query(statement, transaction));
      const answer = isFirst || isWrite ? this.adapter.whyNotInTransaction(transaction) : undefined;
      isFirst = false;
      if (typeof answer !== 'object') return inTime(query(answer), this.timeout);
      let isLate = false;
      const sending = answer.then((problem) => (isLate ? [] : query(problem)));
      return inTime(sending, this.timeout).finally(() => (isLate = true));
    };
    if (!this.#proven && readsResults) await this.#do(this.#prove(), send);
    return this.#do(job(), send);
  }

  *#prove(): Work<void> {
    if (this.#proven) return;
    yield* roundTrip(this.dialect);
    this.#proven = { commitsByItself: this.dialect.commitsByItself ? yield* this.dialect.commitsByItself() : true };
  }

  #do<T>(work: Step<T>, send: Send): Promise<T> {
    const { bind, hasHexText } = this.dialect;
    const sendSql = async (statement: Sql) => send(statement.render(bind), statement instanceof Write);
    return runAsync(work, async (statement) => {
      if (!(statement instanceof WakingSql)) return rowsOf(await sendSql(statement), hasHexText);
      if (this.#notifier) await this.#notifier.follow(statement, sendSql);
      else await sendSql(this.dialect === POSTGRES ? summarized(statement, sql``) : statement);
      return [];
    });
  }
}

/** @internal */
export function expectAsync(call: string, store: Store, instead: string): SqlStore<unknown> {
  if (store instanceof SqlStore) return store as SqlStore<unknown>;
  throw new ConfigError(`${call} is not available on SQLite, whose transactions are synchronous. ${instead}`);
}
