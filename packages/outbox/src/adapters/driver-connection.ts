// What is used of pg's and mysql2's internals. The tests of calls that overlap a rollback fail if these change.
import type { Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isOpen } from './transaction-probe.js';

interface PgClient {
  /** False while it runs a query. */
  readonly readyForQuery?: boolean;
  getTransactionStatus?(): string | null;
  query(text: string): Promise<unknown>;
  /** It emits the server's messages. */
  readonly connection?: Partial<
    Record<'on' | 'off', (event: string, listener: (message: { text: string }) => void) => void>
  >;
}

interface MysqlConnection {
  /** What it is running. */
  readonly _command?: unknown;
  query(text: string, done: (error: Error | null, result: { serverStatus: number }) => void): unknown;
}

const SERVER_STATUS_IN_TRANS = 1;
const IN_FAILED_TRANSACTION = '25P02';

export function isPgClient(given: unknown): given is PgClient {
  return (
    typeof given === 'object' && given !== null && ('connectionParameters' in given || 'getTransactionStatus' in given)
  );
}

/**
 * Whether a statement that is sent right after the answer runs in a transaction. Both drivers queue statements, and a
 * ROLLBACK may be waiting, as when another branch of a `Promise.all` has failed. A write behind it would commit by itself.
 * So the answer counts only once the queue is empty.
 */
export function staysOpen(client: PgClient): boolean | Promise<boolean> {
  const isIdle = () => client.readyForQuery !== false;
  if (client.getTransactionStatus && isIdle()) return client.getTransactionStatus() !== 'I';
  const ask = () =>
    isOpen('postgres', (text) => client.query(text)).catch((error: unknown) => {
      // Its ROLLBACK may be about to come.
      if ((error as { code?: unknown }).code !== IN_FAILED_TRANSACTION) throw error;
      return nextTurn(true);
    });
  return askUntilIdle(ask, isIdle);
}

/**
 * The same for a library's connection. The library may not have sent its ROLLBACK yet. Undefined for another driver.
 */
export async function staysOpenUnder(connection: unknown): Promise<boolean | undefined> {
  if (isPgClient(connection)) return nextTurn().then(() => staysOpen(connection));
  // The promise API wraps the connection.
  const { connection: mysql = connection } = (connection ?? {}) as { connection?: unknown };
  if (typeof mysql !== 'object' || mysql === null || !('threadId' in mysql)) return undefined;
  const inner = mysql as unknown as MysqlConnection;
  const ask = () =>
    new Promise<boolean>((resolve, reject) =>
      inner.query('DO 0', (error, result) =>
        error ? reject(error) : resolve((result.serverStatus & SERVER_STATUS_IN_TRANS) !== 0),
      ),
    );
  return askUntilIdle(ask, () => !inner['_command']);
}

/** The tags of the statements that can begin or end a transaction. */
const TRANSACTION_CONTROL = /^(BEGIN|START|COMMIT|ROLLBACK|PREPARE)/;

/**
 * Follows a client from before its BEGIN, to tell without a query that it is still in that transaction. Undefined for a
 * client that is busy, or does not show the server's messages.
 */
export function watchTransaction(client: unknown): { isIntact: () => boolean; stop: () => void } | undefined {
  if (!isPgClient(client) || !client.getTransactionStatus || !client.connection?.on || !client.readyForQuery)
    return undefined;
  let controls = 0;
  const count = ({ text }: { text: string }) => (controls += Number(TRANSACTION_CONTROL.test(text)));
  client.connection.on('commandComplete', count);
  return {
    isIntact: () => controls === 1 && client.readyForQuery === true && client.getTransactionStatus!() === 'T',
    stop: () => client.connection!.off!('commandComplete', count),
  };
}

/**
 * For a client that `watchTransaction` accepts. It writes a BEGIN with no Sync, so the server answers it together with the
 * next query, which must have parameters and then gives two results.
 */
export function beginWithNextQuery(client: object): void {
  const { connection } = client as {
    connection: Record<'parse' | 'bind' | 'execute', (message: object) => void> & { stream: Socket };
  };
  connection.stream.cork();
  process.nextTick(() => connection.stream.uncork());
  connection.parse({ text: 'BEGIN' });
  connection.bind({});
  connection.execute({});
}

/** Closes a connection at once, so that whatever waits on it fails. Its own `end()` would wait for the server. */
export function cut(connection: object | undefined): void {
  type Holder = { stream?: { destroy(): void }; connection?: Holder };
  const { connection: inner, stream = inner?.stream } = (connection ?? {}) as Holder;
  stream?.destroy();
}

/**
 * By default pg waits for ever for a new connection's handshake, which keeps its place in the pool meanwhile. This closes
 * those that are in their handshake now, and still are after `millis`.
 */
export function cutSilentHandshakes(pool: unknown, millis: number): void {
  const clients = (pool as { _clients?: { _connecting?: boolean }[] } | undefined)?.['_clients'] ?? [];
  for (const client of clients.filter((each) => each['_connecting']))
    setTimeout(() => client['_connecting'] && cut(client), millis).unref();
}

async function askUntilIdle(ask: () => Promise<boolean>, isIdle: () => boolean): Promise<boolean> {
  while (await ask()) if (isIdle()) return true;
  return false;
}
