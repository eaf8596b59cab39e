import { ConfigError } from 'leveret';
import type { SqlStatement } from '../sql/sql.js';
import { isPgClient, staysOpen } from './driver-connection.js';
import { pgTransaction } from './pg-transaction.js';
import type { PostgresPool, PostgresTransaction } from './pg-types.js';
import { hasMethods, inSession, type Session, type SqlAdapter } from './sql-adapter.js';
import { isTypeormObject, isTypeormTransaction } from './typeorm-runner.js';

/** @internal */
export function isPgPool(value: unknown): value is PostgresPool {
  return typeof (value as Partial<PostgresPool> | null | undefined)?.totalCount === 'number';
}

/** @internal The parts of a session that concern the pool. */
export async function borrowPg(pool: Pick<PostgresPool, 'connect'>) {
  const connection = await pool.connect();
  // The query rejects too, and an event that nobody hears would end the process.
  connection.on('error', ignore);
  const release = (isBroken: boolean) => {
    if (!isBroken) connection.off('error', ignore);
    connection.release(isBroken);
  };
  return { connection, release };
}

/**
 * Nothing is known of a wrapper, which may give each statement to a pool, or have a ROLLBACK queued. So the check leaves a
 * setting that lasts until the transaction ends, and a write that does not find the setting fails as a whole.
 */
const LEAVE_SETTING = "SELECT set_config('leveret.transaction', '1', true)";
const NEED_SETTING = " HAVING coalesce(current_setting('leveret.transaction', true), '')::int = 1";
const INVALID_INTEGER = '22P02';
const ADVICE = 'Pass the client on which you have awaited BEGIN.';

/** @internal */
export function pgAdapter(pool: PostgresPool): SqlAdapter<PostgresTransaction> {
  const run = async (client: PostgresTransaction, { text, values }: SqlStatement) =>
    (await client.query(text, values))?.rows;
  const borrow = async (): Promise<Session<PostgresTransaction>> => {
    const { connection, release } = await borrowPg(pool);
    return {
      connection,
      release,
      query: (statement) => run(connection, statement),
      transaction: (work, insert) => pgTransaction(connection, work, insert),
    };
  };
  return {
    dialect: 'postgres',
    borrow,

    pgPool: pool,
    // The pool makes a new release() for each loan.
    leaseOf: (given) => (given as { release?: unknown } | null | undefined)?.release,
    async query(statement, client) {
      if (!client) return inSession(borrow, (session) => session.query(statement));
      if (isPgClient(client) || !statement.text.startsWith('WITH changed')) return run(client, statement);
      return run(client, { ...statement, text: statement.text + NEED_SETTING }).catch((error: unknown) => {
        if ((error as { code?: unknown } | undefined)?.code !== INVALID_INTEGER) throw error;
        throw new ConfigError(
          `This query() does not run in a transaction, so a rollback would not undo the write. ${ADVICE}`,
        );
      });
    },
    transaction: (work) => inSession(borrow, (session) => session.transaction((client) => work(client))),
    whyNotInTransaction: problemOf,
  };
}

/** Synchronous where possible, so that the write is queued before anything that the caller does next. */
function problemOf(given: unknown): string | undefined | Promise<string | undefined> {
  const wrong = (problem: string) => `${problem}. ${ADVICE}`;
  if (!hasMethods(given, 'query')) return wrong('the transaction has no query(text, values) method');
  if (isPgPool(given)) return wrong('a Pool would write outside your transaction');
  if (isTypeormObject(given) && !isTypeormTransaction(given))
    return 'this TypeORM object is not in a transaction. For TypeORM, use new SqlStore(typeormAdapter(dataSource)).';
  if (!isPgClient(given))
    return Promise.resolve((given as PostgresTransaction).query(LEAVE_SETTING, [])).then(() => undefined);
  const judge = (isOpen: boolean) => (isOpen ? undefined : wrong('this client is not in a transaction'));
  const answer = staysOpen(given);
  return typeof answer === 'boolean' ? judge(answer) : answer.then(judge);
}

function ignore(): void {}
