import Sqlite from 'better-sqlite3';
import { ConfigError, PublishError } from 'leveret';
import { SqliteStore } from 'leveret/outbox';
import { describe, expect } from 'vitest';
import { run } from '../package/run.js';
import { eventually, gate, Inbox, json, range, rejection } from '../support/index.js';
import { databaseTests, KINDS } from './database-tests.js';

const on = databaseTests();
const queues = [{ name: 'q' }];
const becomes = (read: () => Promise<unknown>, expected: unknown) =>
  eventually(async () => expect(await read()).toEqual(expected));

describe.each(KINDS)('on %s', (kind) => {
  const test = on(kind);

  test('what is committed is sent and marked, and what is rolled back is not', async ({ start, open, db, peer }) => {
    const { outbox, commit, relay, column } = open(await start({ queues }));
    await relay({ pollInterval: 5 });
    const doomed = await outbox.prepare('', 'q', 'rolled back');
    const rolledBack = db.transaction(async (tx) => {
      await outbox.add(tx, doomed);
      // The relay gets its chances while the row is there.
      for (const _ of range(20)) await peer.channel.checkQueue('q');
      throw new Error('no');
    });
    await expect(rolledBack).rejects.toThrow('no');
    const { messageId } = await commit('', 'q', 'committed');

    await becomes(() => column('status'), ['sent']);
    const messages = await peer.drain('q');
    expect(messages.map(json)).toEqual(['committed']);
    expect(messages[0]!.properties).toMatchObject({ messageId, deliveryMode: 2 });
  });

  test('a message arrives as the template sends it, post-processed once', async ({ start, open, peer }) => {
    let runs = 0;
    const stamp = (message) => {
      runs++;
      message.body = Buffer.concat([message.body, Buffer.from([0, 255])]);
      message.properties.timestamp = new Date(5000);
      return message;
    };
    const rabbit = await start({ queues, template: { routingKey: 'q', headers: { own: 1 }, postProcessors: [stamp] } });
    const text = `'); DROP TABLE leveret_outbox; -- $1 \0 \\ "é🐇`;
    const headers = {
      text,
      bytes: Buffer.from([0, 1]),
      at: new Date(7000),
      big: 2n ** 40n,
      deep: [{ a: ['date', 1] }],
    };
    const send = { headers, messageId: text, correlationId: 'c', priority: 3, expiration: '1h', typeId: 'T' };
    await rabbit.template.convertAndSend(null, null, { text }, send);
    await open(rabbit).commit(null, null, { text }, { ...send, orderingKey: text });
    const other = { exchange: 'amq.topic', routingKey: 'other', persistent: false, headers: { other: 1 } };
    await open(await start({ template: { ...other, postProcessors: [stamp] } })).relay();

    const [direct, relayed] = [await peer.take('q'), await peer.take('q')];
    expect(relayed.content).toEqual(direct.content);
    expect(relayed.properties).toEqual(direct.properties);
    expect(runs).toBe(2);
  });

  test("the producer's default decides whether a message is mandatory", async ({ create, start, open }) => {
    const { outbox, commit, column } = open(create({ template: { routingKey: 'nobody' } }));
    await commit(null, null, 1);
    await open(await start({ template: { mandatory: false } })).relay({ retry: false });
    await becomes(() => column('status'), ['failed']);
    expect(await outbox.failed()).toMatchObject([{ exchange: '', routingKey: 'nobody' }]);
  });

  test('a delay counts from the add', async ({ start, open, db, peer }) => {
    const { commit, relay, column } = open(await start({ queues }));
    await commit('', 'q', 'overdue', { delay: '1h' });
    await db.exec('UPDATE leveret_outbox SET added_at = added_at - 3600000');
    await commit('', 'q', 'far off', { delay: '1h' });
    const before = Date.now();
    await commit('', 'q', 'soon', { delay: 1000 });
    await relay();

    expect(json(await peer.take('q'))).toBe('overdue');
    expect(json(await peer.take('q'))).toBe('soon');
    expect(Date.now() - before).toBeGreaterThanOrEqual(999);
    await becomes(() => column('status'), ['sent', 'sent', 'sent']);
    expect(await peer.payloads('q')).toEqual([]);
  });

  test('three relays send each message once, and each key in order', async ({ start, open, db, peer }) => {
    const sides = await Promise.all(range(3).map(async () => open(await start({ queues }))));
    const { outbox, column } = sides[0];
    for (const side of sides) await side.relay({ batchSize: 4, pollInterval: '1s' });
    const keyOf = (n: number) => (n % 10 === 0 ? undefined : `key ${n % 10}`);
    for (const round of range(4)) {
      const numbers = range(30).map((n) => round * 30 + n);
      const messages = await Promise.all(numbers.map((n) => outbox.prepare('', 'q', n, { orderingKey: keyOf(n) })));
      await db.transaction((tx) => outbox.add(tx, messages));
    }

    await becomes(() => column('status'), Array(120).fill('sent'));
    const got = await peer.payloads('q');
    expect(got.toSorted((a, b) => a - b)).toEqual(range(120));
    for (const key of range(10).slice(1))
      expect(got.filter((n) => n % 10 === key)).toEqual(range(12).map((n) => n * 10 + key));
  });

  test('a message that keeps failing is set aside, and holds up only its key', async ({ start, open, peer, log }) => {
    const rabbit = await start({ queues });
    const { outbox, commit, relay, column } = open(rabbit);
    await commit('', 'late', 'a1', { orderingKey: 'a' });
    await commit('', 'q', 'a2', { orderingKey: 'a' });
    await commit('no such exchange', 'q', 'b1', { orderingKey: 'b' });
    await commit('', 'q', 'b2', { orderingKey: 'b' });
    await commit('', 'q', 'c1', { orderingKey: 'c' });
    await commit('', 'nobody', 'optional', { mandatory: false });
    await relay({ retry: { attempts: 3, delay: 10 } });

    await becomes(() => column('status'), ['failed', 'blocked', 'failed', 'blocked', 'sent', 'sent']);
    expect(await peer.payloads('q')).toEqual(['c1']);
    expect(log.text).toMatch(/error: .*set aside after attempt 3, and holds up the key "a"/);
    const [a, b] = await outbox.failed();
    expect(a).toMatchObject({
      routingKey: 'late',
      orderingKey: 'a',
      attempts: 3,
      error: expect.stringContaining('no queue'),
    });
    expect(a.message.body.toString()).toBe('"a1"');
    expect(b.error).toContain('"no such exchange"');
    expect(await outbox.failed({ limit: 1 })).toEqual([a]);
    expect(await outbox.failed({ after: a.id })).toEqual([b]);

    expect(await outbox.discard([b.id, b.id + 1])).toBe(1);
    expect(json(await peer.take('q'))).toBe('b2');
    await rabbit.admin.declareQueue({ name: 'late' });
    expect(await outbox.resend([a.id, a.id + 1])).toBe(1);
    expect(json(await peer.take('q'))).toBe('a2');
    expect(await peer.payloads('late')).toEqual(['a1']);
    expect(await outbox.failed()).toEqual([]);
  });

  test('a message that can never leave the process is set aside', async ({ start, open, peer, log }) => {
    await peer.channel.assertQueue('q');
    await peer.channel.assertExchange('plugin', 'direct');
    const drop = async ({ routingKey }, next) => (routingKey === 'dropped' ? undefined : next());
    const { outbox, commit, relay, column } = open(
      await start({
        declare: false,
        exchanges: [{ name: 'plugin', delayed: true }],
        template: { bufferBytes: 50_000, interceptors: [drop] },
      }),
    );
    await commit('', 'q', Buffer.alloc(50_000), { messageId: 'a "large" one' });
    await commit('', 'dropped', 1);
    await commit('plugin', 'q', 1, { delay: '60d' });
    await commit('', 'q', 1, { delay: '1h' });
    await relay({ retry: false });

    await becomes(() => column('status'), Array(4).fill('failed'));
    const reasons = ['whole send buffer', 'did not pass it on', 'only 49 days', 'leveret.delay.'];
    expect(await outbox.failed()).toMatchObject(reasons.map((text) => ({ error: expect.stringContaining(text) })));
    expect(log.text).toContain(`${JSON.stringify('a "large" one')} is set aside`);
  });

  test("a failed start of the relay's application uses no attempts", async ({ create, open, peer }) => {
    await peer.channel.assertQueue('q');
    const { commit, relay, column } = open(create({ queues: [{ name: 'q', maxLength: 1 }] }));
    await commit('', 'q', 1);
    await commit('', 'q', 2, { delay: '1h' });
    await relay({ retry: false });

    await becomes(() => column('error'), Array(2).fill(expect.stringMatching(/could not start.*x-max-length/)));
    expect(await column('attempts')).toEqual([0, 0]);
    expect(await column('status')).toEqual(['ready', 'ready']);
  });

  test('a send that got no answer sits out a lease', async ({ start, open, db, proxy }) => {
    const rabbit = await start({ url: proxy.url, queues });
    const { commit, relay } = open(rabbit);
    await rabbit.template.convertAndSend('', 'q', 'opens the channel');
    proxy.link('publishing').dropAnswers();
    await commit('', 'q', 1);
    await relay({ lease: '4s' });

    const row = await eventually(async () => {
      const [row] = await db.rows('SELECT claim, error, attempts, due_at - added_at AS wait FROM leveret_outbox');
      expect(row).toMatchObject({ claim: null, attempts: 0, error: expect.stringContaining('may or may not arrive') });
      return row;
    });
    // Half a lease for the send, and then a whole one.
    expect(Number(row.wait)).toBeGreaterThan(5900);
    proxy.cut();
  });

  test('a refused message waits out its back-off', async ({ start, open, db }) => {
    const { commit, relay, column } = open(await start({ queues }));
    await relay({ retry: { delay: '1h' } });
    await commit('', 'nobody', 1);
    await becomes(() => column('attempts'), [1]);
    await commit('', 'q', 2);

    await becomes(() => column('status'), ['ready', 'sent']);
    const [row] = await db.rows('SELECT attempts, due_at - added_at AS wait FROM leveret_outbox ORDER BY id');
    expect(row.attempts).toBe(1);
    expect(Number(row.wait)).toBeGreaterThanOrEqual(3_600_000);
  });

  test('a broker outage uses no attempts', async ({ start, open, proxy, peer, log }) => {
    const { commit, relay, column } = open(await start({ url: proxy.url, queues }));
    proxy.down();
    await commit('', 'q', 1);
    await commit('', 'q', 2, { delay: 1 });
    await relay({ retry: false, lease: '1s' });
    await becomes(() => column('error'), Array(2).fill(expect.stringContaining('time ran out')));
    expect(log.text).toContain('The outbox relay cannot send');
    proxy.resume();

    await becomes(() => column('status'), ['sent', 'sent']);
    expect(await column('attempts')).toEqual([0, 0]);
    await eventually(async () => expect((await peer.channel.checkQueue('q')).messageCount).toBeGreaterThan(1));
    expect(new Set(await peer.payloads('q'))).toEqual(new Set([1, 2]));
  });

  test('stop() hands back what it could not send', async ({ start, open, proxy, peer }) => {
    const cutOff = open(await start({ url: proxy.url, queues }));
    proxy.down();
    await cutOff.commit('', 'q', 1);
    const relay = await cutOff.relay({ lease: '1h' });
    await becomes(() => cutOff.column('claim'), [expect.any(String)]);
    await relay.stop({ timeout: 0 });

    await open(await start()).relay();
    expect(json(await peer.take('q'))).toBe(1);
  });

  test('stop() waits for a send under way, and marks it', async ({ start, open }) => {
    const [entered, held] = [gate(), gate()];
    const hold = (_, next) => (entered.open(), held.opened.then(next));
    const { commit, relay, column } = open(await start({ queues, template: { interceptors: [hold] } }));
    await commit('', 'q', 1);
    const running = await relay();
    await entered.opened;
    const stopped = running.stop();
    held.open();
    await stopped;
    expect(await column('status')).toEqual(['sent']);
  });

  test('a relay that has lost its claim changes nothing', async ({ start, open, db, log }) => {
    const [entered, held] = [gate(), gate()];
    const failLate = () => (entered.open(), held.opened.then(() => Promise.reject(new Error('late'))));
    const { commit, relay, column } = open(await start({ queues, template: { interceptors: [failLate] } }));
    await commit('', 'q', 1);
    const running = await relay({ retry: false });
    await entered.opened;
    await db.exec("UPDATE leveret_outbox SET claim = 'another relay'");
    held.open();
    await running.stop();
    expect(log.text).toContain('late');
    expect([await column('status'), await column('claim')]).toEqual([['ready'], ['another relay']]);
  });

  test('a send that succeeds after its claim is lost does not let its key go on', async ({ start, open, db, peer }) => {
    const [entered, held] = [gate(), gate()];
    const hold = (_, next) => (entered.open(), held.opened.then(next));
    const { commit, relay, column } = open(await start({ queues, template: { interceptors: [hold] } }));
    await commit('', 'q', 1, { orderingKey: 'a' });
    await commit('', 'q', 2, { orderingKey: 'a' });
    const running = await relay();
    await entered.opened;
    await db.exec("UPDATE leveret_outbox SET claim = 'another relay' WHERE id = 1");
    held.open();
    await running.stop({ timeout: '20s' });

    expect(await peer.payloads('q')).toEqual([1]);
    expect(await column('status')).toEqual(['ready', 'blocked']);
    expect(await column('claim')).toEqual(['another relay', null]);
  });

  test('old sent rows are deleted, and no others', async ({ start, open, db }) => {
    const rabbit = await start({ queues });
    const received = new Inbox();
    await rabbit.listen({ queue: 'q' }, received.handler);
    const { outbox, commit, relay, column } = open(rabbit);
    const many = await Promise.all(range(1100).map((n) => outbox.prepare('', 'q', n)));
    await db.transaction((tx) => outbox.add(tx, many));
    await commit('', 'nobody', 0);
    const first = await relay({ retry: false });
    await becomes(() => column('status'), [...Array(1100).fill('sent'), 'failed']);
    await first.stop();
    await db.exec('UPDATE leveret_outbox SET due_at = due_at - 2 * 86400000 WHERE id > 1');

    await relay();
    await becomes(() => column('status'), ['sent', 'failed']);
    expect(await received.received(1100)).toHaveLength(1100);
  });

  test('mistakes are refused before anything is stored', async ({ create, open, db }) => {
    const { outbox, column } = open(create());
    const message = await outbox.prepare('', 'q', 1);
    await expect(async () => outbox.add(db.handle, message)).rejects.toThrow(/a Pool would write|in no transaction/);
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
    expect(byHand.migrationSql(1)).toBe('');

    await db.exec('UPDATE shop_version SET version = 2');
    await expect(store.migrate()).rejects.toThrow('Upgrade Leveret');
    await expect(open(rabbit, store).relay()).rejects.toThrow('Upgrade Leveret');

    await db.exec('DELETE FROM shop_version');
    await expect(open(rabbit, store).relay()).rejects.toThrow('shop_version has 0 rows');
    await db.exec((await rejection(store.migrate())).message.split('run: ')[1]);
    await open(rabbit, store).relay();
  });
});

