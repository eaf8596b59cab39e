import { checkArguments, is } from '#internal';
import type { SqlStatement } from '../sql/sql.js';
import { rowsOfMysql, withoutParameters } from './mysql-statements.js';
import {
  chooseDialect,
  hasMethods,
  sealed,
  type SqlAdapter,
  type SqlAdapterOptions,
  type SqlDialect,
} from './sql-adapter.js';
import { ENDED, isOpen, notATransaction } from './transaction-probe.js';

interface Knex {
  readonly isTransaction?: boolean;
  readonly client: KnexClient;
  isCompleted(): boolean;
  raw(text: string, values: unknown[]): Raw;
  transaction<T>(work: (transaction: never) => Promise<T>, config?: { connection: object }): Promise<T>;
}

interface Raw extends PromiseLike<{ rows: unknown[] } | [unknown, unknown]> {
  client: object;
  connection(connection: object): Raw;
}

interface KnexClient {
  readonly dialect: string;
  readonly driverName: string;
  readonly pool?: {
    readonly max: number;
    readonly destroyed: boolean;
    numUsed(): number;
    numPendingAcquires(): number;
  };
  acquireConnection(): Promise<object>;
  releaseConnection(connection: unknown): Promise<void>;
}

const knexSchema = is.code(
  'a knex instance, and not one of its transactions',
  (value) => hasMethods(value, 'raw', 'transactionProvider') && !(value as Knex).isTransaction,
);

/**
 * Connects a SqlStore to knex, or to a library that is built on knex, such as Objection.
 *
 * @example
 * const store = new SqlStore(knexAdapter(knex));
 */
export function knexAdapter<Transaction>(
  knex: { transactionProvider(): () => Promise<Transaction> },
  options: SqlAdapterOptions = {},
): SqlAdapter<Transaction> {
  checkArguments('knexAdapter()', [knexSchema, knex]);
  const root = knex as unknown as Knex;
  const { client } = root;
  const dialect = chooseDialect('knexAdapter()', client.dialect, options);
  return sealed({
    dialect,
    query: (statement, transaction) => execute((transaction as Knex | undefined) ?? root, dialect, statement),
    async borrow() {
      const connection = await client.acquireConnection();
      return {
        connection,
        query: (statement, transaction) =>
          execute((transaction as Knex | undefined) ?? root, dialect, statement, connection),
        transaction: (work) => root.transaction(work, { connection }),
        release(isBroken) {
          // knex's own mark for a connection that its pool must close.
          if (isBroken) Object.assign(connection, { __knex__disposed: 'a statement of the outbox has failed on it' });
          void client.releaseConnection(connection);
        },
      };
    },
    spare:
      client.driverName === 'pg'
        ? () => (client.pool ? client.pool.max - client.pool.numUsed() - client.pool.numPendingAcquires() : 0)
        : undefined,
    transaction: (work) => root.transaction(work),
    whyNotInTransaction(given) {
      if (!hasMethods(given, 'raw', 'isCompleted')) return notATransaction('knex.transaction()');
      const trx = given as Knex;
      if (trx.isCompleted()) return ENDED;
      if (dialect === 'postgres') return undefined;
      // After a deadlock MySQL has rolled back, and knex does not know.
      return isOpen(dialect, (text) => execute(trx, dialect, { text, values: [] })).then((open) =>
        open ? undefined : ENDED,
      );
    },
    // A query that meets the pool while it is being destroyed waits for a minute, and keeps the process alive.
    mayQueryUnasked: () => client.pool?.destroyed === false,
  });
}

async function execute(
  on: Knex,
  dialect: SqlDialect,
  statement: SqlStatement,
  connection?: object,
): Promise<unknown[]> {
  const { text, values } = withoutParameters(dialect, statement);
  const raw = on.raw(text.replaceAll(/\$\d+/g, '?'), values);
  // For this statement alone, the client has no postProcessResponse.
  raw.client = Object.create(raw.client, { postProcessResponse: { value: (result: unknown) => result } }) as object;
  const result = await (connection && !on.isTransaction ? raw.connection(connection) : raw);
  return Array.isArray(result) ? rowsOfMysql(result) : result.rows;
}
