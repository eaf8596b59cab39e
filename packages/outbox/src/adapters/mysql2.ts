import { checkArguments, is } from '#internal';
import { staysOpenUnder } from './driver-connection.js';
import { hasMethods, type SqlAdapter } from './sql-adapter.js';

interface Queryable {
  query(query: { sql: string; rowsAsArray: false; nestTables: false }, values: unknown[]): Promise<readonly unknown[]>;
}

interface Connection extends Queryable {
  beginTransaction(): Promise<void>;
  commit(): Promise<void>;
  rollback(): Promise<void>;
  release(): void;
  destroy(): void;
}

/** The objects of mysql2's callback API have a `promise()` method. */
const hasPromises = (value: unknown) => !hasMethods(value, 'promise');
const poolSchema = is.code(
  'a pool from "mysql2/promise", or the promise() of one from "mysql2"',
  (value) => hasMethods(value, 'getConnection', 'query') && hasPromises(value),
);

/**
 * Connects a SqlStore to mysql2. The transaction is a connection on which you have awaited `beginTransaction()`.
 *
 * @example
 * const store = new SqlStore(mysql2Adapter(mysql.createPool(url)));
 */
export function mysql2Adapter<PoolConnection>(pool: {
  getConnection(): Promise<PoolConnection>;
}): SqlAdapter<PoolConnection> {
  checkArguments('mysql2Adapter()', [poolSchema, pool]);
  const query = async (on: unknown, sql: string, values: unknown[] = []) =>
    rowsOfMysql(await (on as Queryable).query({ sql, rowsAsArray: false, nestTables: false }, values));
  return {
    dialect: 'mysql',
    query: ({ text, values }, connection) => query(connection ?? pool, text, values),
    async transaction(work) {
      const connection = (await pool.getConnection()) as PoolConnection & Connection;
      try {
        await connection.beginTransaction();
        const result = await work(connection);
        await connection.commit();
        return result;
      } catch (error) {
        await connection.rollback().catch(() => connection.destroy());
        throw error;
      } finally {
        connection.release();
      }
    },
    async whyNotInTransaction(given) {
      const advice = 'Pass the connection, from "mysql2/promise", on which you have awaited beginTransaction().';
      if (hasMethods(given, 'getConnection')) return `a pool would write outside your transaction. ${advice}`;
      if (!hasMethods(given, 'beginTransaction') || !hasPromises(given)) return `this is not a transaction. ${advice}`;
      if (!(await staysOpenUnder(given))) return `this connection is not in a transaction. ${advice}`;
      return undefined;
    },
  };
}

/** @internal For a statement without rows, mysql2 returns a result header instead. */
export function rowsOfMysql([rows]: readonly unknown[]): unknown[] {
  return Array.isArray(rows) ? rows : [];
}
