import { expect } from 'vitest';
import { raw } from '../../packages/outbox/dist/sql/sql.js';
import { eventually, json, range } from '../support/index.js';
import { becomes, on, queues } from './database-tests.js';

const test = on('PostgreSQL');
const BACKLOG = 3000;

test.for([
  ['no key', () => undefined],
  ['one key each', (n) => `key ${n}`],
  ['a few keys', (n) => `key ${n % 50}`],
])(
  'with %s, a relay does not read again what it has sent while a transaction is open',
  { timeout: 120_000 },
  async ([, keyOf], { db, start, open }) => {
    const { outbox } = open(await start({ queues }));
    let added = 0;
    const send = async (count) => {
      const messages = await Promise.all(
        range(count).map(() => outbox.prepare('', 'q', 1, { orderingKey: keyOf(added++) })),
      );
      await db.transaction((tx) => outbox.add(tx, messages));
      await eventually(
        async () =>
          expect(
            await db.rows(`SELECT 1 FROM leveret_outbox WHERE id > ${added - count} AND status <> 'sent'`),
          ).toEqual([]),
        60_000,
      );
    };
    // Counted by PostgreSQL, in the relay's own statements.
    let read = 0;
    const store = db.newStore();
    const inTurn = store.inTurn.bind(store);
    const entries = function* () {
      const text = `SELECT sum(pg_stat_get_xact_tuples_returned(indexrelid)) AS count FROM pg_index WHERE indrelid = 'leveret_outbox'::regclass`;
      return (yield raw(text))[0].integer('count');
    };
    store.inTurn = (job) =>
      inTurn(function* () {
        const before = yield* entries();
        const result = yield* job();
        read += (yield* entries()) - before;
        return result;
      });

    await db.transaction(async (tx) => {
      await tx.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM leveret_outbox');
      await open(await start({ queues }), store).relay();
      await send(BACKLOG);
      await eventually(async () => {
        read = 0;
        for (const _ of range(5)) await send(1);
        expect(read).toBeGreaterThan(0);
        expect(read).toBeLessThan(BACKLOG / 2);
      });
    });
  },
);

test('a row that commits long after later rows were sent is still sent', async ({ db, start, open, peer }) => {
  const { outbox, commit, relay, column } = open(await start({ queues }));
  await relay();
  await db.transaction(async (tx) => {
    for (const orderingKey of [undefined, 'a']) await outbox.convertAndSend(tx, '', 'q', 'late', { orderingKey });
    // The relay raises its floor once a second, by the database's clock.
    const age = 'SELECT max(added_at) - min(added_at) AS age FROM leveret_outbox';
    do {
      await commit('', 'q', 'other', { orderingKey: 'b' });
      expect(json(await peer.take('q'))).toBe('other');
    } while (Number((await db.rows(age))[0].age) < 3500);
  });

  await becomes(async () => new Set(await column('status')), new Set(['sent']));
  expect(await peer.payloads('q')).toEqual(['late', 'late']);
});

test('after TRUNCATE has restarted the ids, rows are still sent in order', async ({ db, start, open, peer }) => {
  const { outbox, commit, relay, column } = open(await start({ queues }));
  for (const n of range(3)) await commit('', 'q', n);
  await db.exec("UPDATE leveret_outbox SET status = 'sent'");
  await relay();
  await commit('', 'q', 'before');
  await becomes(async () => new Set(await column('status')), new Set(['sent']));

  await eventually(() => db.exec('TRUNCATE leveret_outbox RESTART IDENTITY'));
  await db.transaction(async (tx) => {
    for (const n of range(6)) await outbox.convertAndSend(tx, '', 'q', n, { orderingKey: 'a' });
  });

  await becomes(async () => new Set(await column('status')), new Set(['sent']));
  expect(await peer.payloads('q')).toEqual(['before', ...range(6)]);
});
