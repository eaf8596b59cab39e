// One test for each situation in the manual's table. Two applications share the queue and the database.
import { defineSaga } from 'leveret/sagas';
import { describe, expect } from 'vitest';
import { z } from 'zod';
import { KINDS } from '../outbox/database-tests.js';
import { events, eventually, gate, range } from '../support/index.js';
import { Vhost } from '../support/vhost.js';
import { addOrder, Noted, Order, Paid, Placed, Shipped, state, withSagas } from './support.js';

const sent = async (peer, count: number) => {
  await eventually(async () =>
    expect((await peer.channel.checkQueue('out')).messageCount).toBeGreaterThanOrEqual(count),
  );
  const keys = [];
  for (let message; (message = await peer.channel.get('out', { noAck: true }));) keys.push(message.fields.routingKey);
  return keys;
};

describe.for(KINDS)('on %s, with two processes', (kind) => {
  const test = withSagas(kind);
  const two = (launch, options = {}) => Promise.all([launch(options), launch(options)]);

  test('of two steps at once, one runs again and uses no attempt', async ({ launch }) => {
    const [bothRun, attempts] = [gate(), []];
    const before = (name, saga) => {
      if (name === 'noted' && attempts.push(saga.delivery.attempt) === 2) bothRun.open();
      return name === 'noted' && bothRun.opened;
    };
    const [a] = await two(launch, { before, concurrency: 1, prefetch: 1, retry: false });
    await a.send(Placed);
    await a.becomes({ status: 'running' });

    await Promise.all(['x', 'y'].map((note) => a.send(Noted, { note })));

    await eventually(async () => expect((await a.get()).state.notes.toSorted()).toEqual(['x', 'y']));
    expect(attempts).toEqual([1, 1, 1]);
  });

  test('100 messages at once for one instance all succeed', async ({ launch }) => {
    let runs = 0;
    const [a] = await two(launch, { concurrency: 50, retry: false, before: () => runs++ });
    const notes = range(100).map(String);

    await Promise.all([a.send(Placed), ...notes.map((note) => a.send(Noted, { note }))]);

    await eventually(async () => expect((await a.get())?.state?.notes.toSorted()).toEqual(notes.toSorted()), 25_000);
    expect(runs).toBeLessThan(600);
  });

  test('a slow step is not starved by quick ones', async ({ launch }) => {
    const overtaken = [];
    // While it runs, another step always commits, unless that has to wait.
    const before = async (name) => {
      if (name !== 'paid') return;
      const { history } = await a.get();
      const waits = [a, b].map(({ rabbit }) => events(rabbit, 'settled'));
      await a.send(Noted, { note: 'quick' });
      await eventually(() => expect(waits.flat().some(({ delivery }) => delivery.routingKey === 'noted')).toBe(true));
      overtaken.push((await a.get()).history.length > history.length);
    };
    const [a, b] = await two(launch, { before });
    await a.send(Placed);
    await a.becomes({ status: 'running' });

    await a.send(Paid);

    await a.becomes({ state: { paid: true } });
    expect(overtaken.slice(0, 3)).toEqual([true, true, true]);
  });

  test('the members of a producer batch each have one effect', async ({ launch }) => {
    const [notes, tags] = [range(20).map(String), new Set()];
    const a = await launch({ before: (name, { delivery }) => name === 'noted' && tags.add(delivery.deliveryTag) });
    await a.send(Placed);
    await a.becomes({ status: 'running' });

    await Promise.all(notes.map((note) => a.send(Noted, { note }, { batch: { size: 20, timeout: '1s' } })));

    await eventually(async () => expect((await a.get()).state.notes.toSorted()).toEqual(notes.toSorted()));
    expect(tags.size).toBe(1);
  });

  test('the claim of a slow member of a producer batch keeps out the other members', async ({ launch }) => {
    const hasClaimed = gate();
    const idOf = (delivery) => delivery.message.properties.messageId;
    let slowRuns = 0;
    const interceptors = [
      async ({ deliveries: [delivery] }, next) => {
        if (idOf(delivery).endsWith('.1')) await hasClaimed.opened;
        return next();
      },
    ];
    // The first member loses three times to other messages. During its fourth run, the second member begins.
    const before = async (_name, { delivery }) => {
      if (!idOf(delivery).endsWith('.0') || ++slowRuns > 4) return;
      const settled = events(a.rabbit, 'settled');
      if (slowRuns === 4) hasClaimed.open();
      else await a.send(Noted, { note: 'quick' });
      await eventually(() => expect(settled).not.toEqual([]));
    };
    const a = await launch({ before, interceptors, retry: false });
    await a.send(Placed);
    await eventually(() => expect(a.rabbit.stats().listeners[0].handled).toBe(1));

    await Promise.all(['slow', 'second'].map((note) => a.send(Noted, { note }, { batch: { size: 2, timeout: '1s' } })));

    await eventually(async () => expect((await a.get()).state.notes).toHaveLength(5));
    expect([(await a.get()).state.notes, slowRuns]).toEqual([['quick', 'quick', 'quick', 'slow', 'second'], 4]);
  });

  test('a second starter is ignored, or goes to its own handler', async ({ launch, peer }) => {
    const [a] = await two(launch);
    await Promise.all([a.send(Placed), a.send(Placed)]);
    await eventually(async () => expect(await a.actions()).toEqual(['placed started', 'placed ignored']));
    expect(await sent(peer, 1)).toEqual(['do.charge']);

    const definition = defineSaga({ name: 'other', state, timers: ['payment'] });
    const add = (sagas, options) =>
      addOrder(sagas, options).on(Placed, { key: 'id' }, (_, saga) => void saga.state.notes.push('again'));
    const [b] = await two(launch, { definition, add });
    await Promise.all([b.send(Placed), b.send(Placed)]);
    await b.becomes({ state: { notes: ['again'] } });
  });

  test('an early message is held, and handled as soon as it is acceptable', async ({ launch, peer }) => {
    const [a] = await two(launch);
    await a.send(Shipped);
    await a.becomes({ status: 'waiting', state: null, held: [{ message: 'shipped' }] });
    await a.send(Placed);
    await a.becomes({ status: 'running', held: [{ message: 'shipped' }] });

    await a.send(Paid);

    await a.becomes({ status: 'ended', outcome: 'shipped', held: [], timers: [] });
    expect(await a.actions()).toEqual(['shipped held', 'placed started', 'paid handled', 'shipped handled']);
    expect(await sent(peer, 2)).toEqual(['do.charge', 'do.ship']);
    expect(await a.outbox.scheduled()).toEqual([]);
  });

  test('a message that is held for too long is parked with the reason, and can be replayed', async ({
    launch,
    peer,
  }) => {
    const [a] = await two(launch, { holdFor: '300ms' });
    await a.send(Paid, {}, { messageId: 'early' });

    const { properties, content } = await eventually(
      async () => (await peer.channel.get('saga.order.dlq')) || Promise.reject(new Error('none')),
    );
    expect(properties.headers).toMatchObject({
      'x-exception-message': expect.stringMatching(
        /"order" cannot handle "paid", because the instance has not started.*300ms/,
      ),
      'x-original-exchange': 'shop',
      'x-original-routingKey': 'paid',
    });
    expect(await a.get()).toBeUndefined();

    await a.send(Placed);
    await a.becomes({ status: 'running' });
    peer.channel.publish('shop', 'paid', content, properties);
    await a.becomes({ state: { paid: true } });
  });

  test('beyond 100 held messages, one is parked', async ({ launch }) => {
    const [a, b] = await two(launch);
    const parked = [events(a.rabbit, 'parked'), events(b.rabbit, 'parked')];

    await Promise.all(range(101).map((n) => a.send(Noted, { note: `${n}` })));

    await eventually(() => expect(parked.flat()).toHaveLength(1), 25_000);
    expect(parked.flat()[0].error.message).toContain('holds 100 messages already');
    await a.send(Placed);
    await eventually(async () => expect(new Set((await a.get()).state?.notes).size).toBe(100), 25_000);
    await a.becomes({ held: [] });
  });

  test('a message id has one effect, however old it is, and a message with no id has one each time', async ({
    launch,
    peer,
  }) => {
    const [a] = await two(launch);
    const first = () => a.send(Noted, { note: 'first' }, { messageId: 'same' });
    await Promise.all([first(), first()]);
    await Promise.all([a.send(Placed), first(), first()]);
    await a.becomes({ state: { notes: ['first'] } });

    const anonymous = Buffer.from('{"orderId":"1","note":"no id"}');
    for (const _ of range(110)) peer.channel.publish('shop', 'noted', anonymous, { contentType: 'application/json' });
    await eventually(async () => expect((await a.get()).state.notes).toHaveLength(111), 25_000);
    const settled = events(a.rabbit, 'settled');
    await eventually(
      async () => (
        await first(),
        expect(settled.map(({ delivery }) => delivery.message.properties.messageId)).toContain('same')
      ),
    );

    const { state: latest, history } = await a.get();
    expect([latest.notes.length, history.length]).toEqual([111, 100]);
  });

  test('a timer that loses the race never runs, though its message is in hand', async ({ launch, peer }) => {
    const [isDue, mayGoOn] = [gate(), gate()];
    const before = (name) => name === 'timer' && (isDue.open(), mayGoOn.opened);
    const [a, b] = await two(launch, { before, after: 0 });
    const settled = [events(a.rabbit, 'settled'), events(b.rabbit, 'settled')];
    await a.send(Placed);
    await isDue.opened;
    await a.send(Paid);
    await a.becomes({ state: { paid: true } });

    mayGoOn.open();

    await eventually(() =>
      expect(
        settled
          .flat()
          .map(({ status }): string => status)
          .toSorted(),
      ).toEqual(['handled', 'handled', 'handled', 'requeued']),
    );
    expect(await a.get()).toMatchObject({ status: 'running', timers: [] });
    expect(await sent(peer, 2)).toEqual(['do.charge', 'do.ship']);
  });

  test('a message that loses the race against a timer goes to afterEnd', async ({ launch, peer }) => {
    const [isPaying, mayPay] = [gate(), gate()];
    const before = (name) => (name === 'timer' ? isPaying.opened : name === 'paid' && (isPaying.open(), mayPay.opened));
    const [a] = await two(launch, { before, after: 0 });
    await a.send(Placed);
    await a.becomes({ status: 'running' });
    await a.send(Paid);
    await a.becomes({ outcome: 'expired' });

    mayPay.open();

    expect(await sent(peer, 2)).toEqual(['do.charge', 'do.refund']);
  });

  test('after the end, a message is ignored, and nothing starts again until the instance is forgotten', async ({
    launch,
    db,
  }) => {
    const [a, b] = await two(launch, { after: 0, keepEnded: '3s' });
    await a.send(Placed);
    await a.becomes({ outcome: 'expired' });

    await Promise.all([a.send(Placed), a.send(Shipped)]);

    await eventually(async () =>
      expect((await a.actions()).slice(2).toSorted()).toEqual(['placed ignored', 'shipped ignored']),
    );
    await eventually(async () => expect(await a.get()).toBeUndefined());
    await b.rabbit.stop();
    await b.rabbit.start();
    await eventually(async () => expect(await db.rows('SELECT 1 FROM leveret_saga')).toEqual([]));
  });

  test('an older state is upgraded, and a newer one is left for a newer process', async ({ launch }) => {
    const old = await launch();
    await old.send(Placed);
    await old.becomes({ status: 'running' });
    await old.rabbit.listener('saga.order').pause();
    const upgrades = [(earlier) => ({ ...earlier, currency: 'EUR' })];
    const next = await launch({
      definition: defineSaga({ ...Order, state: state.extend({ currency: z.string() }), upgrades }),
    });
    await next.send(Noted, { note: 'new' });
    await next.becomes({ state: { currency: 'EUR', notes: ['new'] } });

    await next.rabbit.listener('saga.order').pause();
    await old.rabbit.listener('saga.order').resume();
    const retries = events(old.rabbit, 'retry');
    await old.send(Noted, { note: 'later' });
    await old.becomes({ held: [{ message: 'noted' }], state: { currency: 'EUR', notes: ['new'] } });
    await next.rabbit.listener('saga.order').resume();

    await next.becomes({ held: [], state: { currency: 'EUR', notes: ['new', 'later'] } });
    expect(retries).toEqual([]);
  });

  test('a handler that throws changes nothing, is parked, and a replay continues the saga', async ({
    launch,
    peer,
    db,
  }) => {
    let isBroken = true;
    await db.exec('CREATE TABLE own (n integer)');
    const before = (name, saga) => {
      if (name !== 'paid') return;
      saga.state.notes.push('tried');
      saga.onCommit((trx) =>
        trx.exec ? void trx.exec('INSERT INTO own VALUES (1)') : trx.query('INSERT INTO own VALUES (1)'),
      );
      saga.onCommit(() => {
        if (isBroken) throw new Error('broken');
      });
    };
    const [a] = await two(launch, { before });
    await a.send(Paid);
    await a.becomes({ status: 'waiting' });
    await a.send(Placed);

    const { properties, content } = await eventually(
      async () => (await peer.channel.get('saga.order.dlq')) || Promise.reject(new Error('none')),
    );
    expect(properties.headers).toMatchObject({
      'x-exception-message': 'broken',
      'retry-count': 1,
      'x-original-routingKey': 'paid',
    });
    await a.becomes({
      state: { paid: false, notes: [] },
      timers: [{ name: 'payment' }],
      held: [],
    });
    expect(await db.rows('SELECT n FROM own')).toEqual([]);

    isBroken = false;
    peer.channel.publish('shop', 'paid', content, properties);
    await a.becomes({ state: { paid: true, notes: ['tried'] } });
    expect(await db.rows('SELECT n FROM own')).toEqual([{ n: 1 }]);
    expect(await sent(peer, 2)).toEqual(['do.charge', 'do.ship']);
  });

  test('with partitions, each instance gets its messages in order, also those that were held', async ({ launch }) => {
    const [a] = await two(launch, { partitions: 4 });
    const [keys, notes] = [['1', '2', '3'], range(20).map(String)];

    await Promise.all(
      notes.flatMap((note) =>
        keys.flatMap((id) => [...(note === '5' ? [a.send(Placed, { id })] : []), a.send(Noted, { orderId: id, note })]),
      ),
    );

    for (const key of keys) await a.becomes({ state: { notes } }, key);
  });

  test("a saga on another virtual host does not touch this one's instance", async ({ launch, onTestFinished }) => {
    const other = new Vhost();
    await other.create();
    onTestFinished(() => other.delete());
    const [here, there] = [await launch(), await launch({ app: { url: other.url } })];
    const parked = events(there.rabbit, 'parked');
    await here.send(Placed);
    await here.becomes({ status: 'running' });

    await there.send(Noted, { note: 'not yours' });

    await eventually(() => expect(parked[0]?.error.message).toMatch(/belongs to the virtual host .* own prefix/));
    expect((await here.get()).state.notes).toEqual([]);
  });

  test('instances are listed in pages, the longest idle first', async ({ launch }) => {
    const a = await launch();
    const keys = ['a', 'A', 'a ', 'é', "'; --", '7'];
    await Promise.all([...keys.map((id) => a.send(Placed, { id })), a.send(Paid, { orderId: 'early' })]);
    await eventually(async () => expect(await a.sagas.list(Order)).toHaveLength(7));

    const paged = [];
    for (let page; (page = await a.sagas.list(Order, { limit: 2, after: paged.at(-1) })).length > 0;)
      paged.push(...page);

    expect(paged).toEqual(await a.sagas.list(Order));
    expect(paged.map(({ updatedAt }) => +updatedAt)).toEqual(
      paged.map(({ updatedAt }) => +updatedAt).sort((x, y) => x - y),
    );
    expect(await a.sagas.list(Order, { status: 'waiting' })).toMatchObject([{ key: 'early' }]);
    expect(await a.sagas.list(Order, { idleFor: '1h' })).toEqual([]);
    expect(await a.get(7)).toMatchObject({ key: '7' });
  });
});
