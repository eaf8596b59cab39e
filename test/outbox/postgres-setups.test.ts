import { Inbox, Outbox, PostgresStore } from 'leveret/outbox';
import { randomUUID } from 'node:crypto';
import { DataSource } from 'typeorm';
import { expect, inject } from 'vitest';
import { run } from '../package/run.js';
import { json } from '../support/index.js';
import { becomes, on, queues } from './database-tests.js';
import { leftByOverlaps } from './libraries.js';
import { inTransaction, openPool } from './pool.js';

const test = on('PostgreSQL');
const newName = () => `test_${randomUUID().replaceAll('-', '')}`;

test('under a publication of all tables, every table can be changed', async ({ db, start, peer, onTestFinished }) => {
  const name = newName();
  await db.exec(`CREATE DATABASE ${name}`);
  const pool = openPool(new URL(name, inject('postgresUrl')).href);
  await pool.query('CREATE PUBLICATION everything FOR ALL TABLES');
  const [fresh, old] = [new PostgresStore(pool), new PostgresStore(pool, { prefix: 'old' })];
  await fresh.migrate();
  // As the release left it.
  await pool.query(`${old.migrationSql()} ALTER TABLE old_version DROP CONSTRAINT old_version_pkey`);
  await expect(pool.query('UPDATE old_version SET version = 1')).rejects.toThrow('replica identity');
  await old.migrate();

  const { rows } = await pool.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  expect(rows).toHaveLength(8);
  for (const { tablename } of rows) await pool.query(`BEGIN; DELETE FROM ${tablename}; ROLLBACK`);
  const outbox = new Outbox(fresh, (await start({ queues })).template);
  const relay = await outbox.startRelay();
  onTestFinished(() => relay.stop().then(() => pool.end()));
  await inTransaction(pool, (tx) => outbox.convertAndSend(tx, '', 'q', 1));
  expect(json(await peer.take('q'))).toBe(1);
});

test('a user who may not create tables can migrate and send', async ({ db, store, start, open, peer }) => {
  const role = newName();
  const [{ schema }] = await db.rows('SELECT current_schema() AS schema');
  await db.exec(`DROP TABLE leveret_schedule; ALTER TABLE leveret_version DROP CONSTRAINT leveret_version_pkey;
    CREATE ROLE ${role}; GRANT USAGE ON SCHEMA ${schema} TO ${role};
    GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO ${role}`);
  const pool = openPool(inject('postgresUrl'), { options: `-c search_path=${schema} -c role=${role}` });
  const limited = new PostgresStore(pool);
  await limited.migrate();
  const { outbox, relay } = open(await start({ queues }), limited);
  const running = await relay();
  await inTransaction(pool, (tx) => outbox.convertAndSend(tx, '', 'q', 1));
  expect(json(await peer.take('q'))).toBe(1);
  await expect(outbox.scheduled()).rejects.toThrow('store.migrate() could not create it: permission denied');
  await running.stop();
  await pool.end();

  await store.migrate();
  expect(await db.rows('SELECT * FROM leveret_schedule')).toEqual([]);
});

test('migrate() replaces the index of heads, unless the table is large', async ({ db, store }) => {
  const indexes = () =>
    db.rows("SELECT indexname FROM pg_indexes WHERE schemaname = current_schema() AND indexname LIKE '%head%'");
  await db.exec(`ALTER INDEX leveret_outbox_head_ids RENAME TO leveret_outbox_heads;
    INSERT INTO leveret_outbox (status, message_id, exchange, routing_key, properties, added_at, due_at, body)
    SELECT 'sent', '', '', '', repeat('x', 1900), 0, 0, '' FROM generate_series(1, 34000)`);
  await store.migrate();
  expect(await indexes()).toEqual([{ indexname: 'leveret_outbox_heads' }]);

  await db.exec('TRUNCATE leveret_outbox');
  await store.migrate();
  expect(await indexes()).toEqual([{ indexname: 'leveret_outbox_head_ids' }]);
});

