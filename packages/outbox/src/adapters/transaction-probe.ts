import type { SqlDialect } from './sql-adapter.js';

export const ENDED = 'this transaction has ended. Await the call before the transaction commits or rolls back.';

export function notATransaction(example: string): string {
  return `this is not a transaction, so a rollback would not undo the write. Pass the transaction object from ${example}.`;
}

/** These do nothing in a transaction, and fail outside one. */
const PROBES = {
  postgres: ['LOCK TABLE pg_catalog.pg_am IN ACCESS SHARE MODE'],
  mysql: ['SAVEPOINT leveret_probe', 'RELEASE SAVEPOINT leveret_probe'],
};
const NO_TRANSACTION: readonly unknown[] = ['25P01', 'ER_SP_DOES_NOT_EXIST'];

/** Asks the database, for a library that does not know whether a transaction is still open. */
export async function isOpen(dialect: SqlDialect, run: (text: string) => PromiseLike<unknown>): Promise<boolean> {
  try {
    for (const text of PROBES[dialect]) await run(text);
    return true;
  } catch (error) {
    // Drizzle wraps the driver's error.
    const { code, cause } = error as { code?: unknown; cause?: { code?: unknown } };
    if (NO_TRANSACTION.includes(code ?? cause?.code)) return false;
    throw error;
  }
}
