import { ConfigError } from 'leveret';
import { Inbox, step } from 'leveret/outbox';
import { describe, expect } from 'vitest';
import { json, range } from '../support/index.js';
import { deliveryOf, on, queues, through } from './database-tests.js';
import { PAIRS } from './libraries.js';

const definition = {
  columns: { id: 'key', order: 'integer', due_at: 'integer?', state: 'text', data: 'bytes?' },
  primaryKey: ['id'],
  indexes: { due: ['due_at'] },
};
const rowOf = (id, rest) => ({ id, order: 0, due_at: null, state: '', data: null, ...rest });

describe.each([...PAIRS, ['better-sqlite3', 'SQLite']])('%s on %s', (name, kind) => {
  const test = (kind === 'SQLite' ? on(kind) : through(name, kind)).extend({
    table: async ({ store }, use) => {
      const table = store.defineTable('saga', definition);
      await Promise.all([store.migrate(), store.migrate()]);
      await use(table);
    },
  });

  test('rows are stored unchanged, found, changed and deleted', async ({ store, table }) => {
    const state = ` '); -- $1 ? :name \\ "é🐇 `;
    const first = rowOf('a', { order: Number.MAX_SAFE_INTEGER, due_at: -5, state, data: Buffer.from([0, 255]) });
    await store.transaction(function* () {
      for (const row of [first, rowOf('A', { due_at: 7 }), rowOf('a ')]) expect(yield* table.insert(row)).toBe(true);
      expect(yield* table.insert(rowOf('a'))).toBe(false);
      expect(yield* table.select({ id: 'a' }, { lock: true })).toEqual([first]);
      expect(yield* table.select({ due_at: { from: -5, below: 8 } }, { orderBy: ['order'], limit: 1 })).toMatchObject([
        { id: 'A' },
      ]);
      expect(yield* table.count({ due_at: null })).toBe(1);
      expect(yield* table.select({}, { orderBy: ['due_at'], limit: 1 })).toMatchObject([{ due_at: null }]);
      // Rows that already have the value count too.
      expect(yield* table.update({ order: 0 }, { due_at: 7 })).toBe(2);
      expect(yield* table.update({ id: 'b' }, { due_at: 7 })).toBe(0);
      expect(yield* table.delete({ due_at: 7 })).toBe(2);
      expect(Math.abs((yield* store.now()) - Date.now())).toBeLessThan(600_000);
    });
  });

  test('a row, the inbox and the outbox commit together, or not at all', async ({
    store,
    table,
    start,
    open,
    peer,
  }) => {
    const { outbox, relay, column } = open(await start({ queues }));
    const inbox = new Inbox(store, { consumer: 'saga' });
    const message = await outbox.prepare('', 'q', 1);
    const handle = (end) =>
      store.transaction(function* (tx) {
        if (!(yield* step(inbox.record(tx, 1, deliveryOf('a'))))) return 'duplicate';
        yield* step(outbox.add(tx, message));
        return (yield* table.insert(rowOf('a'))) && end();
      });

    await expect(handle(() => JSON.parse('{'))).rejects.toThrow(SyntaxError);
    expect([await handle(() => 'done'), await handle(() => 'done')]).toEqual(['done', 'duplicate']);
    await relay();
    expect(json(await peer.take('q'))).toBe(1);
    expect(await column('id')).toHaveLength(1);
  });

  if (kind !== 'SQLite') {
    test('a transaction that the database has rolled back under a step rejects', async ({
      store,
      table,
      library,
      db,
    }) => {
      const work = function* (tx) {
        yield* table.insert(rowOf('a'));
        yield* step(Promise.allSettled([library.execute(tx, kind === 'MySQL' ? 'ROLLBACK' : 'SELECT 1 / 0')]));
      };
      await expect(store.transaction(work)).rejects.toThrow(/transaction/);
      expect(await db.rows('SELECT 1 FROM leveret_saga')).toEqual([]);
    });
  }

  test('a locked row takes each of several concurrent changes', async ({ store, table }) => {
    const increase = function* () {
      yield* table.insert(rowOf('a'));
      const [{ order }] = yield* table.select({ id: 'a' }, { lock: true });
      yield* table.update({ id: 'a' }, { order: order + 1 });
      return order;
    };
    const seen = await Promise.all(range(8).map(() => store.transaction(increase)));
    expect(seen.toSorted((a, b) => a - b)).toEqual(range(8));
  });
});

on('SQLite')('mistakes are refused, and migrationSql() has the table', async ({ store, db }) => {
  for (const [name, given] of [
    ['outbox', definition],
    ['a"b', definition],
    ['a', { ...definition, primaryKey: ['state'] }],
    ['a', { ...definition, indexes: { by: ['data'] } }],
  ])
    expect(() => store.defineTable(name, given)).toThrow(ConfigError);
  const table = store.defineTable('saga', definition);
  await db.exec(store.migrationSql(1));

  for (const call of [
    () => table.delete({ id: undefined }),
    () => table.delete({ due_at: {} }),
    () => table.count({ unknown: 1 }),
    () => table.insert(rowOf('x'.repeat(256))),
    () => table.insert(rowOf('a', { order: 0.5 })),
    () => step(Promise.resolve()),
  ]) {
    const work = function* () {
      yield* table.insert(rowOf('kept'));
      yield* call();
    };
    await expect(store.transaction(work)).rejects.toThrow(ConfigError);
  }
  for (const work of [async () => {}, async function* () {}])
    await expect(store.transaction(work)).rejects.toThrow('a generator function');
  expect(await db.rows('SELECT * FROM leveret_saga')).toEqual([]);
});

on('PostgreSQL')("text is compared by its bytes, and an index takes no table's name", async ({ store, db }) => {
  store.defineTable('saga', definition);
  store.defineTable('saga_due', definition);
  await store.migrate();

  const ids = `SELECT table_name, collation_name FROM information_schema.columns
    WHERE table_schema = current_schema() AND table_name LIKE 'leveret_saga%' AND column_name = 'id' ORDER BY 1`;
  expect((await db.rows(ids)).map(Object.values)).toEqual([
    ['leveret_saga', 'C'],
    ['leveret_saga_due', 'C'],
  ]);
});
