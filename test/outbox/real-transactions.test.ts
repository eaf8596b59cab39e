import { ConfigError } from 'leveret';
import { drizzleAdapter, Inbox, prismaAdapter, SqlStore } from 'leveret/outbox';
import { inspect } from 'node:util';
import { withReplicas as mysqlReplicas } from 'drizzle-orm/mysql-core';
import { withReplicas as pgReplicas } from 'drizzle-orm/pg-core';
import { describe, expect } from 'vitest';
import { eventually, gate, range, rejection } from '../support/index.js';
import { deliveryOf, queues, SERVERS, through } from './database-tests.js';
import { PAIRS } from './libraries.js';

describe.each(PAIRS)('%s on %s', (name, kind) => {
  const test = through(name, kind);

  test('once() rejects whenever its work has not been committed', async ({ store, library, db }) => {
    const inbox = new Inbox(store, { consumer: 'billing' });
    const failure = new Error('no');
    const once = (work) => inbox.once(1, deliveryOf('a'), work);
    const rollBack = (tx) => (name === 'knex' ? tx.rollback() : library.execute(tx, 'ROLLBACK'));

    await expect(once((tx) => Promise.resolve(rollBack(tx)).then(() => Promise.reject(failure)))).rejects.toBe(failure);
    await expect(once(rollBack)).rejects.toThrow(/rolled back|already complete/);
    if (kind === 'PostgreSQL') {
      const swallow = (tx) => Promise.allSettled([library.execute(tx, 'SELECT 1 / 0')]);
      await expect(once(swallow)).rejects.toThrow('transaction is aborted');
      await db.exec('CREATE TABLE late (n integer UNIQUE DEFERRABLE INITIALLY DEFERRED)');
      await expect(once((tx) => library.execute(tx, 'INSERT INTO late VALUES (1), (1)'))).rejects.toThrow(/unique/i);
    }
    expect(await once(() => {})).toBe(true);
  });

  test('an error of the database names its cause, and no payload or header', async ({
    store,
    library,
    start,
    open,
    db,
    log,
  }) => {
    const { outbox, relay } = open(await start({ queues }), store);
    const message = () => outbox.prepare('', 'q', 'MARKER', { headers: { token: 'MARKER' } });
    await library.transaction(async (tx) => outbox.schedule(tx, 'a', await message(), { after: 0 }));
    await db.exec("ALTER TABLE leveret_outbox ADD CONSTRAINT refuses_all CHECK (status = 'none')");

    const error = await rejection(library.transaction(async (tx) => outbox.add(tx, await message())));
    const running = await relay();
    await eventually(() => expect(running.health().reason).toMatch(/cannot fire schedules.*refuses_all/s));

    const told =
      inspect([error, running.health(), log], { depth: 10, showHidden: true, maxStringLength: null }) + log.text;
    expect(error.message).toContain('refuses_all');
    expect(told.toLowerCase()).not.toMatch(new RegExp(`marker|${Buffer.from('MARKER').toString('hex')}|4d 41 52 4b`));
  });

  // A client of pg is one and the same object in each transaction.
  if (name !== 'pg') {
    test("an ended transaction is refused while its connection is in somebody else's", async ({
      connect,
      create,
      open,
    }) => {
      const { store, transaction } = await connect({ max: 1, store: { notify: false } });
      const { outbox, column } = open(create(), store);
      const { ended } = await transaction(async (tx) => ({ ended: tx }));
      await transaction(() => expect(outbox.convertAndSend(ended, '', 'q', 1)).rejects.toThrow(ConfigError));
      expect(await column('id')).toEqual([]);
    });
  }
});

describe('on pg', () => {
  const test = through('pg', 'PostgreSQL');

  test('a wrapper is accepted in a transaction, and only there', async ({ db, create, open }) => {
    const { outbox, column } = open(create());
    const wrap = (inner) => ({ query: (text, values) => inner.query(text, values) });
    const ended = await db.transaction(async (tx) => (await outbox.convertAndSend(wrap(tx), '', 'q', 1), wrap(tx)));

    for (const given of [ended, wrap(db.handle)])
      await expect(outbox.convertAndSend(given, '', 'q', 2)).rejects.toThrow('does not run in a transaction');
    expect(await column('status')).toEqual(['ready']);
  });

  test("a call that was not awaited does not write in the client's next transaction", async ({
    connect,
    create,
    open,
  }) => {
    const { store, transaction } = await connect({ max: 1, store: { notify: false } });
    const { outbox, column } = open(create(), store);
    const converted = gate();
    const { call } = await transaction((tx) => ({
      call: outbox.convertAndSend(tx, '', 'q', 1, (message) => converted.opened.then(() => message)),
    }));
    await transaction(() => (converted.open(), expect(call).rejects.toThrow('this transaction has ended')));
    expect(await column('id')).toEqual([]);
  });
});

through('Prisma', 'MySQL')(
  "the check of a transaction makes Prisma skip none of the user's statements",
  async ({ library, db, create, open }) => {
    await db.exec('CREATE TABLE placed (n integer)');
    let batch;
    // It lets the statements of 20 ms go together, as one does that waits for a token.
    const delay = ({ args, query }) =>
      (batch ??= new Promise((resolve) => setTimeout(() => resolve((batch = undefined)), 20))).then(() => query(args));
    for (const prisma of [library.roots[0], library.roots[0].$extends({ query: { $allOperations: delay } })]) {
      const { outbox } = open(create(), new SqlStore(prismaAdapter(prisma)));
      const message = await outbox.prepare('', 'q', 1);
      await prisma.$transaction((tx) =>
        Promise.all([
          outbox.add(tx, message),
          ...range(3).map(async () => library.execute(tx, 'INSERT INTO placed VALUES (1)')),
        ]),
      );
    }
    expect(await db.rows('SELECT n FROM placed')).toHaveLength(6);
  },
);

describe.each(SERVERS)('Drizzle with replicas on %s', (kind) => {
  through('Drizzle', kind)('a transaction takes one connection', async ({ connect }) => {
    const [primary] = (await connect({ max: 1 })).roots;
    const store = new SqlStore(drizzleAdapter((kind === 'MySQL' ? mysqlReplicas : pgReplicas)(primary, [primary])));
    await store.migrate();

    expect(await new Inbox(store, { consumer: 'billing' }).once(1, deliveryOf('a'), () => {})).toBe(true);
  });
});
