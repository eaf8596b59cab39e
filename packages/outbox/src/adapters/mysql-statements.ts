import type { SqlDialect } from './sql-adapter.js';
import type { SqlStatement } from '../sql/sql.js';

/**
 * For the driver mysql2, which puts the values into the text itself, by a `queryFormat` that the user can replace. So it
 * is given none.
 */
export function withoutParameters(dialect: SqlDialect, statement: SqlStatement): SqlStatement {
  if (dialect !== 'mysql') return statement;
  const values = statement.values.values();
  return { text: statement.text.replaceAll('?', () => literalOf(values.next().value)), values: [] };
}

function literalOf(value: unknown): string {
  if (typeof value === 'number' || value === null) return String(value);
  return `X'${(Buffer.isBuffer(value) ? value : Buffer.from(value as string)).toString('hex')}'`;
}

/** For a statement without rows, mysql2 returns a result header instead. Any other shape is left for the store to refuse. */
export function rowsOfMysql([rows]: readonly unknown[]): unknown[] {
  return typeof rows === 'object' && rows !== null && 'affectedRows' in rows ? [] : (rows as unknown[]);
}
