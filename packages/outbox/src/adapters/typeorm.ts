import { checkArguments, is } from '#internal';
import { staysOpenUnder } from './driver-connection.js';
import { connectionFrom } from './pg.js';
import { chooseDialect, hasMethods, type SqlAdapter, type SqlAdapterOptions } from './sql-adapter.js';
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
  return {
    dialect: chooseDialect('typeormAdapter()', source.options.type, options),
    // The pool is there once the DataSource is initialized.
    get connect() {
      return connectionFrom(source.driver.master).connect;
    },
    async query({ text, values }, manager) {
      const runner = runnerOf(manager) ?? source.createQueryRunner();
      try {
        return (await runner.query(text, values, true)).records ?? [];
      } finally {
        if (!manager) await runner.release();
      }
    },
    transaction: (work) => source.transaction(work),
    async whyNotInTransaction(given) {
      const runner = runnerOf(given);
      if (!runner) return notATransaction('dataSource.transaction()');
      // TypeORM counts a transaction as active until its ROLLBACK is answered, and misses one that the server has ended.
      if (isTypeormTransaction(given) && (await staysOpenUnder(await runner.connect())) !== false) return undefined;
      return 'this transaction has ended, or was never started. Await the call between its start and its commit.';
    },
  };
}
