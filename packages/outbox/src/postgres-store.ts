import { backoff, checkArguments, is, settled, sleep } from '#internal';
import { ConfigError } from 'leveret';
import { type Dialect, versionIn } from './schema.js';
import type { Row, Statement } from './statements.js';
import { prefixSchema, Store, type StoreOptions } from './store.js';

/** A `pg` client after `BEGIN`, or anything else that runs SQL with `$1` parameters in your transaction. */
export interface PostgresTransaction {
  /** Runs one statement. */
  query(text: string, values: unknown[]): PromiseLike<{ readonly rows: readonly unknown[] }>;
}

/** The part of `pg`'s PoolClient that is used. */
export interface PostgresPoolClient {
  /** Runs SQL. */
  query(text: string, values?: unknown[]): Promise<{ rows: Record<string, unknown>[] }>;
  /** Subscribes to an event. */
  on(event: 'error' | 'notification', listener: (detail: unknown) => void): unknown;
  /** Ends a subscription. */
  off(event: 'error', listener: (detail: unknown) => void): unknown;
  /** Returns the client to its pool, or with `destroy` closes it. */
  release(destroy?: boolean): void;
}

/** The part of `pg`'s Pool that is used. */
export interface PostgresPool {
  /** How many clients it has. By this, a pool is told from a client. */
  readonly totalCount: number;
  /** Its settings. */
  readonly options?: { readonly max?: number };
  /** Takes a client out of the pool. */
  connect(): Promise<PostgresPoolClient>;
}

/** The options of a PostgresStore. */
export interface PostgresStoreOptions extends StoreOptions {
  /** Whether a commit wakes the relays by NOTIFY. Each then keeps one of the pool's connections. Default: true. */
  readonly notify?: boolean;
}

const DIALECT: Dialect = {
  now: '(extract(epoch FROM statement_timestamp()) * 1000)::bigint',
  serialKey: 'bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY',
  bytes: 'bytea',
  among: (select) => `= ANY (ARRAY(${select}))`,
  numbersIn: (parameter) => `SELECT value::bigint FROM json_array_elements_text(${parameter}::json)`,
};

