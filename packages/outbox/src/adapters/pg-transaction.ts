import { ConfigError } from 'leveret';
import { wrongShape } from '../sql/row.js';
import type { Sql } from '../sql/sql.js';
import { beginWithNextQuery, watchTransaction } from './driver-connection.js';
import type { PostgresPoolClient } from './pg-types.js';
import type { Opening } from './sql-adapter.js';

/** `Session.transaction` on a client of pg. */
export async function pgTransaction<T>(
  client: PostgresPoolClient,
  work: (client: PostgresPoolClient, opening?: Opening) => Promise<T>,
  insert?: Sql,
): Promise<T> {
  const watch = insert && hasPlainQuery(client) ? watchTransaction(client) : undefined;
  try {
    const begun: unknown = await (watch ? beginWith(client, insert!) : client.query('BEGIN'));
    const result = await work(client, watch && { isInserted: hasInserted(begun), isIntact: watch.isIntact }).catch(
      (error: unknown) => client.query('ROLLBACK').then(() => Promise.reject(error as Error)),
    );
    const { command } = (await client.query('COMMIT')) as { command?: string };
    if (command === 'ROLLBACK')
      throw new ConfigError('The transaction was rolled back, because a statement in it had failed.');
    return result;
  } finally {
    watch?.stop();
  }
}

/** A user's wrapper or subclass may expect one result for each query, or run a statement of its own first. */
function hasPlainQuery(client: object): boolean {
  const owners: object[] = [];
  for (let each: object | null = client; each; each = Object.getPrototypeOf(each) as object | null)
    if (Object.hasOwn(each, 'query')) owners.push(each);
  return owners.length === 1 && owners[0] !== client;
}

/** The values stay parameters, since the server logs the text of a statement that fails. */
function beginWith(client: PostgresPoolClient, insert: Sql): Promise<unknown> {
  const { text, values } = insert.render((value, bound) => `$${bound.push(value)}`);
  beginWithNextQuery(client);
  return client.query(text, values);
}

function hasInserted(results: unknown): boolean {
  const rowCount = (results as readonly { rowCount?: unknown }[] | undefined)?.[1]?.rowCount;
  if (rowCount !== 0 && rowCount !== 1) throw wrongShape('an INSERT has no rowCount');
  return rowCount === 1;
}
