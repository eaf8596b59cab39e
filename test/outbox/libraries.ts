// Each library, opened and used as its own manual says. Some have settings that change how results look.
import { PrismaMariaDb } from '@prisma/adapter-mariadb';
import { PrismaPg } from '@prisma/adapter-pg';
import { drizzle as drizzleMysql } from 'drizzle-orm/mysql2';
import { drizzle as drizzlePostgres } from 'drizzle-orm/node-postgres';
import createKnex from 'knex';
import { CamelCasePlugin, Kysely, MysqlDialect, PostgresDialect, sql } from 'kysely';
import { Message } from 'leveret';
import {
  drizzleAdapter,
  knexAdapter,
  kyselyAdapter,
  mysql2Adapter,
  prismaAdapter,
  typeormAdapter,
} from 'leveret/outbox';
import assert from 'node:assert/strict';
import mysql from 'mysql2';
import { DataSource } from 'typeorm';
import { openPool } from './pool.js';

const isPostgres = (url) => url.startsWith('postgres');
const camelCase = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([name, value]) => [name.replace(/_./g, (s) => s[1].toUpperCase()), value]),
  );

/** `roots` are what comes to hand and is in no transaction. `execute` runs SQL in one, without the adapter. */
export const LIBRARIES = {
  async knex(url) {
    const knex = createKnex({
      client: isPostgres(url) ? 'pg' : 'mysql2',
      connection: url,
      postProcessResponse: (result) => (result?.rows ? { rows: result.rows.map(camelCase) } : result),
    });
    return {
      adapter: knexAdapter(knex),
      roots: [knex],
      transaction: (work) => knex.transaction(work),
      execute: (trx, text) => trx.raw(text),
      close: () => knex.destroy(),
    };
  },

  async Kysely(url) {
    const dialect = isPostgres(url)
      ? new PostgresDialect({ pool: openPool(url) })
      : new MysqlDialect({ pool: mysql.createPool(url) });
    const db = new Kysely({ dialect, plugins: [new CamelCasePlugin()] });
    return {
      adapter: kyselyAdapter(db),
      roots: [db],
      transaction: (work) => db.transaction().execute(work),
      execute: (trx, text) => sql.raw(text).execute(trx),
      close: () => db.destroy(),
    };
  },

  async Drizzle(url) {
    const pool = isPostgres(url) ? openPool(url) : mysql.createPool(url).promise();
    const db = isPostgres(url) ? drizzlePostgres(pool) : drizzleMysql(pool);
    return {
      adapter: drizzleAdapter(db),
      roots: [db, pool],
      transaction: (work) => db.transaction(work),
      execute: (tx, text) => tx.execute(text),
      close: () => pool.end(),
    };
  },

  async TypeORM(url) {
    const source = new DataSource({ type: isPostgres(url) ? 'postgres' : 'mysql', url });
    const adapter = typeormAdapter(source);
    await source.initialize();
    return {
      adapter,
      roots: [source, source.manager, source.createQueryRunner(), source.createQueryRunner().manager],
      transaction: (work) => source.transaction(work),
      execute: (manager, text) => manager.query(text),
      close: () => source.destroy(),
    };
  },

  async Prisma(url) {
    const { PrismaClient } = await (isPostgres(url)
      ? import('./prisma/generated/postgres/client.js')
      : import('./prisma/generated/mysql/client.js'));
    const prisma = new PrismaClient({
      adapter: isPostgres(url)
        ? new PrismaPg({ connectionString: url })
        : new PrismaMariaDb(url.replace('mysql:', 'mariadb:')),
      transactionOptions: { maxWait: 20_000, timeout: 20_000 },
    });
    return {
      adapter: prismaAdapter(prisma),
      roots: [prisma, prisma.$extends({})],
      transaction: (work) => prisma.$transaction(work),
      execute: (tx, text) => tx.$executeRawUnsafe(text),
      close: () => prisma.$disconnect(),
    };
  },

  async mysql2(url) {
    const pool = mysql
      .createPool({ uri: url, charset: 'latin1', rowsAsArray: true, namedPlaceholders: true })
      .promise();
    pool.on('connection', (connection) => connection.query("SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'"));
    const idle = await pool.getConnection();
    return {
      adapter: mysql2Adapter(pool),
      roots: [pool, idle, idle.connection],
      async transaction(work) {
        const connection = await pool.getConnection();
        await connection.beginTransaction();
        const [outcome] = await Promise.allSettled([work(connection)]);
        await (outcome.status === 'fulfilled' ? connection.commit() : connection.rollback());
        connection.release();
        return outcome.status === 'fulfilled' ? outcome.value : Promise.reject(outcome.reason);
      },
      execute: (connection, text) => connection.query(text),
      close: () => pool.end(),
    };
  },
};

/** How a call can meet a rollback. Each gives the promises to await together. */
const OVERLAPS = {
  'a branch that throws at once': (call) => [call(), Promise.reject(new Error('no'))],
  'a statement that fails behind it': (call, execute) => [call(), execute('SELECT * FROM no_such_table')],
  'a statement that fails ahead of it': (call, execute) => [execute('SELECT * FROM no_such_table'), call()],
};

/** Rolls back with each kind of call under way in each of those ways, and gives the rows that are left. */
export async function leftByOverlaps({ transaction, execute }, { outbox, inbox }, db) {
  const message = await outbox.prepare('', 'q', 1);
  const calls = [
    (tx) => outbox.add(tx, message),
    (tx) => outbox.convertAndSend(tx, '', 'q', 1),
    (tx) => outbox.schedule(tx, 'a', message, { after: '1h' }),
    (tx) => inbox.record(tx, 1, { message: new Message(Buffer.alloc(0), { messageId: 'a' }) }),
  ];
  for (const call of calls) {
    for (const overlap of Object.values(OVERLAPS)) {
      let branches;
      const work = (tx) =>
        Promise.all(
          (branches = overlap(
            () => call(tx),
            async (text) => execute(tx, text),
          )),
        );
      await assert.rejects(transaction(work));
      await Promise.allSettled(branches);
    }
  }
  return db.rows('SELECT 1 FROM leveret_outbox UNION SELECT 2 FROM leveret_schedule UNION SELECT 3 FROM leveret_inbox');
}

export const PAIRS = Object.keys(LIBRARIES).flatMap((library) =>
  (library === 'mysql2' ? ['MySQL'] : ['PostgreSQL', 'MySQL']).map((kind) => [library, kind]),
);