/** "LVRT": the first half of each advisory lock's key. */
const LOCKS = 0x4c565254;
/** A statement takes 65,535 parameters at most. */
const ROWS_PER_INSERT = 1000;
// A queue's statistics are always stale, and would lead the planner to read the whole backlog. The time limit frees
// the lock of a process that froze or lost its link.
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '10s';
  SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off`;

const ignore = () => {};
const isPool = (value: unknown) => typeof (value as Partial<PostgresPool> | undefined)?.totalCount === 'number';
const optionsSchema = is.object<PostgresStoreOptions>({ prefix: prefixSchema, notify: is.boolean });

/** Keeps the outbox and the inbox in PostgreSQL. The pool stays yours to end. */
export class PostgresStore extends Store {
  readonly #pool: PostgresPool;
  readonly #notifies: boolean;

  constructor(pool: PostgresPool, options: PostgresStoreOptions = {}) {
    checkArguments('new PostgresStore()', [is.code("a Pool of pg's", isPool), pool], [optionsSchema, options]);
    super(DIALECT, options.prefix);
    this.#pool = pool;
    this.#notifies = options.notify ?? true;
  }

  /** Creates the tables, or brings them up to date. Several processes may call it at once. */
  migrate(): Promise<void> {
    return this.#withClient(async (client) => {
      await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(${LOCKS}, 0)`);
      await client.query(`${this.migrationSql(await this.#versionOn(client))}COMMIT`);
    });
  }

  /** @internal */
  version(): Promise<number> {
    return this.#withClient((client) => this.#versionOn(client));
  }

  /** @internal */
  async insert(transaction: unknown, rows: readonly (readonly unknown[])[]): Promise<void> {
    const client = expectTransaction('outbox.add()', transaction);
    for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
      const { text, values } = this.sql.insert(rows.slice(start, start + ROWS_PER_INSERT));
      const notify = `SELECT pg_notify('${this.tables.outbox}', '') IS NULL`;
      await client.query(this.#notifies ? `WITH added AS (${text}) ${notify}` : text, values);
    }
  }

  /** @internal */
  async record(transaction: unknown, consumer: string, id: string): Promise<boolean> {
    const { text, values } = this.sql.record(consumer, id);
    const result = await expectTransaction('inbox.record()', transaction).query(text, values);
    if (Array.isArray(result?.rows)) return result.rows.length > 0;
    throw new ConfigError("inbox.record(): the transaction's query() gave no rows. Make it resolve to { rows }.");
  }

  /** @internal */
  run({ text, values }: Statement): Promise<Row[]> {
    return this.#withClient(async (client) => (await client.query(text, values)).rows);
  }

  /** @internal */
  inTurn(statements: readonly Statement[]): Promise<Row[][]> {
    return this.#withClient(async (client) => {
      await client.query(`${BEGIN}; SELECT pg_advisory_xact_lock(${LOCKS}, '${this.tables.outbox}'::regclass::int)`);
      const results: Row[][] = [];
      for (const { text, values } of statements) results.push((await client.query(text, values)).rows);
      await client.query('COMMIT');
      return results;
    });
  }

  /** @internal */
  override async expectCurrent(): Promise<void> {
    if (this.#notifies && this.#pool.options?.max === 1) {
      throw new ConfigError(
        "A relay would keep the pool's only connection for LISTEN. Raise the pool's max, or give the store notify: false.",
      );
    }
    await super.expectCurrent();
  }

  /** @internal */
  async watch(wake: () => void, complain: (error: unknown) => void, signal: AbortSignal): Promise<void> {
    for (let failures = 0; this.#notifies && !signal.aborted; await sleep(backoff(failures++, 1000), signal)) {
      let client: PostgresPoolClient | undefined;
      try {
        const listening = (client = await this.#pool.connect());
        if (signal.aborted) return;
        const failure = new Promise<never>((_resolve, reject) => {
          listening.on('error', reject);
          listening.on('notification', wake);
          listening.query(`LISTEN ${this.tables.outbox}`).then(() => {
            failures = 0;
            wake();
          }, reject);
        });
        if (await settled(failure, { signal })) await failure;
      } catch (error) {
        complain(error);
      } finally {
        client?.release(true);
      }
    }
  }

  async #versionOn(client: PostgresPoolClient): Promise<number> {
    // Not to_regclass(), whose cache may not yet know of a table made while this transaction waited for its lock.
    const visible = 'SELECT 1 FROM pg_tables WHERE tablename = $1 AND schemaname = ANY (current_schemas(false))';
    if ((await client.query(visible, [this.tables.version])).rows.length === 0) return 0;
    return versionIn((await client.query(`SELECT version FROM ${this.tables.version}`)).rows, this.tables);
  }

  async #withClient<T>(work: (client: PostgresPoolClient) => Promise<T>): Promise<T> {
    const client = await this.#pool.connect();
    // The query rejects too, and an event that nobody hears would end the process.
    client.on('error', ignore);
    try {
      const result = await work(client);
      client.off('error', ignore);
      client.release();
      return result;
    } catch (error) {
      // Closing the connection rolls back, whatever state it is in.
      client.release(true);
      throw error;
    }
  }
}

function expectTransaction(call: string, given: unknown): PostgresTransaction {
  const client = given as (Partial<PostgresTransaction> & { getTransactionStatus?(): unknown }) | undefined;
  const wrong = (problem: string) =>
    new ConfigError(`${call}: ${problem}. Pass the client on which you have awaited BEGIN.`);
  if (typeof client?.query !== 'function') throw wrong('the transaction has no query(text, values)');
  if (isPool(client)) throw wrong('a Pool would write outside your transaction');
  if (client.getTransactionStatus?.() === 'I') throw wrong('this client is in no transaction');
  return client as PostgresTransaction;
}
