import { checkArguments, is } from '#internal';
import { ConfigError } from 'leveret';
import type { EventEmitter } from 'node:events';
import { staysOpenUnder } from './driver-connection.js';
import { rowsOfMysql, withoutParameters } from './mysql-statements.js';
import { releaseMysql } from './mysql2.js';
import { borrowPg, isPgPool } from './pg.js';
import { chooseDialect, hasMethods, sealed, type SqlAdapter, type SqlAdapterOptions } from './sql-adapter.js';
import { ENDED, isOpen, notATransaction } from './transaction-probe.js';

interface Drizzle {
  readonly $client?: object;
  readonly session?: { readonly client?: unknown };
  readonly dialect?: { readonly constructor: Record<symbol, unknown> };
  execute(query: object): PromiseLike<unknown[] | { rows: unknown[] }>;
}

const drizzleSchema = is.code(
  'a Drizzle database on PostgreSQL or MySQL, and not one of its transactions',
  (value) => hasMethods(value, 'execute', 'transaction') && !hasMethods(value, 'rollback'),
);

/**
 * Connects a SqlStore to Drizzle. Drizzle must use the node-postgres or mysql2 driver, with a pool.
 *
 * @example
 * const store = new SqlStore(drizzleAdapter(db));
 */
export function drizzleAdapter<Transaction>(
  database: { transaction<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> },
  options: SqlAdapterOptions = {},
): SqlAdapter<Transaction> {
  checkArguments('drizzleAdapter()', [drizzleSchema, database]);
  // What withReplicas() returns hands its transactions to the primary.
  const { $primary: db = database } = database as { $primary?: typeof database };
  const { $client: client, dialect: own } = db as unknown as Drizzle;
  const dialect = chooseDialect('drizzleAdapter()', own?.constructor[Symbol.for('drizzle:entityKind')], options);
  if (hasMethods(client, 'escapeLiteral') || (hasMethods(client, 'commit') && !hasMethods(client, 'getConnection'))) {
    throw new ConfigError(
      "drizzleAdapter(): this database has a single connection, where a relay's transactions would mix with yours. " +
        'Create the Drizzle database with a pool.',
    );
  }
  if (isPgPool(client)) surviveLostConnections(client as unknown as EventEmitter);
  const execute = async (on: unknown, sql: string, params: unknown[]) => {
    // What Drizzle makes of its own `sql` template in the end.
    const result = await (on as Drizzle).execute({ getSQL: () => ({ toQuery: () => ({ sql, params }) }) });
    if (!Array.isArray(result)) return result.rows;
    return dialect === 'mysql' ? rowsOfMysql(result) : result;
  };
  const queryOn =
    (root: unknown): SqlAdapter<Transaction>['query'] =>
    (statement, transaction) => {
      const { text, values } = withoutParameters(dialect, statement);
      return execute(transaction ?? root, text, values);
    };
  const lend = isPgPool(client)
    ? () => borrowPg(client)
    : hasMethods(client, 'getConnection')
      ? () => borrowMysql(client!)
      : undefined;
  trackEnds(db);
  return sealed({
    dialect,
    query: queryOn(db),
    transaction: (work) => db.transaction(work),
    // Drizzle itself never gives back a connection on which BEGIN has failed.
    borrow:
      lend &&
      (async () => {
        const loan = await lend();
        const session = Object.create((db as unknown as Drizzle).session!, {
          client: { value: loan.connection },
        }) as object;
        const bound = Object.create(db, { session: { value: session } }) as typeof db;
        return { ...loan, query: queryOn(bound), transaction: (work) => bound.transaction(work) };
      }),
    pgPool: client,

    async whyNotInTransaction(given) {
      if (!hasMethods(given, 'execute', 'rollback', 'select')) return notATransaction('db.transaction()');
      if (ended.has(given as object)) return ENDED;
      const known = await staysOpenUnder((given as Drizzle).session?.client);
      const isStillOpen = known ?? (await isOpen(dialect, (text) => execute(given, text, [])));
      return isStillOpen && !ended.has(given as object) ? undefined : ENDED;
    },
  });
}

async function borrowMysql(pool: object) {
  const promises = hasMethods(pool, 'promise') ? (pool as { promise(): object }).promise() : pool;
  const connection = await (promises as { getConnection(): Promise<object> }).getConnection();
  return { connection, release: (isBroken: boolean) => releaseMysql(connection, isBroken) };
}

const tracked = new WeakSet<object>();
const ended = new WeakSet<object>();

/** A transaction that has ended still reaches its connection, whoever has that by now, and Drizzle keeps no record of it. */
function trackEnds(given: object): void {
  type Begin = (this: object, work: (transaction: object) => Promise<unknown>, ...rest: unknown[]) => Promise<unknown>;
  const holder = given as { transaction: Begin };
  if (tracked.has(holder)) return;
  tracked.add(holder);
  const begin = holder.transaction;
  holder.transaction = function (work, ...rest) {
    const watched = async (transaction: object) => {
      trackEnds(transaction);
      try {
        return await work(transaction);
      } finally {
        ended.add(transaction);
      }
    };
    return begin.call(this, watched, ...rest);
  };
}

/**
 * Drizzle has no error listener on a client that it checks out for a transaction. So a database restart during a
 * transaction would end the process. The query is rejected anyway.
 */
function surviveLostConnections(pool: EventEmitter): void {
  if (!pool.listeners('acquire').includes(ignoreErrorsOf)) pool.on('acquire', ignoreErrorsOf);
}

function ignoreErrorsOf(client: EventEmitter): void {
  if (!client.listeners('error').includes(ignore)) client.on('error', ignore);
}

function ignore(): void {}
