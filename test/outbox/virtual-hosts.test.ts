import { RabbitApplication } from 'leveret';
import { describe, expect } from 'vitest';
import { eventually, json, Peer } from '../support/index.js';
import { Vhost } from '../support/vhost.js';
import { becomes, KINDS, on, queues } from './database-tests.js';

describe.each(KINDS)('on %s', (kind) => {
  const test = on(kind).extend({
    // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern.
    other: async ({}, use) => {
      const vhost = new Vhost();
      await vhost.create();
      const peer = await Peer.connect(vhost.url);
      await use({ url: vhost.url, peer });
      await peer.close();
      await vhost.delete();
    },
  });

  test('rows and firings go only to the virtual host that they were written for', async ({
    other,
    start,
    open,
    db,
    peer,
  }) => {
    const store = db.newStore(kind === 'SQLite' ? {} : { timeout: '2s' });
    const [here, there] = [open(await start({ queues }), store), open(await start({ url: other.url, queues }))];
    for (const [side, name] of [
      [there, 'there'],
      [here, 'here'],
    ]) {
      await side.commit('', 'q', name);
      await side.commit('', 'q', name, { orderingKey: name });
      await side.schedule(name, name, { after: 0 });
    }
    const relay = await here.relay();

    await eventually(() => expect(relay.health().reason).toContain('no relay of that virtual host takes them'));
    expect(await peer.payloads('q')).toEqual(['here', 'here', 'here']);
    await there.relay();
    await becomes(() => here.column('status'), Array(6).fill('sent'));
    expect(await other.peer.payloads('q')).toEqual(['there', 'there', 'there']);
    await eventually(() => expect(relay.health().status).toBe('up'));
  });

  test('a schedule of another virtual host is neither replaced nor cancelled', async ({
    other,
    create,
    open,
    db,
    vhost,
  }) => {
    const [here, there] = [open(create()), open(create({ url: other.url }))];
    await here.schedule('nightly', 'here', { cron: '0 3 * * *' });
    await db.exec("UPDATE leveret_schedule SET error = 'unreadable'");
    const before = await here.outbox.scheduled();
    const message = await there.outbox.prepare('', 'elsewhere', 'there');

    for (const call of [
      (tx) => there.outbox.schedule(tx, 'nightly', message, { after: 0 }),
      (tx) => there.outbox.cancel(tx, 'nightly'),
    ]) {
      // The caller catches the error, and commits.
      const caught = (tx) => {
        try {
          const result = call(tx);
          return result instanceof Promise ? result.catch(String) : result;
        } catch (error) {
          return String(error);
        }
      };
      expect(await db.transaction(caught)).toContain(
        `"nightly": that schedule belongs to the virtual host "${vhost.name}"`,
      );
      expect(await here.outbox.scheduled()).toEqual(before);
    }
    expect(await db.transaction((tx) => here.outbox.cancel(tx, 'nightly'))).toBe(true);
    await there.schedule('nightly', 'there', { after: '1h' });
  });

  test('of two virtual hosts that take a name at once, one is refused', async ({ other, create, open }) => {
    const sides = [open(create()), open(create({ url: other.url }))];
    for (const name of ['a', 'b', 'c', 'd']) {
      const results = await Promise.allSettled(sides.map((side, n) => side.schedule(name, n, { after: '1h' })));
      const { message } = await sides[0].outbox.findSchedule(name);
      expect(results.map(({ status }) => status === 'fulfilled')).toEqual(
        [0, 1].map((n) => `${n}` === `${message.body}`),
      );
    }
  });

  test('a schedule that names no virtual host is for any application', async ({ create, open, db }) => {
    const [any, here] = [open(new RabbitApplication()), open(create())];
    for (const name of ['a', 'b']) await any.schedule(name, 1, { after: '1h' });
    await here.schedule('a', 2, { after: '1h' });
    expect(await db.transaction((tx) => here.outbox.cancel(tx, 'b'))).toBe(true);
    expect((await here.outbox.scheduled()).map(({ message }) => `${message.body}`)).toEqual(['2']);
  });

  test("another virtual host's relay that has lost its broker is that one's problem", async ({
    proxy,
    start,
    open,
    store,
    vhost,
  }) => {
    const away = open(await start({ url: proxy.url, queues }));
    proxy.down();
    for (const n of [1, 2, 3]) await away.commit('', 'q', n);
    const stranded = () =>
      store.run(() => store.sql.strandedFor({ floor: { id: 0, dueAt: 0 }, virtualHost: 'mine' }, 1000));
    await becomes(stranded, vhost.name);

    await away.relay({ batchSize: 1, lease: '1h' });
    await becomes(stranded, undefined);
  });

  test("the manual's statement moves rows to another virtual host", async ({ other, start, open, db, peer, vhost }) => {
    await open(await start({ url: other.url })).commit('', 'q', 1);
    const old = new URL(other.url).pathname.slice(1);
    await db.exec(
      `UPDATE leveret_outbox SET properties = replace(properties, '{"virtualHost":"${old}"', '{"virtualHost":"${vhost.name}"')`,
    );
    await open(await start({ queues })).relay();
    expect(json(await peer.take('q'))).toBe(1);
  });

  test('a row from an application that names no broker is for any relay', async ({ start, open, peer }) => {
    await open(new RabbitApplication()).commit('', 'q', 1);
    await open(await start({ queues })).relay();
    expect(json(await peer.take('q'))).toBe(1);
  });
});
