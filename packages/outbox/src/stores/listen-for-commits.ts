import { backoff, Changes, sleep, until } from '#internal';
import type { PostgresPoolClient } from '../adapters/pg-types.js';
import { borrowPg, isPgPool } from '../adapters/pg.js';
import type { Session, SqlAdapter } from '../adapters/sql-adapter.js';
import { OwnConnection } from './own-connection.js';
import type { Watcher } from './store.js';

const CHECK_INTERVAL = 500;
/** A connection that only listens cannot tell that it has gone silent. */
const CHECKS_PER_PING = 10;
/** The pool must have one for LISTEN, and one more. */
const NEEDED = 2;

/** Keeps a connection that listens on the channel, for as long as the pool can spare one. */
export async function listenForCommits(
  adapter: SqlAdapter<unknown>,
  channel: string,
  timeout: number,
  watcher: Watcher,
): Promise<void> {
  const { complain, signal } = watcher;
  const countSpare = spareOf(adapter);
  const borrow = countSpare ? adapter.borrow : adapter.connect && (() => sessionOn(adapter));
  const spare = countSpare ?? (() => Infinity);
  if (!borrow) return;
  for (let failures = 0; !signal.aborted; await sleep(failures ? backoff(failures, 1000) : CHECK_INTERVAL, signal)) {
    if (spare() < NEEDED) continue;
    try {
      await OwnConnection.use(borrow, timeout, (connection) => listen(connection, channel, spare, watcher));
      failures = 0;
    } catch (error) {
      failures++;
      if (!signal.aborted) complain(error);
    }
  }
}

/** Counts the connections that the pool could still lend. It gives less than 0 if somebody waits for one. */
function spareOf({ pgPool: pool, spare }: SqlAdapter<unknown>): (() => number) | undefined {
  if (!isPgPool(pool)) return spare;
  return () => (pool.options?.max ?? Infinity) - pool.totalCount + (pool.idleCount ?? 0) - (pool.waitingCount ?? 0);
}

async function listen(
  connection: OwnConnection<unknown>,
  channel: string,
  spare: () => number,
  { wake, setListening, signal }: Watcher,
) {
  const client = connection.driver as PostgresPoolClient;
  const run = (text: string) => connection.query({ text, values: [] });
  const changes = new Changes();
  let isLost = false;
  const lose = () => ((isLost = true), changes.notify());
  client.on('error', lose);
  client.on('notification', wake);
  try {
    // The pool gets the connection back once others have been waiting for one at two checks in a row.
    for (let checks = 0, waits = 0; !signal.aborted && waits < 2; checks++) {
      if (checks % CHECKS_PER_PING === 0) await run(`LISTEN ${channel}`);
      if (checks === 0) setListening(true);
      if (await until(() => isLost, [changes], { signal, timeout: CHECK_INTERVAL })) break;
      waits = spare() < 0 ? waits + 1 : 0;
    }
    // On a lost connection this fails, and so has it closed.
    await run('UNLISTEN *');
  } finally {
    setListening(false);
    client.off('error', lose);
    client.off('notification', wake);
  }
}

/** For an adapter of the user's, which has only `connect`. */
async function sessionOn(adapter: SqlAdapter<unknown>): Promise<Session<unknown>> {
  const loan = await borrowPg({ connect: () => adapter.connect!() });
  return {
    ...loan,
    query: async ({ text }) => (await loan.connection.query(text)).rows,
    transaction: (work) => adapter.transaction(work),
  };
}
