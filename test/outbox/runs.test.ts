import { describe, expect } from 'vitest';
import { RetryPolicy, safeLogger, senders } from '../../packages/core/dist/internal.js';
import { BatchSender } from '../../packages/outbox/dist/relay/batch-sender.js';
import { BatchSource } from '../../packages/outbox/dist/relay/batch-source.js';
import { eventually, gate, json, range } from '../support/index.js';
import { becomes, KINDS, on, queues } from './database-tests.js';

function senderOf(template, log, stopping = new AbortController(), givingUp = new AbortController()) {
  const signals = { stopping: stopping.signal, givingUp: givingUp.signal };
  return new BatchSender(template, new RetryPolicy(false, {}), safeLogger(log), signals, Infinity);
}

describe.each(KINDS)('on %s', (kind) => {
  const test = on(kind).extend({
    /** A relay whose steps the test takes one by one, and whose runs end only with their rows. */
    stepped: ({ start, open, store, db, log }, use) =>
      use(async ({ batchSize = 100, interceptors = [] } = {}) => {
        const rabbit = await start({ queues, template: { interceptors } });
        const side = open(rabbit);
        const { virtualHost } = senders.get(rabbit.template);
        const source = new BatchSource(store, { virtualHost, batchSize, lease: 3_600_000 });
        const [stopping, givingUp] = [new AbortController(), new AbortController()];
        const sender = senderOf(rabbit.template, log, stopping, givingUp);
        return {
          ...side,
          rabbit,
          source,
          stopping,
          givingUp,
          /** Each letter adds a row with that ordering key, and a dot one with none. A capital cannot be routed. */
          async add(keys: string, payloadOf = (id): unknown => id) {
            const { length } = await side.column('id');
            const prepare = (key, n) =>
              side.outbox.prepare('', /[A-Z]/.test(key) ? 'late' : 'q', payloadOf(length + n + 1), {
                orderingKey: key === '.' ? undefined : key.toLowerCase(),
              });
            const messages = await Promise.all(keys.split('').map(prepare));
            await db.transaction((tx) => side.outbox.add(tx, messages));
          },
          claim: (marks?, runLength = Infinity) => source.claim(marks, runLength),
          async send(claimed, deadline = performance.now() + 60_000) {
            const runs = await source.read(claimed);
            return (await sender.send({ runs, claim: claimed.claim, deadline, lease: 3_600_000 })).marks;
          },
        };
      }),
  });

  test("a key's rows go out under one claim, each after the confirm of the one before", async ({ stepped, peer }) => {
    const events: string[] = [];
    const note = async ({ message }, next) => {
      events.push(`send ${message.body}`);
      await next();
      events.push(`confirm ${message.body}`);
    };
    const { add, claim, send, column } = await stepped({ interceptors: [note] });
    await add('aaa');
    const claimed = await claim();
    expect(await column('claim')).toEqual([claimed.claim, null, null]);
    expect((await claim()).runs).toEqual([]);
    await claim(await send(claimed));

    expect(events).toEqual([1, 2, 3].flatMap((n) => [`send ${n}`, `confirm ${n}`]));
    expect(await column('status')).toEqual(['sent', 'sent', 'sent']);
    expect(await peer.payloads('q')).toEqual([1, 2, 3]);
  });

  test('a run ends at its time, and the next reads no more than fitted', async ({ stepped, log }) => {
    const { add, claim, source, rabbit, column } = await stepped();
    const signal = new AbortController().signal;
    const signals = { stopping: signal, givingUp: signal };
    const hasty = new BatchSender(
      rabbit.template,
      new RetryPolicy(false, {}),
      safeLogger(log),
      signals,
      Number.EPSILON,
    );
    await add('aaa');
    const claimed = await claim();
    const batch = { runs: await source.read(claimed), claim: claimed.claim, lease: 3_600_000 };

    const next = await claim(
      (await hasty.send({ ...batch, deadline: performance.now() + 60_000 })).marks,
      hasty.runLength,
    );

    expect((await column('status')).map((status) => status === 'sent')).toEqual([true, false, false]);
    expect([hasty.runLength, next.runs.flat().length]).toEqual([1, 1]);
  });

  test('a row that fails in the middle of a run blocks the rest of its key', async ({ stepped, peer }) => {
    const { add, claim, send, column, outbox } = await stepped();
    await add('aaAaab');
    const next = await claim(await send(await claim()));

    expect(next.runs).toEqual([]);
    expect(await column('status')).toEqual(['sent', 'sent', 'failed', 'blocked', 'blocked', 'sent']);
    expect(await column('attempts')).toEqual([0, 0, 1, 0, 0, 0]);
    expect((await peer.payloads('q')).filter((n) => n !== 6)).toEqual([1, 2]);
    await outbox.discard([3]);
    expect((await claim()).runs).toEqual([[4, 5]]);
  });

  test('a run whose claim is lost marks none of its rows', async ({ stepped, db }) => {
    const { add, claim, send, column } = await stepped();
    await add('aaAabb');
    const marks = await send(await claim());
    await db.exec('UPDATE leveret_outbox SET due_at = added_at + 1 WHERE id = 1');
    const other = await eventually(async () => {
      const claimed = await claim();
      expect(claimed.runs).toEqual([[1, 2, 3, 4]]);
      return claimed;
    });

    expect((await claim(marks)).runs).toEqual([]);
    expect(await column('status')).toEqual(['ready', 'blocked', 'blocked', 'blocked', 'sent', 'sent']);
    expect(await column('claim')).toEqual([other.claim, ...Array(5).fill(null)]);
  });

  test('a run whose claim is lost before it is read is not sent', async ({ stepped, db, peer }) => {
    const { add, claim, send } = await stepped();
    await add('aab');
    const claimed = await claim();
    await db.exec("UPDATE leveret_outbox SET claim = 'another relay' WHERE id = 1");
    await send(claimed);
    expect(await peer.payloads('q')).toEqual([3]);
  });

  test('a run does not go on once the time of its claim is up', async ({ stepped, start, log }) => {
    const { add, claim, source } = await stepped();
    await add('aaa');
    const claimed = await claim();
    const { template } = await start();
    // Confirms a send whose time is up, as when the process has stalled with the confirm in its socket.
    senders.get(template).send = async () => {};
    const batch = { runs: await source.read(claimed), claim: claimed.claim, deadline: performance.now(), lease: 1000 };
    const { marks } = await senderOf(template, log).send(batch);
    expect(marks.results).toEqual([{ head: 1, key: 'a', sent: [1] }]);
  });

  test.for([
    ['waits for the send', ['sent', 'sent', 'ready', 'blocked']],
    ['gives the send up', ['sent', 'ready', 'blocked', 'blocked']],
  ])('a stop in the middle of a run %s, and leaves the rest', async ([how, statuses], { stepped, peer }) => {
    const [entered, held] = [gate(), gate()];
    let sends = 0;
    const hold = (_, next) => (++sends === 2 ? (entered.open(), held.opened.then(next)) : next());
    const { add, claim, send, column, source, stopping, givingUp, relay } = await stepped({ interceptors: [hold] });
    await add('aaaa');
    const sending = send(await claim());
    await entered.opened;
    stopping.abort();
    if (how === 'gives the send up') givingUp.abort();
    else held.open();
    await source.finish(await sending);
    expect(await column('status')).toEqual(statuses);

    await relay();
    await becomes(() => column('status'), Array(4).fill('sent'));
    expect(await peer.payloads('q')).toEqual([1, 2, 3, 4]);
  });

  test('after a crash, a run is sent again from its start', async ({ stepped, db, peer }) => {
    const { add, claim, send, column, relay } = await stepped({ batchSize: 3 });
    await add('aaaaa');
    await send(await claim());
    await db.exec('UPDATE leveret_outbox SET due_at = added_at');
    await relay();
    await becomes(() => column('status'), Array(5).fill('sent'));
    expect(await peer.payloads('q')).toEqual([1, 2, 3, 1, 2, 3, 4, 5]);
  });

  test('a new row does not join a run ahead of blocked ones', async ({ stepped }) => {
    const { add, claim, send } = await stepped({ batchSize: 12 });
    await add('aaaaaaaabcde');
    const first = await claim(undefined, 1);
    await add('a');
    // The five keys share the search for blocked rows, which so finds only some of those of the first.
    expect((await claim(await send(first))).runs).toEqual([[2, 3, 4]]);
  });

  test('full batches of later rows do not keep a key waiting behind those of a failed one', async ({ stepped, db }) => {
    const { add, claim, send } = await stepped({ batchSize: 2 });
    await add('A');
    await claim(await send(await claim()));
    await add('aab......');
    await db.exec('UPDATE leveret_outbox SET due_at = due_at - 1 WHERE id <= 4');
    expect((await claim()).runs).toEqual([[5], [6]]);
    expect((await claim()).runs).toEqual([[4], [7]]);
  });

  test('long lines share a batch with each other, and with other rows', async ({ stepped }) => {
    const { add, claim } = await stepped({ batchSize: 9 });
    await add('aaaabbbbb.');
    expect((await claim()).runs).toEqual([[1, 2, 3], [5, 6, 7], [10]]);
  });

  test('a run ends at the bytes of a batch', async ({ stepped }) => {
    const { add, claim } = await stepped();
    await add('aaabb', () => Buffer.alloc(3 * 1024 * 1024));
    expect((await claim()).runs).toEqual([[1, 2], [4]]);
  });

  test('a run ends before a row for another virtual host', async ({ stepped, db }) => {
    const { add, claim, send, column } = await stepped();
    await add('aaaa');
    await db.exec(`UPDATE leveret_outbox SET properties = '{"virtualHost":"other"}' WHERE id = 3`);
    expect((await claim(await send(await claim()))).runs).toEqual([]);
    expect(await column('status')).toEqual(['sent', 'sent', 'ready', 'blocked']);
  });

  test('a batch that cannot be read is released', async ({ start, open, db, peer }) => {
    const store = db.newStore();
    const read = store.claims.read.bind(store.claims);
    store.claims.read = () => {
      store.claims.read = read;
      throw new Error('no');
    };
    const { commit, relay, column } = open(await start({ queues }), store);
    for (const n of range(2)) await commit('', 'q', n, { orderingKey: 'a' });
    await relay({ lease: '1h' });
    await becomes(() => column('status'), ['sent', 'sent']);
    expect(await column('attempts')).toEqual([0, 0]);
    expect(await peer.payloads('q')).toEqual([0, 1]);
  });

  test('two relays keep the order of many keys, while sends fail', async ({ stepped, peer }) => {
    const tried = new Set<number>();
    const failOnce = ({ message }, next) => {
      const n = json({ content: message.body });
      if (n % 17 === 0 && !tried.has(n) && tried.add(n)) throw new Error('not yet');
      return next();
    };
    const { outbox, add, relay, column } = await stepped({ interceptors: [failOnce] });
    const keyOf = (n: number) => (n % 5 === 0 ? 'a' : String.fromCodePoint(0x4e00 + ((n * n * 31 + n * 7) % 293)));
    const ids = range(1500).map((n) => n + 1);
    await add(ids.map(keyOf).join(''));
    for (const batchSize of [100, 150]) await relay({ batchSize, retry: { delay: 1 } });

    await eventually(async () => expect(await outbox.stats()).toMatchObject({ pending: 0, failed: 0 }), 60_000);
    const byKey = (numbers) => numbers.toSorted((a, b) => keyOf(a).codePointAt(0) - keyOf(b).codePointAt(0));
    expect(byKey(await peer.payloads('q'))).toEqual(byKey(ids));
    expect(new Set(await column('claim'))).toEqual(new Set([null]));
  });
});

