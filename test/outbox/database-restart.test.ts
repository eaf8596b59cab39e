import { mysql2Adapter, Outbox, PostgresStore, SqlStore } from 'leveret/outbox';
import { createPool } from 'mysql2/promise';
import { expect } from 'vitest';
import { eventually, gate, json, test } from '../support/index.js';
import { inTransaction, openPool } from './pool.js';
import { startMysql } from './start-mysql.js';
import { startPostgres } from './start-postgres.js';

test('a relay outlasts a crash of the database', { timeout: 180_000 }, async ({ start, peer, log, onTestFinished }) => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  const pool = openPool(postgres.url);
  const store = new PostgresStore(pool);
  await store.migrate();
  const [entered, held] = [gate(), gate()];
  const hold = (_, next) => (entered.open(), held.opened.then(next));
  const rabbit = await start({ queues: [{ name: 'q' }], template: { interceptors: [hold] } });
  const outbox = new Outbox(store, rabbit.template);
  const commit = (n: number) =>
    inTransaction(pool, async (tx) => outbox.add(tx, await outbox.prepare('', 'q', n, { orderingKey: 'a' })));
  // With no polling and no lease that ends, only a kept mark and a new LISTEN bring the later messages.
  const relay = await outbox.startRelay({ logger: log, pollInterval: '1d', lease: '1d' });
  onTestFinished(() => relay.stop().then(() => pool.end()));

  await commit(0);
  await entered.opened;
  await postgres.crash();
  held.open();
  expect(json(await peer.take('q'))).toBe(0);
  await eventually(() => expect(log.text).toContain('cannot use the database'));
  await postgres.start();

  for (const n of [1, 2, 3]) {
    await commit(n);
    expect(json(await peer.take('q'))).toBe(n);
  }
});

test('a relay outlasts a crash of MySQL', { timeout: 180_000 }, async ({ start, peer, log, onTestFinished }) => {
  const mysql = await startMysql();
  onTestFinished(() => mysql.stop());
  const pool = createPool(mysql.url);
  const adapter = mysql2Adapter(pool);
  const store = new SqlStore(adapter);
  await store.migrate();
  const [entered, held] = [gate(), gate()];
  const hold = (_, next) => (entered.open(), held.opened.then(next));
  const outbox = new Outbox(
    store,
    (await start({ queues: [{ name: 'q' }], template: { interceptors: [hold] } })).template,
  );
  const commit = (n: number) =>
    adapter.transaction((tx) => outbox.convertAndSend(tx, '', 'q', n, { orderingKey: 'a' }));
  const relay = await outbox.startRelay({ logger: log, lease: '1d' });
  onTestFinished(() => relay.stop().then(() => pool.end()));

  await commit(0);
  await entered.opened;
  await mysql.crash();
  held.open();
  await eventually(() => expect(log.text).toContain('cannot use the database'));
  await mysql.start();
  await commit(1);
  expect([json(await peer.take('q')), json(await peer.take('q'))]).toEqual([0, 1]);
  expect((await pool.query('SELECT @@wait_timeout AS seconds'))[0]).toEqual([{ seconds: 28_800 }]);
});
