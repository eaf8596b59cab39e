import { describe, expect } from 'vitest';
import { run } from '../package/run.js';
import { Inbox, json, range } from '../support/index.js';
import { becomes, KINDS, on, queues, SERVERS } from './database-tests.js';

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
});

describe.each(SERVERS)('on the server %s', (kind) => {
  const test = on(kind);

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
});

describe('on SQLite alone', () => {
  const test = on('SQLite');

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

for (const kind of ['PostgreSQL', 'SQLite'] as const) {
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
