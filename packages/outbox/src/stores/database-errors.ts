import { messageOf } from '#internal';
import { RabbitError } from 'leveret';

/** What code that catches a database's error looks at, for example to repeat a transaction after a deadlock. */
const KEPT = [
  'name',
  'code',
  'errno',
  'sqlState',
  'severity',
  'constraint',
  'table',
  'syscall',
  'originalCode',
  'kind',
];
/** From these on, a server's message quotes the row or the statement. */
const QUOTING = /\s*(?:DETAIL:|Failing row| near ').*/s;
const QUOTED_VALUE = /(Duplicate entry|Incorrect \w+ value:|invalid input syntax for type \w+:) ['"].*['"]/s;

/**
 * A copy of a database library's error, of the same class, with its codes and with the server's own words. The libraries
 * put the statement's values, which are whole messages, into the error's text and properties.
 */
export function withoutStatement(error: unknown, depth = 0): unknown {
  if (error instanceof RabbitError || typeof error !== 'object' || error === null) return error;
  const fields = error as Record<string, unknown>;
  const copy = new Error(serverWordsIn(fields).replace(QUOTING, '').replace(QUOTED_VALUE, '$1 …'));
  Object.setPrototypeOf(copy, Object.getPrototypeOf(error) as object | null);
  const keep = (name: string, value: unknown) =>
    Object.defineProperty(copy, name, { value, enumerable: name !== 'name', writable: true, configurable: true });
  for (const name of KEPT) if (['string', 'number'].includes(typeof fields[name])) keep(name, fields[name]);
  for (const name of ['cause', 'driverError'])
    if (fields[name] && depth < 3) keep(name, withoutStatement(fields[name], depth + 1));
  const { code, driverAdapterError } = (fields.meta ?? {}) as Record<string, unknown>;
  // Prisma's own code is the same for every failed statement.
  if (fields.meta && depth === 0) keep('meta', { code, driverAdapterError: withoutStatement(driverAdapterError, 1) });
  return copy;
}

/** SQL's codes for a serialisation failure and a deadlock, and those of MySQL and Prisma for a deadlock. */
const CONFLICTS: readonly unknown[] = ['40001', '40P01', '1213', 1213, 'P2034'];

/** Whether the database has rolled a transaction back because of another one, so that it may succeed if it runs again. */
export function isConflict(error: unknown, depth = 0): boolean {
  if (typeof error !== 'object' || error === null || depth > 4) return false;
  const { code, errno, sqlState, originalCode, cause, driverError, meta, driverAdapterError } = error as Record<
    string,
    unknown
  >;
  return (
    [code, errno, sqlState, originalCode].some((each) => CONFLICTS.includes(each)) ||
    [cause, driverError, meta, driverAdapterError].some((inner) => isConflict(inner, depth + 1))
  );
}

function serverWordsIn(error: Record<string, unknown>): string {
  const { sqlMessage, originalMessage, cause, params, meta } = error as {
    sqlMessage?: unknown;
    originalMessage?: unknown;
    cause?: Record<string, unknown>;
    params?: unknown;
    meta?: { driverAdapterError?: { cause?: { originalMessage?: unknown } } };
  };
  // mysql2, and Prisma
  const own = sqlMessage ?? originalMessage ?? meta?.driverAdapterError?.cause?.originalMessage;
  if (typeof own === 'string') return own;
  // Drizzle
  if (params && cause) return serverWordsIn(cause);
  // knex puts the statement first.
  return messageOf(error)
    .replace(/^(?:SELECT|INSERT|UPDATE|DELETE|WITH)\s.* - /s, '')
    .trim();
}
