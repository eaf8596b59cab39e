import Sqlite from 'better-sqlite3';
import { PostgresStore, SqliteStore } from 'leveret/outbox';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { inTransaction, openPool } from './pool.js';

export type Database = Awaited<ReturnType<typeof postgresDatabase | typeof sqliteDatabase>>;

/** An empty schema on the server. */
export async function postgresDatabase(url: string) {
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  const pool = openPool(url, { options: `-c search_path=${schema}` });
  await pool.query(`CREATE SCHEMA ${schema}`);
  return {
    /** In no transaction. */
    handle: pool,
    newStore: (options?: object) => new PostgresStore(pool, options),
    transaction: <T>(work: (tx: pg.PoolClient) => T) => inTransaction(pool, work),
    exec: (sql: string) => pool.query(sql),
    rows: async (sql: string) => (await pool.query(sql)).rows,
    close: () => pool.end(),
  };
}

/** An empty file, whose one connection the store and the transactions share. */
export async function sqliteDatabase() {
  const folder = mkdtempSync(join(tmpdir(), 'leveret-sqlite-'));
  const db = new Sqlite(join(folder, 'test.db'));
  db.pragma('journal_mode = WAL');
  let last: Promise<unknown> = Promise.resolve();
  return {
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
