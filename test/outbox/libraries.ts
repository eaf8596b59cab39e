// Each library, opened and used as its own manual says. Some have settings that change how results look.
import { PrismaMariaDb } from '@prisma/adapter-mariadb';
import { PrismaPg } from '@prisma/adapter-pg';
import { drizzle as drizzleMysql } from 'drizzle-orm/mysql2';
import { drizzle as drizzlePostgres } from 'drizzle-orm/node-postgres';
import createKnex from 'knex';
import { CamelCasePlugin, Kysely, MysqlDialect, PostgresDialect, sql } from 'kysely';
import { Message } from 'leveret';
import * as current from 'leveret/outbox';
import assert from 'node:assert/strict';
import mysql from 'mysql2';
import { DataSource } from 'typeorm';
import { inTransaction, openPool } from './pool.js';

const isPostgres = (url) => url.startsWith('postgres');
const camelCase = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([name, value]) => [name.replace(/_./g, (s) => s[1].toUpperCase()), value]),
  );

/** Without the second listener, pg ends the process when a connection breaks in a transaction. */
const guarded = (pool) => pool.on('connect', (client) => client.on('error', () => {}));
const pgPool = (url, { max, driver }) => openPool(url, { max, ...driver });
const mysqlPool = (uri, { max, driver, onConnect }) =>
  mysql
    .createPool({ uri, connectionLimit: max, ...driver })
    .on('connection', (each) => onConnect && each.query(onConnect));

/**
 * `roots` are what comes to hand and is in no transaction. `execute` runs SQL in one, without the adapter.
 * `max` is the pool's size, `driver` has settings of pg or mysql2, and `onConnect` is SQL for each connection to MySQL.
 */
const OPENERS = {
  async knex(url, { leveret, max, driver, onConnect, own }) {
    const afterCreate = onConnect && ((each, done) => each.query(onConnect, (error) => done(error, each)));
    const knex = createKnex({
      client: isPostgres(url) ? 'pg' : 'mysql2',
      connection: { [isPostgres(url) ? 'connectionString' : 'uri']: url, ...driver },
      pool: { min: 0, max, afterCreate },
      log: { warn() {} },
      postProcessResponse: (result) => (result?.rows ? { rows: result.rows.map(camelCase) } : result),
      ...own,
    });
    return {
      adapter: leveret.knexAdapter(knex),
      roots: [knex],
      transaction: (work) => knex.transaction(work),
      execute: (trx, text) => trx.raw(text),
      close: () => knex.destroy(),
    };
  },

  async Kysely(url, options) {
    const dialect = isPostgres(url)
      ? new PostgresDialect({ pool: guarded(pgPool(url, options)) })
      : new MysqlDialect({ pool: mysqlPool(url, options) });
    const db = new Kysely({ dialect, plugins: [new CamelCasePlugin()] });
    return {
      adapter: options.leveret.kyselyAdapter(db),
      roots: [db],
      transaction: (work) => db.transaction().execute(work),
      execute: (trx, text) => sql.raw(text).execute(trx),
      close: () => db.destroy(),
    };
  },

  async Drizzle(url, options) {
    const pool = isPostgres(url) ? pgPool(url, options) : mysqlPool(url, options).promise();
    const db = isPostgres(url) ? drizzlePostgres(pool) : drizzleMysql(pool);
    return {
      adapter: options.leveret.drizzleAdapter(db),
      roots: [db, pool],
      transaction: (work) => db.transaction(work),
      execute: (tx, text) => tx.execute(text),
      close: () => pool.end(),
    };
  },

  async TypeORM(url, { leveret, max, driver, onConnect }) {
    const source = new DataSource({ type: isPostgres(url) ? 'postgres' : 'mysql', url, poolSize: max, extra: driver });
    const adapter = leveret.typeormAdapter(source);
    await source.initialize();
    if (onConnect) source.driver.pool.on('acquire', (each) => each.query(onConnect));
    return {
      adapter,
      roots: [source, source.manager, source.createQueryRunner(), source.createQueryRunner().manager],
      transaction: (work) => source.transaction(work),
      execute: (manager, text) => manager.query(text),
      close: () => source.destroy(),
    };
  },

  async Prisma(url, { leveret, max, driver, onConnect }) {
    const { PrismaClient } = await (isPostgres(url)
      ? import('./prisma/generated/postgres/client.js')
      : import('./prisma/generated/mysql/client.js'));
    const { hostname: host, port, username: user, password, pathname } = new URL(url);
    const login = {
      host,
      port: Number(port),
      user,
      password,
      database: pathname.slice(1),
      allowPublicKeyRetrieval: true,
    };
    const prisma = new PrismaClient({
      adapter: isPostgres(url)
        ? new PrismaPg({ connectionString: url, max, ...driver })
        : new PrismaMariaDb({ ...login, connectionLimit: max, initSql: onConnect }),
      transactionOptions: { maxWait: 20_000, timeout: 20_000 },
    });
    return {
      adapter: leveret.prismaAdapter(prisma),
      roots: [prisma, prisma.$extends({})],
      transaction: (work) => prisma.$transaction(work),
      execute: (tx, text) => tx.$executeRawUnsafe(text),
      close: () => prisma.$disconnect(),
    };
  },

  async mysql2(url, options) {
    const pool = mysqlPool(url, {
      onConnect: "SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'",
      ...options,
      driver: { charset: 'latin1', rowsAsArray: true, namedPlaceholders: true, ...options.driver },
    }).promise();
    const idle = await pool.getConnection();
    idle.release();
    return {
      adapter: options.leveret.mysql2Adapter(pool),
      roots: [pool, idle, idle.connection],
      async transaction(work) {
        const connection = await pool.getConnection();
        try {
          await connection.beginTransaction();
          const result = await work(connection);
          await connection.commit();
          return result;
        } catch (error) {
          await connection.rollback();
          throw error;
        } finally {
          connection.release();
        }
      },
      execute: (connection, text) => connection.query(text),
      close: () => pool.end(),
    };
  },

  async pg(url, options) {
    const pool = guarded(pgPool(url, options));
    return {
      newStore: (given) => new options.leveret.PostgresStore(pool, given),
      transaction: (work) => inTransaction(pool, work),
      execute: (client, text) => client.query(text),
      close: () => pool.end(),
    };
  },
};

/** `leveret` is the module `leveret/outbox`, and `own` has settings of the library itself. */
export async function openLibrary(name, url, { leveret = current, max = 10, ...options } = {}) {
  const library = await OPENERS[name](url, { leveret, max, ...options });
  return { newStore: (given) => new leveret.SqlStore(library.adapter, given), ...library };
}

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

const ONLY_ON = { mysql2: ['MySQL'], pg: ['PostgreSQL'] };
export const PAIRS = Object.keys(OPENERS).flatMap((library) =>
  (ONLY_ON[library] ?? ['PostgreSQL', 'MySQL']).map((kind) => [library, kind]),
);