on('PostgreSQL')(
  'a run does not skip a row that commits in the middle of a turn',
  async ({ create, open, db, store }) => {
    const rabbit = create();
    const { outbox, commit } = open(rabbit);
    const { virtualHost } = senders.get(rabbit.template);
    const [added, mayCommit] = [gate(), gate()];
    const addLate = (tx) => outbox.convertAndSend(tx, '', 'q', 1, { orderingKey: 'a' });
    await commit('', 'q', 1, { orderingKey: 'a' });
    const late = db.transaction(async (tx) => {
      await addLate(tx);
      for (const _ of range(3)) await commit('', 'q', 1, { orderingKey: 'b' });
      await addLate(tx);
      added.open();
      await mayCommit.opened;
    });
    await added.opened;
    const readsOldestNew = /AS head FROM/;

    const { runs } = await store.inTurn(function* () {
      const scope = { floor: { id: 0, dueAt: 0 }, virtualHost };
      const steps = store.claims.next(scope, undefined, { claim: 'c', lease: 1000, rows: 4, runLength: 4 });
      for (let next = steps.next(); ;) {
        if (next.done) return next.value;
        const rows = yield next.value;
        if (readsOldestNew.test(next.value.render(() => '').text)) yield (mayCommit.open(), late);
        next = steps.next(rows);
      }
    });
    await late;
    expect(runs).toEqual([[1], [3, 4]]);
  },
);
