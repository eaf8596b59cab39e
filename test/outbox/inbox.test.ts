import { CompiledQuery, Kysely, PostgresDialect } from 'kysely';
import { Message } from 'leveret';
import { Inbox, Outbox, type PostgresStore, type SqliteStore } from 'leveret/outbox';
import { describe, expect } from 'vitest';
import { putBatch } from '../producer-batches/format.js';
import { eventually, gate, json } from '../support/index.js';
import { deliveryOf, KINDS, on, SERVERS } from './database-tests.js';

/** A listener on `q` that writes a row for each message that is new. */
async function bill(rabbit, db, inbox, during: (attempt: number) => unknown = () => {}) {
  await db.exec('CREATE TABLE IF NOT EXISTS effects (n integer)');
  const answers: boolean[] = [];
  await rabbit.listen(
    { queue: { name: 'q' }, concurrency: 2, retry: { delay: 1, mode: 'local' } },
    async (n, delivery) => {
      const isNew = await db.transaction(async (tx) => {
        if (!(await inbox.record(tx, n, delivery))) return false;
        await (tx.query ? tx.query(`INSERT INTO effects VALUES (${n})`) : tx.exec(`INSERT INTO effects VALUES (${n})`));
        await during(delivery.attempt);
        return true;
      });
      answers.push(isNew);
    },
  );
  return async (count: number) => {
    await eventually(() => expect(answers).toHaveLength(count));
    return (await db.rows('SELECT n FROM effects ORDER BY n')).map(({ n }) => n);
  };
}

describe.each(KINDS)('on %s', (kind) => {
  const test = on(kind);

  test('a copy has no second effect, whatever its id holds', async ({ start, db, store, peer }) => {
    const effects = await bill(await start(), db, new Inbox(store, { consumer: 'billing' }));
    const ids = ["'; --", 'a\0', 'a\\u0000', 'a'];
    for (const [n, messageId] of [...ids.entries(), ...ids.entries()]) await peer.publish('', 'q', n, { messageId });
    expect(await effects(8)).toEqual([0, 1, 2, 3]);
  });

  test('the members of a producer batch are told apart', async ({ start, db, store, peer }) => {
    const effects = await bill(await start(), db, new Inbox(store, { consumer: 'billing' }));
    for (const _copy of [1, 2]) await putBatch(peer, 'q', [7, 7, 8], { messageId: 'batch' });
    expect(await effects(6)).toEqual([7, 7, 8]);
  });

  test('a handler that fails leaves no id, so its retry does the work', async ({ start, db, store, peer }) => {
    const failFirst = (attempt) => attempt === 1 && Promise.reject(new Error('not yet'));
    const effects = await bill(await start(), db, new Inbox(store, { consumer: 'billing' }), failFirst);
    await peer.publish('', 'q', 7, { messageId: 'a' });
    expect(await effects(1)).toEqual([7]);
  });

  test('a message with no id is parked with the fix', async ({ start, db, store, peer }) => {
    const effects = await bill(await start(), db, new Inbox(store, { consumer: 'billing' }));
    await peer.put('q', 1);
    expect(JSON.stringify((await peer.take('q.dlq')).properties.headers)).toMatch(/no id.*key function/);
    expect(await effects(0)).toEqual([]);
  });

  test('a key function stands in for the id', async ({ start, db, store, peer }) => {
    const key = (n: number) => (n ? `order ${n}` : '');
    const effects = await bill(await start(), db, new Inbox(store, { consumer: 'billing', key }));
    await peer.put('q', 1, 2, 1, 0);
    expect(await effects(3)).toEqual([1, 2]);
    expect(JSON.stringify((await peer.take('q.dlq')).properties.headers)).toContain('from its key function');
  });

  test('each consumer remembers and forgets by itself', async ({ start, db, store, peer }) => {
    const rabbit = await start({ queues: [{ name: 'q' }] });
    await peer.publish('', 'q', 1, { messageId: 'a' });
    const delivery = (await rabbit.template.receive('q', { timeout: '10s' }))!;
    const inboxes = ['billing', 'mail'].map((consumer) => new Inbox(store, { consumer }));
    const record = () => Promise.all(inboxes.map((inbox) => db.transaction((tx) => inbox.record(tx, 1, delivery))));

    expect(await record()).toEqual([true, true]);
    expect(await inboxes[0]!.cleanUp('1d')).toBe(0);
    await db.exec('UPDATE leveret_inbox SET added_at = added_at - 2 * 86400000');
    expect(await inboxes[0]!.cleanUp('1d')).toBe(1);
    expect(await record()).toEqual([true, false]);
    await expect(async () => inboxes[0]!.record(db.handle, 1, delivery)).rejects.toThrow(
      /[Pp]ool|not in a transaction/,
    );
    delivery.ack();
  });
});

