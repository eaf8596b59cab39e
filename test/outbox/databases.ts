import Sqlite from 'better-sqlite3';
import { mysql2Adapter, PostgresStore, SqliteStore, SqlStore } from 'leveret/outbox';
import { createConnection, createPool, type PoolConnection, type RowDataPacket } from 'mysql2/promise';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { inTransaction, openPool } from './pool.js';

export type Database = Awaited<ReturnType<typeof postgresDatabase | typeof mysqlDatabase | typeof sqliteDatabase>>;

const newName = () => `test_${randomUUID().replaceAll('-', '')}`;

/** An empty schema on the server. */
export async function postgresDatabase(url: string, options?: pg.PoolConfig, settings = '') {
  const schema = newName();
  const own = `${url}?options=${encodeURIComponent(`-c search_path=${schema} ${settings}`)}`;
  const pool = openPool(own, options);
  await pool.query(`CREATE SCHEMA ${schema}`);
  return {
    url: own,
    /** In no transaction. */
    handle: pool,
    newStore: (given?: object) => new PostgresStore(pool, given),
    transaction: <T>(work: (tx: pg.PoolClient) => T) => inTransaction(pool, work),
    exec: (sql: string) => pool.query(sql),
    rows: async (sql: string) => (await pool.query(sql)).rows,
    close: () => pool.end(),
  };
}

/** An empty database on the server. */
export async function mysqlDatabase(url: string) {
  const own = Object.assign(new URL(url), { pathname: newName() });
  const admin = await createConnection({ uri: url, multipleStatements: true });
  admin.on('error', () => {});
  await admin.query(`CREATE DATABASE ${own.pathname.slice(1)}; USE ${own.pathname.slice(1)}`);
  const pool = createPool(own.href);
  const adapter = mysql2Adapter(pool);
  const asText = (row: object) =>
    Object.fromEntries(
      Object.entries(row).map(([name, value]) => [name, Buffer.isBuffer(value) ? value.toString() : value]),
    );
  return {
    url: own.href,
    handle: pool,
    newStore: (options?: object) => new SqlStore(adapter, options),
    transaction: <T>(work: (tx: PoolConnection) => T) => adapter.transaction(async (tx) => work(tx)),
    exec: (sql: string) => admin.query(sql),
    rows: async (sql: string) => (await pool.query<RowDataPacket[]>(sql))[0].map(asText),
    close: () => pool.end().finally(() => admin.destroy()),
  };
}

/** An empty file, whose one connection the store and the transactions share. */
export async function sqliteDatabase() {
  const folder = mkdtempSync(join(tmpdir(), 'leveret-sqlite-'));
  const db = new Sqlite(join(folder, 'test.db'));
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = FULL');
  let last: Promise<unknown> = Promise.resolve();
  return {
    url: db.name,
    handle: db,
    newStore: (options?: object) => new SqliteStore(db, options),
    transaction<T>(work: (tx: Sqlite.Database) => T) {
      const result = last.then(async () => {
        db.exec('BEGIN IMMEDIATE');
        try {
          const value = await work(db);
          db.exec('COMMIT');
          return value;
        } finally {
          if (db.inTransaction) db.exec('ROLLBACK');
        }
      });
      last = result.catch(() => {});
      return result;
    },
    exec: async (sql: string) => void db.exec(sql),
    rows: async (sql: string) => db.prepare<[], pg.QueryResultRow>(sql).all(),
    async close() {
      db.close();
      rmSync(folder, { recursive: true });
    },
  };
}
