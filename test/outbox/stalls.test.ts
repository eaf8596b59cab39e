import { Inbox } from 'leveret/outbox';
import { describe, expect } from 'vitest';
import { eventually, gate, json, range } from '../support/index.js';
import { TcpProxy } from '../support/tcp-proxy.js';
import { becomes, deliveryOf, queues, through } from './database-tests.js';
import { PAIRS } from './libraries.js';

const quick = { timeout: '2s' };
const turnsDown = (relay, reason) => eventually(() => expect(relay.health().reason ?? 'up').toMatch(reason));
const turnsUp = (relay) => eventually(() => expect(relay.health()).toEqual({ status: 'up' }), 60_000);

describe.each(PAIRS)('%s on %s', { timeout: 120_000 }, (name, kind) => {
  const test = through(name, kind).extend({
    proxy: async ({ db }, use) => {
      const proxy = await TcpProxy.to(db.url);
      await use(proxy);
      await proxy.close();
    },
  });
  const closesConnections = !['Kysely', 'Prisma'].includes(name);

  test('silent connections turn health down, and are replaced', async ({
    connect,
    proxy,
    start,
    open,
    library,
    peer,
    log,
  }) => {
    const { store } = await connect({ store: quick }, proxy.url);
    const rabbit = await start({ queues });
    const relay = await open(rabbit, store).relay({ lease: '2s' });

    for (const link of proxy.links) link.silence();
    const silent = [...proxy.links];
    await library.transaction((tx) => open(rabbit).outbox.convertAndSend(tx, '', 'q', 1));
    await eventually(() => expect(log.text).toContain('The database did not answer within 2s'));
    if (!closesConnections) for (const link of silent) link.cut();
    expect(json(await peer.take('q'))).toBe(1);
    await turnsUp(relay);

    proxy.silence();
    await turnsDown(relay, /within 2s/);
    await expect(new Inbox(store, { consumer: 'a' }).once(1, deliveryOf('a'), () => {})).rejects.toMatchObject({
      code: 'DATABASE_TIMEOUT',
    });
    proxy.resume();
    proxy.cut();
    await turnsUp(relay);
  });

  if (kind === 'PostgreSQL' && ['pg', 'Drizzle', 'TypeORM'].includes(name)) {
    test('a handshake that has gone silent does not keep its place in the pool', async ({
      connect,
      proxy,
      library,
    }) => {
      await library.store.migrate();
      const inbox = new Inbox((await connect({ max: 1, store: quick }, proxy.url)).store, { consumer: 'billing' });
      const once = () => inbox.once(1, deliveryOf('a'), () => {});
      proxy.silence();
      // The first may use a connection that was open.
      for (const _ of range(2)) await expect(once()).rejects.toThrow('within 2s');
      proxy.resume();

      expect(await eventually(once)).toBe(true);
    });
  }

  test('a full pool turns health down, and LISTEN leaves it every connection', async ({
    connect,
    start,
    open,
    library,
    peer,
  }) => {
    const own = await connect({ max: 3, store: quick });
    const rabbit = await start({ queues });
    const relay = await open(rabbit, own.store).relay();
    const released = gate();
    let held = 0;
    const holding = Promise.all(range(3).map(() => own.transaction(() => (held++, released.opened))));

    await becomes(async () => held, 3);
    await library.transaction((tx) => open(rabbit).outbox.convertAndSend(tx, '', 'q', 1));
    await turnsDown(relay, /within 2s/).finally(released.open);
    await holding;
    expect(json(await peer.take('q'))).toBe(1);
    await turnsUp(relay);
  });

  test('a pool of one connection is enough', async ({ connect, start, open, peer }) => {
    const { store, transaction } = await connect({ max: 1 });
    const { outbox, relay } = open(await start({ queues }), store);
    await relay({ pollInterval: undefined });
    for (const n of range(3)) {
      await transaction((tx) => outbox.convertAndSend(tx, '', 'q', n));
      expect(json(await peer.take('q'))).toBe(n);
    }
  });

  test('connections that are reset go back to the pool', async ({ connect, proxy }) => {
    const { store } = await connect({ max: 2 }, proxy.url);
    await store.migrate();
    const inbox = new Inbox(store, { consumer: 'billing' });
    for (const n of range(4)) {
      await eventually(() => inbox.once(1, deliveryOf(`before ${n}`), () => {}));
      // The pool still takes the connection for sound, and so BEGIN fails.
      proxy.cut();
      await Promise.allSettled([inbox.once(1, deliveryOf(`during ${n}`), () => {})]);
    }
    expect(await eventually(() => inbox.once(1, deliveryOf('after'), () => {}))).toBe(true);
  });
});

describe.each([
  ['pg', 'PostgreSQL'],
  ['mysql2', 'MySQL'],
])('%s on %s', (name, kind) => {
  const test = through(name, kind);

  test('a due schedule that a transaction keeps locked turns health down', async ({
    connect,
    start,
    open,
    db,
    peer,
  }) => {
    const { outbox, schedule, relay } = open(await start({ queues }), (await connect({ store: quick })).store);
    await schedule('a', 1, { after: 0 });
    let running;
    const cancelled = db.transaction(async (tx) => {
      await outbox.cancel(tx, 'a');
      running = await relay();
      await turnsDown(running, 'an open transaction has changed them');
      throw new Error('rolled back');
    });
    await expect(cancelled).rejects.toThrow('rolled back');
    expect(json(await peer.take('q'))).toBe(1);
    await turnsUp(running);
  });

  test('a clean-up that fails turns health down', async ({ start, open, db }) => {
    const { commit, relay, column } = open(await start({ queues }));
    await commit('', 'q', 1);
    await db.exec(
      'CREATE TABLE holder (id bigint, FOREIGN KEY (id) REFERENCES leveret_outbox (id)); INSERT INTO holder VALUES (1)',
    );
    const running = await relay({ keepSent: 0 });

    await turnsDown(running, 'cannot delete old rows');
    await db.exec('DELETE FROM holder');
    await turnsUp(running);
    expect(await column('id')).toEqual([]);
  });

  test('a table of schedules that may not be used turns health down', async ({ connect, start, open, db }) => {
    const user = `user_${crypto.randomUUID().slice(0, 8)}`;
    const [{ own }] = await db.rows(`SELECT ${kind === 'MySQL' ? 'DATABASE()' : 'current_schema()'} AS own`);
    await db.exec(
      kind === 'MySQL'
        ? `CREATE USER ${user} IDENTIFIED BY 'secret'`
        : `CREATE USER ${user} PASSWORD 'secret'; GRANT USAGE ON SCHEMA ${own} TO ${user}`,
    );
    for (const table of ['outbox', 'version']) await db.exec(`GRANT ALL ON ${own}.leveret_${table} TO ${user}`);
    const { store } = await connect({}, Object.assign(new URL(db.url), { username: user, password: 'secret' }).href);
    const running = await open(await start({ queues }), store).relay();

    await turnsDown(running, /cannot fire schedules.*denied/);
    await db.exec(`GRANT ALL ON ${own}.leveret_schedule TO ${user}`);
    await turnsUp(running);
  });
});
