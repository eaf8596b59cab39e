import Sqlite from 'better-sqlite3';
import { ConfigError, PublishError } from 'leveret';
import { SqliteStore } from 'leveret/outbox';
import { describe, expect } from 'vitest';
import { gate, range, rejection } from '../support/index.js';
import { KINDS, on } from './database-tests.js';

describe.each(KINDS)('on %s', (kind) => {
  const test = on(kind);

  test('mistakes are refused before anything is stored', async ({ create, open, db }) => {
    const { outbox, column } = open(create());
    const message = await outbox.prepare('', 'q', 1);
    await expect(async () => outbox.add(db.handle, message)).rejects.toThrow(
      /a [Pp]ool would write|not in a transaction/,
    );
    await expect(db.transaction((tx) => outbox.add(tx, { id: 1 }))).rejects.toThrow('outbox.prepare()');
    await expect(outbox.prepare('', 'q', 1, { orderKey: 'a' })).rejects.toThrow('orderingKey');
    await expect(outbox.prepare('', 'q', 1, { delay: 5, expiration: 5 })).rejects.toThrow('only one of the two');
    expect(await rejection(outbox.prepare('', 'q', 1, { headers: { a: () => {} } }))).toBeInstanceOf(PublishError);
    await expect(outbox.prepare('', 'k'.repeat(256), 1)).rejects.toThrow('AMQP allows 255');
    await expect(outbox.startRelay({ batchSize: 0 })).rejects.toThrow(ConfigError);
    expect(() => db.newStore({ prefix: 'a; DROP TABLE b' })).toThrow('lower-case letters');
    expect(await column('id')).toEqual([]);
  });

  test('the schema is made once, by migrate() or as plain SQL, and has a version', async ({ create, open, db }) => {
    const rabbit = create();
    const store = db.newStore({ prefix: 'shop' });
    await expect(open(rabbit, store).relay()).rejects.toThrow('shop_outbox does not exist. Call store.migrate()');
    await Promise.all(range(5).map(() => db.newStore({ prefix: 'shop' }).migrate()));
    expect(await db.rows('SELECT * FROM shop_version')).toEqual([{ version: 1 }]);

    const byHand = db.newStore({ prefix: 'by_hand' });
    await db.exec(byHand.migrationSql());
    await open(rabbit, byHand).relay();
    await db.exec(byHand.migrationSql(1));

    await db.exec('UPDATE shop_version SET version = 2');
    await expect(store.migrate()).rejects.toThrow('Upgrade Leveret');
    await expect(open(rabbit, store).relay()).rejects.toThrow('Upgrade Leveret');

    await db.exec('DELETE FROM shop_version');
    // On MySQL that is how a migration looks that was cut short, and the next one ends it.
    if (kind === 'MySQL') await store.migrate();
    else {
      await expect(open(rabbit, store).relay()).rejects.toThrow('shop_version has 0 rows');
      await db.exec((await rejection(store.migrate())).message.split('run: ')[1]);
    }
    await open(rabbit, store).relay();
  });
});

describe('on PostgreSQL alone', () => {
  const test = on('PostgreSQL');

  test('a client before BEGIN is refused', async ({ create, open, db }) => {
    const { outbox } = open(create());
    const client = await db.handle.connect();
    const error = await rejection(outbox.add(client, await outbox.prepare('', 'q', 1))).finally(() => client.release());
    expect(error.message).toContain('not in a transaction');
  });
});

describe('on SQLite alone', () => {
  const test = on('SQLite');

  test("a store waits for another connection's lock without stopping the thread", async ({ db }) => {
    const tried = gate();
    const own = new Sqlite(db.handle.name, {
      timeout: 1234,
      verbose: (sql) => sql === 'BEGIN IMMEDIATE' && tried.open(),
    });
    own.pragma('synchronous = FULL');
    let migrated;
    await db.transaction(async () => {
      migrated = new SqliteStore(own).migrate();
      await tried.opened;
    });
    await migrated;

    expect(await db.rows('SELECT * FROM leveret_version')).toEqual([{ version: 1 }]);
    expect(own.pragma('busy_timeout', { simple: true })).toBe(1234);
    own.close();
  });

  test('a setting that lets a power cut undo a commit is refused, unless the database is in memory', async ({
    db,
    store,
    create,
    open,
  }) => {
    const { commit, column } = open(create());
    db.handle.pragma('synchronous = NORMAL');
    await expect(store.migrate()).rejects.toThrow("db.pragma('synchronous = FULL')");
    await expect(commit('', 'q', 1)).rejects.toThrow(ConfigError);
    expect(await column('id')).toEqual([]);

    const inMemory = new Sqlite(':memory:');
    inMemory.pragma('synchronous = OFF');
    await new SqliteStore(inMemory).migrate();
    expect(inMemory.prepare('SELECT version FROM leveret_version').all()).toEqual([{ version: 1 }]);
  });
});
