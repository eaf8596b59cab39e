// What the parts of the benchmark share.
import { RabbitApplication } from 'leveret';
import { Outbox, type SqlStore } from 'leveret/outbox';
import { startBroker } from 'leveret/testing';
import { mysqlDatabase, postgresDatabase, sqliteDatabase } from '../../../test/outbox/databases.js';
import { startMysql } from '../../../test/outbox/start-mysql.js';
import { startPostgres } from '../../../test/outbox/start-postgres.js';

/** What the benchmark needs of any database. Each store is used as if it were asynchronous. */
export interface Database {
  newStore(options?: object): unknown;
  transaction<T>(work: (tx: unknown) => T): Promise<T | Awaited<T>>;
  exec(sql: string): Promise<unknown>;
  rows(sql: string): Promise<unknown[]>;
  close(): Promise<void>;
}

export type OpenDatabase = () => Promise<Database>;
export type AnyOutbox = Outbox<SqlStore<unknown>>;

export const payload = { text: 'x'.repeat(200) };
export const logger = { info() {}, warn: console.warn, error: console.error };
export const [broker, postgres, mysql] = await Promise.all([startBroker(), startPostgres(), startMysql()]);
export const rabbit = new RabbitApplication({ url: broker.url, logger, queues: [{ name: 'q' }] });
export const DATABASES = {
  PostgreSQL: () => postgresDatabase(postgres.url),
  MySQL: () => mysqlDatabase(mysql.url),
  SQLite: sqliteDatabase,
} satisfies Record<string, OpenDatabase>;
export type DatabaseName = keyof typeof DATABASES;

export const confirms = (count: number) =>
  new Promise<void>((resolve) => {
    const off: () => void = rabbit.on('confirm', () => --count === 0 && resolve(off()));
  });

/** For a figure that is not a ratio. */
export function report(isMet: boolean, line: string) {
  console.log(`${isMet ? 'ok  ' : 'MISS'} ${line}`);
  if (!isMet) process.exitCode = 1;
}

export async function withOutbox<T>(
  open: OpenDatabase,
  work: (db: Database, outbox: AnyOutbox, store: SqlStore<unknown>) => Promise<T>,
  options?: object,
) {
  const db = await open();
  const store = db.newStore(options) as SqlStore<unknown>;
  await store.migrate();
  try {
    return await work(db, new Outbox(store, rabbit.template), store);
  } finally {
    await db.close();
  }
}
