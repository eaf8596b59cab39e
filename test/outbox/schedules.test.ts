import { ConfigError } from 'leveret';
import { describe, expect } from 'vitest';
import { eventually, gate, json, range, rejection } from '../support/index.js';
import { becomes, KINDS, on, queues, SERVERS } from './database-tests.js';

const HOUR = 3_600_000;
const namesIn = async (outbox, page?) => (await outbox.scheduled(page)).map(({ name }) => name);

describe.each(KINDS)('on %s', (kind) => {
  const test = on(kind);

  test('a schedule fires when it is due, unless it is cancelled, moved or rolled back', async ({
    start,
    open,
    db,
    peer,
  }) => {
    const { outbox, schedule, relay } = open(await start({ queues }));
    const awkward = `'); -- $1 ? \0 \\ "é🐇`;
    await schedule('cancelled', 1, { after: 0 });
    await schedule('moved', 2, { after: 0 });
    await schedule('moved', 3, { at: new Date(Date.now() + HOUR) });
    const doomed = await outbox.prepare('', 'q', 4);
    const rolledBack = db.transaction(async (tx) => {
      await outbox.schedule(tx, 'rolled back', doomed, { after: 0 });
      await outbox.cancel(tx, 'moved');
      throw new Error('no');
    });
    await expect(rolledBack).rejects.toThrow('no');
    const cancel = (name) => db.transaction((tx) => outbox.cancel(tx, name));
    expect([await cancel('Cancelled'), await cancel('cancelled '), await cancel('cancelled')]).toEqual([
      false,
      false,
      true,
    ]);
    await relay();
    const before = Date.now();
    const { messageId } = await schedule(awkward, 5, { after: 400 });

    const fired = await peer.take('q');
    expect(Date.now() - before).toBeGreaterThanOrEqual(400);
    expect(json(fired)).toBe(5);
    expect(fired.properties).toMatchObject({ messageId, headers: { 'x-leveret-schedule': awkward } });
    expect(await cancel(awkward)).toBe(false);
    const [left, ...others] = await outbox.scheduled();
    expect(left).toMatchObject({ name: 'moved', cron: null, timeZone: null, routingKey: 'q', error: null });
    expect([left.message.body.toString(), others]).toEqual(['3', []]);
    expect(await peer.payloads('q')).toEqual([]);
  });

  test('one message in several schedules has an id for each, and a key keeps their order', async ({
    start,
    open,
    db,
    peer,
  }) => {
    const { outbox, relay, column } = open(await start({ queues }));
    const message = await outbox.prepare('', 'q', 1, { orderingKey: 'a' });
    for (const [n, name] of ['c', 'a', 'b'].entries())
      await db.transaction((tx) => outbox.schedule(tx, name, message, { at: new Date(n) }));
    await relay();
    await becomes(() => column('status'), ['sent', 'sent', 'sent']);
    const fired = (await peer.drain('q')).map(({ properties }) => properties);
    expect(fired.map(({ headers }) => headers['x-leveret-schedule'])).toEqual(['c', 'a', 'b']);
    expect(new Set(fired.map(({ messageId }) => messageId)).size).toBe(3);
  });

  test('missed firings become one, and scheduling again keeps the next', async ({ start, open, db, peer }) => {
    const { outbox, schedule, relay, column } = open(await start({ queues }));
    // Twelve hours from now, so that it does not fall due by itself.
    const hour = (new Date().getUTCHours() + 12) % 24;
    await schedule('nightly', 'old', { cron: `0 ${hour} * * *` });
    const [{ dueAt, timeZone }] = await outbox.scheduled();
    expect([dueAt.getUTCHours(), dueAt.getUTCMinutes(), timeZone]).toEqual([hour, 0, 'UTC']);
    const missDays = (days) => db.exec(`UPDATE leveret_schedule SET due_at = due_at - ${days * 24 * HOUR}`);
    await missDays(5);
    await schedule('nightly', 'new', { cron: ` 0  ${hour} * * * `, timeZone: 'UTC' });
    await relay();
    await becomes(() => column('status'), ['sent']);
    expect(await outbox.scheduled()).toMatchObject([{ dueAt }]);
    await missDays(1);
    await becomes(() => column('status'), ['sent', 'sent']);

    const fired = await peer.drain('q');
    expect(fired.map(json)).toEqual(['new', 'new']);
    expect(fired[0].properties.messageId).not.toBe(fired[1].properties.messageId);
    await schedule('nightly', 'new', { cron: `0 ${hour} * * *`, timeZone: 'Asia/Kolkata' });
    expect(await outbox.scheduled()).toMatchObject([{ dueAt: new Date(dueAt.getTime() - 5.5 * HOUR) }]);
  });

  test('bad input is refused by name, and the transaction goes on', async ({ create, open, db }) => {
    const { outbox } = open(create());
    const [message, delayed] = [await outbox.prepare('', 'q', 1), await outbox.prepare('', 'q', 1, { delay: 5 })];
    const times = [
      [{ cron: '61 * * * *' }, 'Invalid cron expression "61 * * * *"'],
      [{ cron: '* * * * * *' }, 'Expected five fields'],
      [{ cron: '@daily' }, 'Expected five fields'],
      [{ cron: 'H * * * *' }, '"H" is not supported'],
      [{ cron: '0 0 30 2 *' }, '"0 0 30 2 *". It never fires'],
      [{ cron: '0 0 31 4,6 *' }, 'It never fires'],
      [{ cron: '0 0 * * 1#6' }, 'Invalid cron expression'],
      [{ cron: '* * * * *', timeZone: 'Europe/Berlim' }, 'Unknown time zone "Europe/Berlim"'],
      [{ at: new Date('no date') }, 'a valid Date'],
      [{ at: '2030-01-01' }, 'a valid Date'],
      [{ after: -1 }, 'after'],
      [{ after: 1, timeZone: 'UTC' }, 'only to cron'],
      [{ after: 1, cron: '* * * * *' }, 'exactly one of'],
      [{}, 'exactly one of'],
      [undefined, 'outbox.schedule()'],
    ];
    await db.transaction(async (tx) => {
      const refusal = async (...args) => {
        const error = await rejection((async () => outbox.schedule(tx, ...args))());
        expect(error).toBeInstanceOf(ConfigError);
        return error.message;
      };
      for (const [time, text] of times) expect(await refusal('a', message, time)).toContain(text);
      for (const name of ['', 'é'.repeat(128), 7, undefined])
        expect(await refusal(name, message, { after: 1 })).toContain('name');
      expect(await refusal('a', delayed, { after: 1 })).toContain('has a delay');
      expect(await refusal('a', { id: 1 }, { after: 1 })).toContain('outbox.prepare()');
      await outbox.schedule(tx, '\0'.repeat(255), message, { after: '100d' });
    });
    await expect(async () => outbox.cancel(db.handle, 'a')).rejects.toThrow(/[Pp]ool|not in a transaction/);
    expect(await namesIn(outbox)).toEqual(['\0'.repeat(255)]);
  });

  test('schedules are listed in pages, the next to fire first', async ({ create, open }) => {
    const { outbox, schedule } = open(create());
    for (const [name, at] of Object.entries({ d: 1, c: 2, b: 2, a: 3 })) await schedule(name, 1, { at: new Date(at) });
    const first = await outbox.scheduled({ limit: 2 });
    expect(first.map(({ name }) => name)).toEqual(['d', 'b']);
    expect(await namesIn(outbox, { after: first[1] })).toEqual(['c', 'a']);
  });

  test('one that cannot be read is reported, and holds up no other', async ({ start, open, db, peer, log }) => {
    const { outbox, schedule, relay } = open(await start({ queues }));
    await schedule('torn', 1, { at: new Date(1) });
    await schedule('lost zone', 2, { cron: '0 0 1 1 *' });
    await schedule('sound', 3, { at: new Date(3) });
    await db.exec("UPDATE leveret_schedule SET properties = '{' WHERE name = 'torn'");
    await db.exec("UPDATE leveret_schedule SET time_zone = 'Atlantis', due_at = 2 WHERE name = 'lost zone'");
    await relay({ batchSize: 1 });

    expect(json(await peer.take('q'))).toBe(3);
    expect(log.text).toMatch(/error: The schedule "torn" cannot be read/);
    expect(log.text).toMatch(/error: The schedule "lost zone" cannot be read.*Unknown time zone "Atlantis"/);
    const listed = Object.fromEntries((await outbox.scheduled()).map((each) => [each.name, each]));
    expect(listed).toMatchObject({
      torn: { message: null },
      'lost zone': { error: expect.stringContaining('Atlantis') },
    });
    await schedule('torn', 4, { after: 0 });
    expect(json(await peer.take('q'))).toBe(4);
  });

  test('with no table the calls are refused, and all else works', async ({ start, open, db, peer, log }) => {
    await db.exec('DROP TABLE leveret_schedule');
    const store = db.newStore();
    const { outbox, schedule, relay } = open(await start({ queues }), store);
    await relay();
    const message = await outbox.prepare('', 'q', 1);
    await expect(outbox.scheduled()).rejects.toThrow('leveret_schedule does not exist. Call store.migrate()');
    await db.transaction(async (tx) => {
      await expect(async () => outbox.schedule(tx, 'a', message, { after: 0 })).rejects.toThrow(ConfigError);
      await expect(async () => outbox.cancel(tx, 'a')).rejects.toThrow(ConfigError);
      await outbox.add(tx, message);
    });
    expect(json(await peer.take('q'))).toBe(1);

    for (const _ of range(2)) await db.exec(store.migrationSql(1));
    await schedule('a', 2, { after: 0 });
    expect(json(await peer.take('q'))).toBe(2);
    expect(log.text).not.toContain('outbox relay');
  });

  test(
    'of 1,000 cancels that race their due time, each true sent nothing and each false sent once',
    { timeout: 120_000 },
    async ({ start, open, db, peer }) => {
      const sides = [open(await start({ queues })), open(await start({ queues }), db.newStore())];
      const { outbox, schedule } = sides[0];
      for (const side of sides) await side.relay({ pollInterval: 1 });
      const tooLate: number[] = [];
      // Each lane waits longer after a cancel that won and less after one that lost, so it stays where the race is close.
      const lane = async (numbers: number[]) => {
        let wait = 20;
        for (const n of numbers) {
          await schedule(`order ${n}`, n, { after: 10 });
          await new Promise((resolve) => setTimeout(resolve, wait));
          const won = await db.transaction((tx) => outbox.cancel(tx, `order ${n}`));
          if (!won) tooLate.push(n);
          wait = Math.max(0, wait + (won ? 10 : -10));
        }
      };
      await Promise.all(range(20).map((first) => lane(range(50).map((n) => n * 20 + first))));

      await becomes(() => outbox.stats(), { pending: 0, failed: 0, oldestAge: null });
      expect(await outbox.scheduled()).toEqual([]);
      expect((await peer.payloads('q')).toSorted((a, b) => a - b)).toEqual(tooLate.toSorted((a, b) => a - b));
      expect(Math.min(tooLate.length, 1000 - tooLate.length)).toBeGreaterThan(10);
    },
  );
});

