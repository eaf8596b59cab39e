import { createRequire } from 'node:module';
import { join } from 'node:path';
import { beforeAll, describe, expect } from 'vitest';
import { releaseFolder, RELEASES } from '../../tools/support/release.js';
import { eventually, json, range } from '../support/index.js';
import { becomes, on, queues } from './database-tests.js';

describe.each([
  ['0.1', 'PostgreSQL'],
  ['0.1', 'SQLite'],
  ['0.2', 'PostgreSQL'],
  ['0.2', 'MySQL'],
  ['0.2', 'SQLite'],
] as const)('beside %s on %s', (version, kind) => {
  let released;
  beforeAll(async () => {
    const require = createRequire(join(await releaseFolder(RELEASES[version]), 'package.json'));
    released = { ...require('leveret'), ...require('leveret/outbox') };
  }, 180_000);
  const storeOn = (handle) =>
    kind === 'MySQL'
      ? new released.SqlStore(released.mysql2Adapter(handle))
      : new (kind === 'SQLite' ? released.SqliteStore : released.PostgresStore)(handle);
  const test = on(kind).extend({
    old: async ({ db, vhost, log }, use) => {
      const store = storeOn(db.handle);
      await store.migrate();
      const rabbit = new released.RabbitApplication({ url: vhost.url, logger: log });
      const outbox = new released.Outbox(store, rabbit.template);
      const relays = [];
      await use({
        store,
        relay: async (options) =>
          relays[relays.push(await outbox.startRelay({ logger: log, pollInterval: 50, ...options })) - 1],
        async schedule(name, payload, time) {
          const message = await outbox.prepare('', 'q', payload);
          await db.transaction((tx) => outbox.schedule(tx, name, message, time));
        },
        async commit(...args) {
          const message = await outbox.prepare(...args);
          await db.transaction((tx) => outbox.add(tx, message));
        },
      });
      await Promise.all(relays.map((relay) => relay.stop()));
      await rabbit.stop();
    },
    // The release makes the tables, and this version migrates them.
    store: async ({ db, old }, use) => {
      const store = db.newStore();
      await store.migrate();
      await old.store.migrate();
      await use(store);
    },
  });

  test("each relay sends the other's rows", async ({ start, open, old, peer }) => {
    const own = open(await start({ queues }));
    const options = { orderingKey: 'a "key"', headers: { bytes: Buffer.from([0, 255]), text: 'é🐇\0' } };
    for (const [writer, reader] of [
      [old, own],
      [own, old],
    ]) {
      for (const n of range(3)) await writer.commit('', 'q', n, options);
      const relay = await reader.relay();
      const messages = [await peer.take('q'), await peer.take('q'), await peer.take('q')];
      await relay.stop();
      expect(messages.map(json)).toEqual([0, 1, 2]);
      expect(messages[0].properties.headers).toMatchObject(options.headers);
    }
  });

  test.extend({ store: ({ db }, use) => use(db.newStore()) })(
    'what it stored before the migration is all sent',
    async ({ start, open, old, db, peer }) => {
      for (const n of range(4)) await old.commit('', 'q', n, { orderingKey: n < 3 ? 'a' : undefined });
      if (version !== '0.1') {
        await old.schedule('once', 4, { after: 0 });
        await old.schedule('yearly', 5, { cron: '0 0 1 1 *', timeZone: 'Europe/Berlin' });
        await db.exec("UPDATE leveret_schedule SET due_at = 1 WHERE name = 'yearly'");
      }
      const store = db.newStore();
      await store.migrate();
      const own = open(await start({ queues }), store);
      await own.relay();

      const all = range(version === '0.1' ? 4 : 6);
      await becomes(
        () => own.column('status'),
        all.map(() => 'sent'),
      );
      const got = await peer.payloads('q');
      expect([got.filter((n) => n < 3), got.toSorted((a, b) => a - b)]).toEqual([range(3), all]);
      expect((await own.outbox.scheduled()).map(({ name }) => name)).toEqual(version === '0.1' ? [] : ['yearly']);
    },
  );

  test('both relays share a backlog of long runs, and send each row once and in order', async ({
    start,
    open,
    old,
    db,
    peer,
  }) => {
    const { outbox, relay } = open(await start({ queues }));
    const keyOf = (n: number) => (n % 4 === 0 ? 0 : (n * n * 31 + n * 7) % 293);
    const all = range(1200);
    const messages = await Promise.all(all.map((n) => outbox.prepare('', 'q', n, { orderingKey: `key ${keyOf(n)}` })));
    await db.transaction((tx) => outbox.add(tx, messages));
    // Each stop leaves rows in the middle of their runs to the release.
    await old.relay({ batchSize: 20 });
    for (let left = all.length; left > 0;) {
      const running = await relay({ batchSize: 100 });
      const before = left;
      await eventually(
        async () => expect((left = (await outbox.stats()).pending)).toBeLessThan(Math.max(1, before - 200)),
        60_000,
      );
      await running.stop({ timeout: '20s' });
    }

    const byKey = (numbers) => numbers.toSorted((a, b) => keyOf(a) - keyOf(b));
    expect(byKey(await peer.payloads('q'))).toEqual(byKey(all));
  });

  test('both relays run at once, keep order and send each firing once', async ({ start, open, old, peer, log }) => {
    const own = open(await start({ queues }));
    await old.relay();
    await own.relay({ batchSize: 2 });
    for (const n of range(40)) {
      await (n % 2 ? old : own).commit('', 'q', n, { orderingKey: 'a' });
      await own.schedule(`order ${n}`, 100 + n, { after: n });
    }
    await becomes(() => own.column('status'), Array(80).fill('sent'));
    const got = await peer.payloads('q');
    expect(got.filter((n) => n < 100)).toEqual(range(40));
    expect(got.filter((n) => n >= 100).sort((a, b) => a - b)).toEqual(range(40).map((n) => 100 + n));
    expect(log.text).not.toContain('outbox relay');
  });
});
