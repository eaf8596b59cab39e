import { checkArguments, is } from '#internal';
import { ConfigError } from 'leveret';
import type { EventEmitter } from 'node:events';
import { staysOpenUnder } from './driver-connection.js';
import { rowsOfMysql } from './mysql2.js';
import { connectionFrom, isPgPool } from './pg.js';
import { chooseDialect, hasMethods, type SqlAdapter, type SqlAdapterOptions } from './sql-adapter.js';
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
  db: { transaction<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> },
  options: SqlAdapterOptions = {},
): SqlAdapter<Transaction> {
  checkArguments('drizzleAdapter()', [drizzleSchema, db]);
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
  return {
    dialect,
    ...connectionFrom(client),
    query: ({ text, values }, transaction) => execute(transaction ?? db, text, values),
    transaction: (work) => db.transaction(work),
    async whyNotInTransaction(given) {
      if (!hasMethods(given, 'execute', 'rollback', 'select')) return notATransaction('db.transaction()');
      const known = await staysOpenUnder((given as Drizzle).session?.client);
      return (known ?? (await isOpen(dialect, (text) => execute(given, text, [])))) ? undefined : ENDED;
    },
  };
}

/**
 * Drizzle has no error listener on a client that it checks out for a transaction. So a database restart during a
 * relay's transaction would end the process. The query is rejected anyway.
 */
function surviveLostConnections(pool: EventEmitter): void {
  if (!pool.listeners('acquire').includes(ignoreErrorsOf)) pool.on('acquire', ignoreErrorsOf);
}

function ignoreErrorsOf(client: EventEmitter): void {
  if (!client.listeners('error').includes(ignore)) client.on('error', ignore);
}

function ignore(): void {}