describe.each(SERVERS)('on the server %s', (kind) => {
  const test = on(kind);

  test('an open cancel holds back its own schedule, and no other', async ({ start, open, db, peer }) => {
    const { outbox, schedule, relay } = open(await start({ queues }));
    for (const n of range(4)) await schedule(`order ${n}`, n, { at: new Date(n) });
    const [cancelled, held] = [gate(), gate()];
    const undone = rejection(
      db.transaction(async (tx) => {
        for (const n of range(3)) await outbox.cancel(tx, `order ${n}`);
        cancelled.open();
        await held.opened;
        throw new Error('rolled back');
      }),
    );
    await cancelled.opened;
    await relay({ batchSize: 2 });
    expect(json(await peer.take('q').finally(held.open))).toBe(3);
    await undone;
    await eventually(async () => expect((await peer.channel.checkQueue('q')).messageCount).toBe(3));
  });

  test('replicas that schedule at start make one schedule', async ({ create, open }) => {
    const { outbox, schedule } = open(create());
    await Promise.all(range(8).map((n) => schedule('nightly', n, { cron: '0 3 * * *' })));
    expect(await namesIn(outbox)).toEqual(['nightly']);
  });
});

for (const kind of ['PostgreSQL', 'SQLite'] as const) {
  on(kind)(`on ${kind}, a new schedule wakes a relay that never polls`, async ({ start, open, db, peer }) => {
    const store = db.newStore({ prefix: 'timed' });
    await store.migrate();
    const { schedule, relay } = open(await start({ queues }), store);
    await relay({ pollInterval: '1d' });
    for (const n of range(3)) {
      await schedule('a', n, { after: 200 });
      expect(json(await peer.take('q'))).toBe(n);
    }
  });
}
