import { checkArguments, is } from '#internal';
import type { SqlStatement } from '../sql/sql.js';
import { staysOpenUnder } from './driver-connection.js';
import { withoutParameters } from './mysql-statements.js';
import { releaseMysql } from './mysql2.js';
import {
  chooseDialect,
  hasMethods,
  inSession,
  sealed,
  type Session,
  type SqlAdapter,
  type SqlAdapterOptions,
} from './sql-adapter.js';
import { notATransaction } from './transaction-probe.js';
import { isTypeormTransaction, type QueryRunner, runnerOf } from './typeorm-runner.js';

interface DataSource<Manager> {
  readonly options: { readonly type: string };
  readonly driver: { readonly master?: unknown };
  createQueryRunner(): QueryRunner;
  transaction<T>(work: (manager: Manager) => Promise<T>): Promise<T>;
}

const sourceSchema = is.code('a TypeORM DataSource', (value) => hasMethods(value, 'createQueryRunner'));

/**
 * Connects a SqlStore to TypeORM. The transaction is the EntityManager that `dataSource.transaction()` passes to its
 * callback, or the `manager` of a QueryRunner.
 *
 * @example
 * const store = new SqlStore(typeormAdapter(dataSource));
 */
export function typeormAdapter<Manager>(
  dataSource: { readonly manager: Manager; createQueryRunner(): unknown },
  options: SqlAdapterOptions = {},
): SqlAdapter<Manager> {
  checkArguments('typeormAdapter()', [sourceSchema, dataSource]);
  const source = dataSource as unknown as DataSource<Manager>;
  const dialect = chooseDialect('typeormAdapter()', source.options.type, options);
  const execute = async (runner: QueryRunner, statement: SqlStatement) => {
    const { text, values } = withoutParameters(dialect, statement);
    return (await runner.query(text, values, true)).records ?? [];
  };
  const borrow = async (): Promise<Session<Manager>> => {
    const runner = source.createQueryRunner();
    const connection = (await runner
      .connect()
      .catch((error: unknown) => runner.release().then(() => Promise.reject(error as Error)))) as object;
    return {
      connection,
      query: (statement) => execute(runner, statement),
      transaction: (work) => (runner as unknown as { manager: DataSource<Manager> }).manager.transaction(work),
      release(isBroken) {
        // A runner cannot close its connection, but both drivers drop one that has ended.
        if (isBroken)
          void (dialect === 'mysql'
            ? releaseMysql(connection, true)
            : (connection as { end(): Promise<void> }).end().catch(() => {}));
        void runner.release();
      },
    };
  };
  return sealed({
    dialect,
    borrow,
    // The pool is there once the DataSource is initialized.
    get pgPool() {
      return source.driver.master;
    },

    query: (statement, manager) =>
      manager ? execute(runnerOf(manager)!, statement) : inSession(borrow, (session) => session.query(statement)),
    transaction: (work) => source.transaction(work),
    async whyNotInTransaction(given) {
      const runner = runnerOf(given);
      if (!runner) return notATransaction('dataSource.transaction()');
      // TypeORM counts a transaction as active until its ROLLBACK is answered, and misses one that the server has ended.
      if (isTypeormTransaction(given) && (await staysOpenUnder(await runner.connect())) !== false) return undefined;
      return 'this transaction has ended, or was never started. Await the call between its start and its commit.';
    },
  });
}