test('with a schema, the tables are there whatever the search_path', async ({ db, start, open, peer }) => {
  const schema = `Own-${newName()}`;
  const store = db.newStore({ schema, prefix: 'own' });
  await Promise.all([store.migrate(), store.migrate()]);
  await db.exec(db.newStore({ schema, prefix: 'by_hand' }).migrationSql());
  const { commit, schedule, relay } = open(await start({ queues }), store);
  await relay({ pollInterval: '1d' });
  await commit('', 'q', 1, { orderingKey: 'a' });
  expect(json(await peer.take('q'))).toBe(1);
  await schedule('a', 2, { after: 0 });
  expect(json(await peer.take('q'))).toBe(2);

  expect(await db.rows(`SELECT 1 FROM pg_tables WHERE schemaname = '${schema}'`)).toHaveLength(8);
  expect(
    await db.rows("SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename LIKE 'own%'"),
  ).toEqual([]);
  expect(() => db.newStore({ schema: 'a"b' })).toThrow('schema');
});

test("a writer's transaction sends no NOTIFY, and its commit is followed by one", async ({ db, create }) => {
  const store = db.newStore({ prefix: 'told' });
  await store.migrate();
  const outbox = new Outbox(store, create().template);
  const listener = await db.handle.connect();
  const senders: number[] = [];
  listener.on('notification', ({ processId }) => senders.push(processId));
  await listener.query('LISTEN told_outbox');
  const writer = await db.handle.connect();
  await writer.query('BEGIN');
  await outbox.convertAndSend(writer, '', 'q', 1);
  await writer.query('COMMIT');

  await becomes(async () => senders.length, 1).finally(() => [listener, writer].forEach((each) => each.release(true)));
  expect(senders).not.toContain(writer.processID);
});

test("a PostgresStore refuses what of TypeORM's is in no transaction", async ({ db, store, create, open }) => {
  const source = await new DataSource({ type: 'postgres', url: db.url }).initialize();
  const { outbox, column } = open(create());
  const message = await outbox.prepare('', 'q', 1);
  const ended = await source.transaction(async (manager) => (await outbox.add(manager, message), manager));
  for (const given of [source, source.manager, source.createQueryRunner(), ended]) {
    await expect(outbox.add(given, message)).rejects.toThrow('typeormAdapter(dataSource)');
    const record = new Inbox(store, { consumer: 'a', key: () => 'a' }).record(given, 1, {
      message: await create().template.convert(1),
    });
    await expect(record).rejects.toThrow('is not in a transaction');
  }
  await source.destroy();
  expect(await column('status')).toEqual(['ready']);
});

test('a client that keeps no status is asked whether it is in a transaction', async ({ db, create, open }) => {
  const { outbox, column } = open(create());
  const client = await db.handle.connect();
  const older = { connectionParameters: client.connectionParameters, query: client.query.bind(client) };
  await expect(outbox.convertAndSend(older, '', 'q', 1)).rejects.toThrow('not in a transaction');
  await client.query('BEGIN');
  await outbox.convertAndSend(older, '', 'q', 2);
  await client.query('COMMIT');
  client.release();
  expect(await column('status')).toEqual(['ready']);
});

test('on pg, a call that overlaps a rollback writes nothing', async ({ db, store, create, open }) => {
  const library = { transaction: db.transaction, execute: (tx, text) => tx.query(text) };
  const inbox = new Inbox(store, { consumer: 'billing' });
  expect(await leftByOverlaps(library, { ...open(create()), inbox }, db)).toEqual([]);
});

for (const name of ['knex', 'Prisma']) {
  test(`on ${name}, nothing is left running once the database is closed after a commit`, async ({ db }) => {
    const output = await run(process.execPath, ['--import', 'tsx', 'outbox/fixtures/closing.ts', name, db.url], {
      cwd: 'test',
    });
    expect(output).toBe('0 queries after the close\n');
  });
}
