import { setImmediate as nextTurn } from 'node:timers/promises';
import { checkArguments, is, messageOf } from '#internal';
import { chooseDialect, hasMethods, type SqlAdapter, type SqlAdapterOptions } from './sql-adapter.js';
import { ENDED, notATransaction } from './transaction-probe.js';

interface Prisma {
  readonly _activeProvider?: string;
  readonly _extensions?: { isEmpty(): boolean };
  readonly $parent: Prisma;
  $queryRawUnsafe(text: string, ...values: unknown[]): PromiseLike<unknown[]>;
  $transaction<T>(work: (transaction: never) => Promise<T>): Promise<T>;
}

const TRANSACTION_CLOSED = 'P2028';
/** Not the usual probe: on MySQL Prisma prepares every statement, and a SAVEPOINT cannot be prepared. */
const FAILS_IN_TRANSACTION = 'SET @@transaction_read_only = @@transaction_read_only';
const IN_TRANSACTION = /Code: `1568`/;

/** The client of an interactive transaction cannot connect. */
const isRoot = (value: unknown) => hasMethods(value, '$connect');
const clientSchema = is.code(
  'a PrismaClient, and not one of its transactions',
  (value) => hasMethods(value, '$queryRawUnsafe', '$transaction') && isRoot(value),
);

/**
 * Connects a SqlStore to Prisma. The transaction is the `tx` client of `prisma.$transaction(async (tx) => …)`.
 *
 * @example
 * const store = new SqlStore(prismaAdapter(prisma));
 */
export function prismaAdapter<Transaction>(
  client: { $connect(): unknown; $transaction(work: (transaction: Transaction) => Promise<never>): unknown },
  options: SqlAdapterOptions = {},
): SqlAdapter<Transaction> {
  checkArguments('prismaAdapter()', [clientSchema, client]);
  const root = client as unknown as Prisma;
  const dialect = chooseDialect('prismaAdapter()', root['_activeProvider'], options);
  return {
    dialect,
    // After $disconnect(), a query would connect again.
    mayQueryUnasked: () => false,
    query: async ({ text, values }, transaction) =>
      ((transaction as Prisma | undefined) ?? root).$queryRawUnsafe(text, ...values),
    transaction: (work) => root.$transaction(work),
    async whyNotInTransaction(given) {
      if (!hasMethods(given, '$queryRawUnsafe') || isRoot(given)) return notATransaction('prisma.$transaction()');
      try {
        await (dialect === 'mysql'
          ? runAlone(given as Prisma, FAILS_IN_TRANSACTION)
          : (given as Prisma).$queryRawUnsafe('SELECT 1'));
        // After a deadlock MySQL has rolled back, and Prisma does not know.
        return dialect === 'mysql' ? ENDED : undefined;
      } catch (error) {
        if (IN_TRANSACTION.test(messageOf(error))) return undefined;
        if ((error as { code?: unknown }).code === TRANSACTION_CLOSED) return ENDED;
        throw error;
      }
    },
  };
}

/**
 * Prisma batches the statements that a transaction is given in one turn of the event loop, and silently skips those after
 * one that fails. So this one gets a turn of its own, where no extension can delay it into somebody else's.
 */
async function runAlone(transaction: Prisma, text: string): Promise<unknown> {
  if (transaction['_extensions']?.isEmpty() === false) return runAlone(transaction.$parent, text);
  await nextTurn();
  return transaction.$queryRawUnsafe(text);
}
