import { isPgClient, staysOpen } from './driver-connection.js';
import type { PostgresPool, PostgresPoolClient, PostgresTransaction } from './pg-types.js';
import { hasMethods, type SqlAdapter } from './sql-adapter.js';
import { isTypeormObject, isTypeormTransaction } from './typeorm-runner.js';

/** @internal */
export function isPgPool(value: unknown): value is PostgresPool {
  return typeof (value as Partial<PostgresPool> | null | undefined)?.totalCount === 'number';
}

/** @internal An adapter's `connect`, if this is a pool of pg's that can spare a connection. */
export function connectionFrom(pool: unknown): Pick<SqlAdapter<unknown>, 'connect'> {
  return isPgPool(pool) && pool.options?.max !== 1 ? { connect: () => pool.connect() } : {};
}

/** @internal */
export function pgAdapter(pool: PostgresPool): SqlAdapter<PostgresTransaction> {
  return {
    dialect: 'postgres',
    ...connectionFrom(pool),
    async query({ text, values }, transaction) {
      const run = async (client: PostgresTransaction) => (await client.query(text, values))?.rows;
      return transaction ? run(transaction) : withClient(pool, run);
    },
    transaction: (work) =>
      withClient(pool, async (client, keep) => {
        await client.query('BEGIN');
        const result = await work(client).catch(async (error: unknown) => {
          await client.query('ROLLBACK').then(keep, ignore);
          throw error;
        });
        await client.query('COMMIT');
        return result;
      }),
    whyNotInTransaction: problemOf,
  };
}

/** Synchronous where possible, so that the write is queued before anything that the caller does next. */
function problemOf(given: unknown): string | undefined | Promise<string | undefined> {
  const wrong = (problem: string) => `${problem}. Pass the client on which you have awaited BEGIN.`;
  if (!hasMethods(given, 'query')) return wrong('the transaction has no query(text, values) method');
  if (isPgPool(given)) return wrong('a Pool would write outside your transaction');
  if (isTypeormObject(given) && !isTypeormTransaction(given))
    return 'this TypeORM object is not in a transaction. For TypeORM, use new SqlStore(typeormAdapter(dataSource)).';
  // Of a wrapper, nothing is known.
  if (!isPgClient(given)) return undefined;
  const judge = (isOpen: boolean) => (isOpen ? undefined : wrong('this client is not in a transaction'));
  const answer = staysOpen(given);
  return typeof answer === 'boolean' ? judge(answer) : answer.then(judge);
}

/** After a failure the connection is closed, whatever state it is in, unless the work has called `keep`. */
async function withClient<T>(
  pool: PostgresPool,
  work: (client: PostgresPoolClient, keep: () => void) => Promise<T>,
): Promise<T> {
  const client = await pool.connect();
  // The query rejects too, and an event that nobody hears would end the process.
  client.on('error', ignore);
  let isSound = false;
  const keep = () => void (isSound = true);
  try {
    const result = await work(client, keep);
    keep();
    return result;
  } finally {
    if (isSound) client.off('error', ignore);
    client.release(!isSound);
  }
}

function ignore(): void {}
