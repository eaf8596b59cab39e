import { checkArguments, is } from '#internal';
import { staysOpenUnder } from './driver-connection.js';
import { rowsOfMysql, withoutParameters } from './mysql-statements.js';
import { hasMethods, inSession, sealed, type Session, type SqlAdapter } from './sql-adapter.js';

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
  const released = trackReleases(pool);
  const query: SqlAdapter<PoolConnection>['query'] = async (statement, on) => {
    const { text: sql } = withoutParameters('mysql', statement);
    return rowsOfMysql(
      await ((on ?? pool) as unknown as Queryable).query({ sql, rowsAsArray: false, nestTables: false }, []),
    );
  };
  const borrow = async (): Promise<Session<PoolConnection>> => {
    const connection = (await pool.getConnection()) as PoolConnection & Connection;
    return {
      connection,
      query: (statement) => query(statement, connection),
      async transaction(work) {
        await connection.beginTransaction();
        const result = await work(connection).catch((error: unknown) =>
          connection.rollback().then(() => Promise.reject(error as Error)),
        );
        await connection.commit();
        return result;
      },
      release: (isBroken) => releaseMysql(connection, isBroken),
    };
  };
  return sealed({
    dialect: 'mysql',
    query,
    borrow,
    transaction: (work) => inSession(borrow, (session) => session.transaction(work)),
    async whyNotInTransaction(given) {
      const advice = 'Pass the connection, from "mysql2/promise", on which you have awaited beginTransaction().';
      if (hasMethods(given, 'getConnection')) return `a pool would write outside your transaction. ${advice}`;
      if (!hasMethods(given, 'beginTransaction') || !hasPromises(given)) return `this is not a transaction. ${advice}`;
      const isOpen = !released.has(given as object) && (await staysOpenUnder(given));
      if (released.has(given as object))
        return `this connection has been released, and may be in somebody else's transaction. ${advice}`;
      return isOpen ? undefined : `this connection is not in a transaction. ${advice}`;
    },
  });
}

/** @internal */
export function releaseMysql(connection: object, isBroken: boolean): void {
  if (isBroken) (connection as Connection).destroy();
  else (connection as Connection).release();
}

const releasedByPool = new WeakMap<object, WeakSet<object>>();

/** Each loan has an object of its own, but a released one still reaches the connection, whoever has that by now. */
function trackReleases(pool: { getConnection(): Promise<unknown> }): WeakSet<object> {
  if (releasedByPool.has(pool)) return releasedByPool.get(pool)!;
  const released = new WeakSet<object>();
  const getConnection = pool.getConnection.bind(pool);
  pool.getConnection = async () => {
    const connection = (await getConnection()) as Connection;
    const release = connection.release.bind(connection);
    connection.release = () => (released.add(connection), release());
    return connection;
  };
  releasedByPool.set(pool, released);
  return released;
}
