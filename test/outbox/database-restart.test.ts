import { Outbox, PostgresStore } from 'leveret/outbox';
import { expect } from 'vitest';
import { eventually, gate, json, test } from '../support/index.js';
import { inTransaction, openPool } from './pool.js';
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

test('a relay refuses a pool that LISTEN would use up', async ({ create }) => {
  const store = new PostgresStore(openPool('postgres://127.0.0.1:0/unused', { max: 1 }));
  await expect(new Outbox(store, create().template).startRelay()).rejects.toThrow('notify: false');
});
