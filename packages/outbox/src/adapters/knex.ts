import { checkArguments, is } from '#internal';
import { rowsOfMysql } from './mysql2.js';
import type { PostgresPoolClient } from './pg-types.js';
import { chooseDialect, hasMethods, type SqlAdapter, type SqlAdapterOptions } from './sql-adapter.js';
import { ENDED, isOpen, notATransaction } from './transaction-probe.js';

interface Knex {
  readonly isTransaction?: boolean;
  readonly client: KnexClient;
  isCompleted(): boolean;
  raw(text: string, values: unknown[]): Promise<{ rows: unknown[] } | [unknown, unknown]>;
  transaction<T>(work: (transaction: never) => Promise<T>): Promise<T>;
}

interface KnexClient {
  readonly dialect: string;
  readonly driverName: string;
  readonly pool?: { readonly max: number; readonly destroyed: boolean };
  acquireConnection(): Promise<Pick<PostgresPoolClient, 'query' | 'on'> & { off: PostgresPoolClient['on'] }>;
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
  return {
    dialect,
    ...(client.driverName === 'pg' && client.pool?.max !== 1 && { connect: () => borrow(client) }),
    async query({ text, values }, transaction) {
      const result = await ((transaction as Knex | undefined) ?? root).raw(text.replaceAll(/\$\d+/g, '?'), values);
      return Array.isArray(result) ? rowsOfMysql(result) : result.rows;
    },
    transaction: (work) => root.transaction(work),
    whyNotInTransaction(given) {
      if (!hasMethods(given, 'raw', 'isCompleted')) return notATransaction('knex.transaction()');
      const trx = given as Knex;
      if (trx.isCompleted()) return ENDED;
      if (dialect === 'postgres') return undefined;
      // After a deadlock MySQL has rolled back, and knex does not know.
      return isOpen(dialect, (text) => trx.raw(text, [])).then((open) => (open ? undefined : ENDED));
    },
    // A query that meets the pool while it is being destroyed waits for a minute, and keeps the process alive.
    mayQueryUnasked: () => client.pool?.destroyed === false,
  };
}

async function borrow(client: KnexClient): Promise<PostgresPoolClient> {
  const connection = await client.acquireConnection();
  const subscriptions: Parameters<PostgresPoolClient['on']>[] = [];
  const giveBack = () => {
    for (const [event, listener] of subscriptions) connection.off(event, listener);
    return client.releaseConnection(connection);
  };
  return {
    query: (text, values) => connection.query(text, values),
    on: (...subscription) => (subscriptions.push(subscription), connection.on(...subscription)),
    off: (event, listener) => connection.off(event, listener),
    // It is reset rather than closed, which knex would log as an error. One that is broken, knex drops by itself.
    release: () => void connection.query('UNLISTEN *').then(giveBack, giveBack),
  };
}