const delivery = { message: new Message(Buffer.alloc(0), { messageId: 'a' }) };

describe.each(SERVERS)('on the server %s', (kind) => {
  const test = on(kind);

  test('once() records nothing unless its work is committed', async ({ db, store }) => {
    await db.exec('CREATE TABLE effects (n integer)');
    const inbox = new Inbox(store, { consumer: 'billing' });
    const once = (n, then) =>
      inbox.once(n, delivery, (tx) => tx.query(`INSERT INTO effects VALUES (${n})`).then(() => then(tx)));
    await expect(once(1, () => Promise.reject(new Error('no')))).rejects.toThrow('no');
    // What a deadlock does on MySQL, and any error on PostgreSQL.
    const endUnnoticed = (tx) => tx.query(kind === 'MySQL' ? 'ROLLBACK' : 'SELECT 1 / 0').catch(() => {});
    await expect(once(2, endUnnoticed)).rejects.toThrow(/rolled back while the callback ran|transaction is aborted/);

    expect([await once(3, () => {}), await once(4, () => {})]).toEqual([true, false]);
    expect(await db.rows('SELECT n FROM effects')).toEqual([{ n: 3 }]);
  });

  test('once() commits nothing if its work has rolled back and begun again', async ({ db, store }) => {
    await db.exec('CREATE TABLE effects (n integer)');
    const beginAgain = async (tx) => {
      for (const text of ['ROLLBACK', 'BEGIN', 'INSERT INTO effects VALUES (1)']) await tx.query(text);
    };
    const inbox = new Inbox(store, { consumer: 'billing' });
    await expect(inbox.once(1, delivery, beginAgain)).rejects.toThrow('rolled back while the callback ran');
    expect(await db.rows('SELECT n FROM effects')).toEqual([]);
    expect(await inbox.once(1, delivery, () => {})).toBe(true);
  });

  test('once() commits work that has rolled back to a savepoint of its own', async ({ store }) => {
    const recover = async (tx) => {
      await tx.query('SAVEPOINT mine');
      await tx.query('SELECT * FROM missing').catch(() => tx.query('ROLLBACK TO SAVEPOINT mine'));
    };
    const inbox = new Inbox(store, { consumer: 'billing' });
    expect([await inbox.once(1, delivery, recover), await inbox.once(1, delivery, recover)]).toEqual([true, false]);
  });

  test('once() and record() know the same ids, whatever those hold', async ({ db, store }) => {
    const inbox = new Inbox(store, { consumer: "it's é" });
    for (const id of ["'); --", '\\', 'a\0', 'a\\u0000', 'é🐇', '\ud800', '$1 ?']) {
      expect(await inbox.once(1, deliveryOf(id), () => {})).toBe(true);
      expect(await db.transaction((tx) => inbox.record(tx, 1, deliveryOf(id)))).toBe(false);
    }
  });
});

on('SQLite')('the calls that wait in a transaction are refused on SQLite', async ({ db, store, create, open }) => {
  const { outbox, column } = open(create());
  await expect(new Inbox(store, { consumer: 'a' }).once(1, delivery, () => {})).rejects.toThrow('inbox.record()');
  await expect(db.transaction((tx) => outbox.convertAndSend(tx, '', 'q', 1))).rejects.toThrow('outbox.prepare()');
  expect(await column('id')).toEqual([]);
});

