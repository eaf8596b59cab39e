import { ConfigError, defineMessage, ValidationError } from 'leveret';
import { Inbox, Outbox, SqlStore } from 'leveret/outbox';
import { checkSqlAdapter } from 'leveret/testing';
import { describe, expect } from 'vitest';
import { z } from 'zod';
import { eventually, gate, json, range, rejection } from '../support/index.js';
import { becomes, queues, through } from './database-tests.js';
import { leftByOverlaps, PAIRS } from './libraries.js';

const Counted = defineMessage({ exchange: '', key: 'q', type: z.int() });

describe.each(PAIRS.filter(([name]) => name !== 'pg'))('%s on %s', (name, kind) => {
  const test = through(name, kind);

  test('passes checkSqlAdapter, which leaves no table', async ({ library, db }) => {
    await checkSqlAdapter(library.adapter);
    const own = kind === 'MySQL' ? 'DATABASE()' : 'current_schema()';
    expect(await db.rows(`SELECT 1 FROM information_schema.tables WHERE table_schema = ${own}`)).toEqual([]);
  });

  test('a rollback sends nothing, and a commit sends once', async ({ start, open, library, db, peer }) => {
    await db.exec('CREATE TABLE placed (n integer)');
    const { outbox, relay, column } = open(await start({ queues }));
    await relay({ pollInterval: undefined });
    const place = (n, end) =>
      library.transaction(async (tx) => {
        await library.execute(tx, `INSERT INTO placed VALUES (${n})`);
        await outbox.convertAndSend(tx, '', 'q', n, { orderingKey: 'a' });
        await outbox.publish(tx, Counted, n + 1, { orderingKey: 'a' });
        await end(tx);
      });
    await expect(place(10, (tx) => outbox.publish(tx, Counted, 0.5))).rejects.toThrow(ValidationError);
    await place(20, () => {});

    await becomes(() => column('status'), ['sent', 'sent']);
    expect((await peer.drain('q')).map(json)).toEqual([20, 21]);
    expect(await db.rows('SELECT n FROM placed')).toEqual([{ n: 20 }]);
  });

  test('what is not in a transaction is refused', async ({ create, open, library }) => {
    const { outbox, column } = open(create());
    const committed = await library.transaction(async (tx) => ({ tx }));
    let rolledBack;
    await rejection(library.transaction(async (tx) => ((rolledBack = tx), Promise.reject(new Error('no')))));

    for (const given of [...library.roots, committed.tx, rolledBack, undefined, null, {}, 'text']) {
      const error = await rejection(outbox.convertAndSend(given, '', 'q', 1));
      expect(error).toBeInstanceOf(ConfigError);
      expect(error.message).toMatch(/^outbox.convertAndSend\(\): .*transaction/);
    }
    expect(await column('id')).toEqual([]);
  });

  test('a call that overlaps a rollback writes nothing', async ({ create, open, store, library, db }) => {
    const inbox = new Inbox(store, { consumer: 'billing' });
    expect(await leftByOverlaps(library, { ...open(create()), inbox }, db)).toEqual([]);
  });

  test('calls that overlap each other are all written, in order', async ({ create, open, library, db }) => {
    const { outbox } = open(create());
    await library.transaction((tx) =>
      Promise.all(range(5).flatMap((n) => [outbox.convertAndSend(tx, '', 'q', n), library.execute(tx, 'SELECT 1')])),
    );
    expect((await db.rows('SELECT body FROM leveret_outbox ORDER BY id')).map(({ body }) => Number(body))).toEqual(
      range(5),
    );
  });

  if (kind === 'MySQL') {
    test('a transaction that the server has rolled back is refused', async ({ create, open, library }) => {
      const { outbox, column } = open(create());
      const afterDeadlock = library.transaction(async (tx) => {
        await library.execute(tx, 'ROLLBACK');
        await outbox.convertAndSend(tx, '', 'q', 1);
      });
      await expect(afterDeadlock).rejects.toThrow(ConfigError);
      expect(await column('id')).toEqual([]);
    });
  }

  test('once() has one effect when ten deliveries race', async ({ start, store, library, db, peer }) => {
    await db.exec('CREATE TABLE effects (n integer)');
    const inbox = new Inbox(store, { consumer: 'billing' });
    const [all, answers] = [gate(), []];
    let arrived = 0;
    await (
      await start()
    ).listen({ queue: { name: 'q' }, concurrency: 10, retry: false }, async (n, delivery) => {
      if (++arrived === 10) all.open();
      await all.opened;
      answers.push(await inbox.once(n, delivery, (tx) => library.execute(tx, `INSERT INTO effects VALUES (${n})`)));
    });
    for (const _ of range(10)) await peer.publish('', 'q', 7, { messageId: 'a' });

    await eventually(() => expect(answers).toHaveLength(10));
    expect(answers.filter(Boolean)).toEqual([true]);
    expect(await db.rows('SELECT n FROM effects')).toEqual([{ n: 7 }]);
  });

  if (kind === 'PostgreSQL' && !['Kysely', 'Prisma'].includes(name)) {
    test("another process's commit wakes a relay that never polls", async ({ start, open, library, db, peer }) => {
      const rabbit = await start({ queues });
      const store = new SqlStore(library.adapter, { prefix: name.toLowerCase() });
      await store.migrate();
      await open(rabbit, store).relay({ pollInterval: '1d' });
      const writer = new Outbox(db.newStore({ prefix: name.toLowerCase() }), rabbit.template);
      for (const n of range(3)) {
        await db.transaction((tx) => writer.convertAndSend(tx, '', 'q', n));
        expect(json(await peer.take('q'))).toBe(n);
      }
    });
  }
});
