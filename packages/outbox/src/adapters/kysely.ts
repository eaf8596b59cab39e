import { checkArguments, is, messageOf } from '#internal';
import { withoutParameters } from './mysql-statements.js';
import { chooseDialect, hasMethods, type SqlAdapter, type SqlAdapterOptions } from './sql-adapter.js';
import { ENDED, isOpen, notATransaction } from './transaction-probe.js';

interface Kysely {
  readonly isTransaction: boolean;
  getExecutor(): { readonly adapter: object };
  withoutPlugins(): Kysely;
  executeQuery(query: object): Promise<{ rows: unknown[] }>;
}

const kyselySchema = is.code(
  'a Kysely instance, and not one of its transactions',
  (value) => hasMethods(value, 'executeQuery', 'getExecutor') && !(value as Kysely).isTransaction,
);

/**
 * Connects a SqlStore to Kysely. Kysely's plugins do not apply to the store's statements.
 *
 * @example
 * const store = new SqlStore(kyselyAdapter(db));
 */
export function kyselyAdapter<Transaction>(
  db: { transaction(): { execute<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> } },
  options: SqlAdapterOptions = {},
): SqlAdapter<Transaction> {
  checkArguments('kyselyAdapter()', [kyselySchema, db]);
  const told = (db as unknown as Kysely).getExecutor().adapter.constructor.name;
  const dialect = chooseDialect('kyselyAdapter()', told, options);
  return {
    dialect,
    query(statement, transaction) {
      const { text, values } = withoutParameters(dialect, statement);
      return execute(transaction ?? db, text, values);
    },
    transaction: (work) => db.transaction().execute(work),
    async whyNotInTransaction(given) {
      if (!hasMethods(given, 'executeQuery') || !(given as Kysely).isTransaction)
        return notATransaction('db.transaction().execute()');
      try {
        return (await isOpen(dialect, (text) => execute(given, text, []))) ? undefined : ENDED;
      } catch (error) {
        // Newer versions refuse by themselves, with an error that has no code.
        if (/transaction is already/i.test(messageOf(error))) return ENDED;
        throw error;
      }
    },
  };
}

/** Builds the query that Kysely's `CompiledQuery.raw()` returns. */
async function execute(db: unknown, sql: string, parameters: unknown[]): Promise<unknown[]> {
  const query = { kind: 'RawNode', sqlFragments: [sql], parameters: [] };
  const compiled = { sql, parameters, query, queryId: { queryId: 'leveret' } };
  return (await (db as Kysely).withoutPlugins().executeQuery(compiled)).rows;
}