describe('on PostgreSQL alone', () => {
  const test = on('PostgreSQL');

  test('once() adds no round trip to its work', async ({ db, store }) => {
    let roundTrips = 0;
    db.handle.once('acquire', (client) => client.connection.on('readyForQuery', () => roundTrips++));
    await new Inbox(store, { consumer: 'billing' }).once(1, delivery, (tx) => tx.query('SELECT 1'));
    expect(roundTrips).toBe(['BEGIN', 'SELECT 1', 'COMMIT'].length);
  });

  test('once() keeps the id out of the text of its statement, which the server may log', async ({ db, store }) => {
    let seen;
    await new Inbox(store, { consumer: 'billing' }).once(1, deliveryOf('private-id'), async (tx) => {
      [seen] = await db.rows(`SELECT query FROM pg_stat_activity WHERE pid = ${tx.processID}`);
    });
    expect(seen.query).toContain('INSERT');
    expect(seen.query).not.toContain('private-id');
  });

  test('once() works on a subclass of the client that runs a statement of its own first', async ({ db, store }) => {
    db.handle.on('acquire', (client) => {
      const base = Object.getPrototypeOf(client);
      const query = (...args) =>
        typeof args.at(-1) === 'function'
          ? base.query.apply(client, args)
          : base.query.call(client, 'SELECT $1::int', [1]).then(() => base.query.apply(client, args));
      Object.setPrototypeOf(client, { __proto__: base, query });
    });
    let runs = 0;
    const once = () => new Inbox(store, { consumer: 'billing' }).once(1, deliveryOf('a'), async () => ++runs);

    await once();
    await once();

    expect(runs).toBe(1);
  });

  test('once() works on a client whose query() maps the rows of each result', async ({ db, store }) => {
    db.handle.on('acquire', (client) => {
      const query = Object.getPrototypeOf(client).query.bind(client);
      client.query = (...args) => query(...args)?.then((result) => ({ ...result, rows: result.rows.map(Object) }));
    });
    const once = () => new Inbox(store, { consumer: 'billing' }).once(1, delivery, () => {});
    expect([await once(), await once()]).toEqual([true, false]);
  });

  test('once() sees a rollback that its work has not awaited', async ({ store }) => {
    const once = new Inbox(store, { consumer: 'billing' }).once(1, delivery, (tx) => void tx.query('ROLLBACK'));
    await expect(once).rejects.toThrow('rolled back while the callback ran');
  });

  test('of two copies at once, the second waits for the first', async ({ start, db, store, peer }) => {
    const held = gate();
    const effects = await bill(await start(), db, new Inbox(store, { consumer: 'billing' }), () => held.opened);
    for (const n of [1, 1]) await peer.publish('', 'q', n, { messageId: 'a' });
    const waiting = `SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid)
      WHERE relation = 'leveret_inbox'::regclass AND wait_event = 'transactionid'`;
    await eventually(async () => expect(await db.rows(waiting)).toHaveLength(1)).finally(held.open);
    expect(await effects(2)).toEqual([1]);
  });

  test("the outbox and the inbox join Kysely's transaction", async ({ start, db, store, open, peer }) => {
    await db.exec('CREATE TABLE invoices (n integer)');
    const kysely = new Kysely<{ invoices: { n: number } }>({ dialect: new PostgresDialect({ pool: db.handle }) });
    const rabbit = await start({ queues: [{ name: 'billed' }] });
    const outbox = new Outbox<PostgresStore>(store, rabbit.template);
    const inbox = new Inbox<PostgresStore>(store, { consumer: 'billing' });
    await open(rabbit).relay();
    await rabbit.listen({ queue: { name: 'q' }, type: Number, retry: false }, (n, delivery) =>
      kysely.transaction().execute(async (trx) => {
        const tx = { query: (text: string, values: unknown[]) => trx.executeQuery(CompiledQuery.raw(text, values)) };
        if (!(await inbox.record(tx, n, delivery))) return;
        await trx.insertInto('invoices').values({ n }).execute();
        await outbox.add(tx, await outbox.prepare('', 'billed', n, { orderingKey: 'all' }));
        if (n === 2) throw new Error('rolled back');
      }),
    );
    for (const n of [1, 1, 2, 3]) await peer.publish('', 'q', n, { messageId: `id ${n}` });

    expect([await peer.take('billed'), await peer.take('billed')].map(json)).toEqual([1, 3]);
    expect(await db.rows('SELECT n FROM invoices ORDER BY n')).toEqual([{ n: 1 }, { n: 3 }]);
    expect(await db.rows('SELECT 1 FROM leveret_inbox')).toHaveLength(2);
  });
});

on('SQLite')("both work inside better-sqlite3's transaction()", async ({ start, db, store, open, peer }) => {
  const rabbit = await start({ queues: [{ name: 'billed' }] });
  const outbox = new Outbox<SqliteStore>(store, rabbit.template);
  const inbox = new Inbox<SqliteStore>(store, { consumer: 'billing' });
  await open(rabbit).relay();
  await rabbit.listen({ queue: { name: 'q' }, retry: false }, async (n, delivery) => {
    const message = await outbox.prepare('', 'billed', n, { orderingKey: 'all' });
    db.handle.transaction(() => {
      if (inbox.record(db.handle, n, delivery)) outbox.add(db.handle, message);
      if (n === 2) throw new Error('rolled back');
    })();
  });
  for (const n of [1, 1, 2, 3]) await peer.publish('', 'q', n, { messageId: `id ${n}` });

  expect([await peer.take('billed'), await peer.take('billed')].map(json)).toEqual([1, 3]);
});