describe('on PostgreSQL alone', () => {
  const test = on('PostgreSQL');

  test('a row that commits after the rest of its key has gone is still sent', async ({ start, open, db, peer }) => {
    const { outbox, commit, relay, column } = open(await start({ queues }));
    await commit('', 'q', 1, { orderingKey: 'a' });
    await db.transaction(async (tx) => {
      await outbox.add(tx, await outbox.prepare('', 'q', 3, { orderingKey: 'a' }));
      await commit('', 'q', 2, { orderingKey: 'a' });
      await relay();
      await becomes(() => column('status'), ['sent', 'sent']);
    });
    await becomes(() => column('status'), ['sent', 'sent', 'sent']);
    expect(await peer.payloads('q')).toEqual([1, 2, 3]);
  });

  test('a client before BEGIN is refused', async ({ create, open, db }) => {
    const { outbox } = open(create());
    const client = await db.handle.connect();
    const error = await rejection(outbox.add(client, await outbox.prepare('', 'q', 1))).finally(() => client.release());
    expect(error.message).toContain('in no transaction');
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

  test('a relay in a module that the command reads touches no row', async ({ create, open, db, vhost }) => {
    const { commit } = open(create());
    await commit('', 'relayed', 1);
    await commit('', 'relayed', 2);
    await db.exec("UPDATE leveret_outbox SET status = 'sent' WHERE id = 1");
    const before = await db.rows('SELECT * FROM leveret_outbox');

    const args = ['packages/cli/dist/main.js', 'topology', '--app', 'test/outbox/fixtures/relaying.mjs'];
    const env = { APP_URL: vhost.url, APP_DATABASE: db.handle.name };
    expect(await run(process.execPath, args, { env })).toContain('relayed');
    expect(await db.rows('SELECT * FROM leveret_outbox')).toEqual(before);
  });
});

for (const kind of KINDS) {
  on(kind)(`on ${kind}, a commit wakes a relay that never polls`, async ({ start, open, db, peer }) => {
    // Its own name, so that the other tests' commits do not wake it.
    const store = db.newStore({ prefix: 'woken' });
    await store.migrate();
    const { commit, relay } = open(await start({ queues }), store);
    await relay({ pollInterval: '1d' });
    for (const n of range(5)) {
      await commit('', 'q', n);
      expect(json(await peer.take('q'))).toBe(n);
    }
  });
}
