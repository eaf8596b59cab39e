import { Expose, Type } from 'class-transformer';
import { IsDate } from 'class-validator';
import { defineMessage, gzip, Message } from 'leveret';
import { defineSaga, Saga, SagaAfterEnd, SagaOn, SagaStart, SagaTimer } from 'leveret/sagas';
import { everyOrder, MemoryBroker } from 'leveret/testing';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { rejection, range } from '../support/index.js';
import { addOrder, Charge, inMemory, Noted, Order, Paid, Placed, Refund, Ship, Shipped } from './support.js';

async function running(broker: MemoryBroker, options = {}, app = {}, add = addOrder) {
  const shop = await inMemory(broker.url, app);
  add(shop.sagas, options);
  await shop.rabbit.start();
  const send = (...args: Parameters<typeof shop.send>) => shop.send(...args).then(() => broker.idle());
  return { ...shop, send };
}

const commands = (broker: MemoryBroker) => broker.messages('out').map(({ routingKey }) => routingKey);
const reasons = (broker: MemoryBroker, queue = 'saga.order.dlq') =>
  broker.messages(queue).map(({ message }) => message.properties.headers['x-exception-message']);

test('timers fire, can be replaced, and end with their instance, which is forgotten after 30 days', async () => {
  await using broker = new MemoryBroker();
  const before = (name, saga) => name === 'noted' && saga.setTimer('payment', { after: '1h' });
  const { send, get, actions } = await running(broker, { before });
  await send(Placed);
  await send(Noted, { note: 'wait' });

  await broker.advance('59m');
  expect(await get()).toMatchObject({ status: 'running', timers: [{ name: 'payment' }] });
  await broker.advance('1m');
  expect(await get()).toMatchObject({ status: 'ended', outcome: 'expired', timers: [] });
  expect((await get()).history).toMatchObject([
    { sent: ['do.charge'] },
    { sent: [] },
    { message: 'timer payment', outcome: 'expired' },
  ]);

  await broker.advance('30d');
  expect(await get()).toBeUndefined();
  await send(Placed);
  expect(await actions()).toEqual(['placed started']);
});

test('the end releases the held messages', async () => {
  await using broker = new MemoryBroker();
  const { send, actions } = await running(broker);
  await send(Placed);
  await send(Shipped);
  await broker.advance('2h');

  expect((await actions()).slice(1)).toEqual(['shipped held', 'timer payment handled', 'shipped ignored']);
  expect(reasons(broker)).toEqual([]);
});

test('each step has the context of its own message, and a timer that of the step which set it', async () => {
  await using broker = new MemoryBroker();
  const [seen, intercepted] = [[], []];
  const interceptors = [({ deliveries }, next) => (intercepted.push(deliveries[0].routingKey), next())];
  const before = (name, { delivery }) => void seen.push([name, shop.rabbit.context, delivery.exchange]);
  const shop = await running(broker, { before, interceptors }, { propagate: ['tenant', 'request'] });

  await shop.send(Noted, { note: 'x' }, { headers: { request: 'first' } });
  await shop.send(Placed, {}, { headers: { request: 'second', tenant: 'acme' } });
  await broker.advance('15m');

  expect(seen).toEqual([
    ['start', { request: 'second', tenant: 'acme' }, 'shop'],
    ['noted', { request: 'first' }, 'shop'],
    ['timer', { request: 'second', tenant: 'acme' }, ''],
  ]);
  expect(intercepted).toEqual(['noted', 'placed', 'noted', 'saga.order']);
  expect(broker.messages('out')[0].message.properties.headers).toMatchObject({ request: 'second', tenant: 'acme' });
});

test('a held message is stored as it arrived, and is post-processed once each way', async () => {
  await using broker = new MemoryBroker();
  const shift = (by) => (message) =>
    new Message(Buffer.from(message.body.map((byte) => byte + by)), message.properties);
  const { send, get, db } = await running(
    broker,
    { postProcessors: [shift(-1)] },
    { template: { postProcessors: [gzip(), shift(1)] } },
  );

  await send(Noted, { note: 'secret' }, { expiration: '1s' });
  await broker.advance('10m');
  expect(db.serialize().includes('secret')).toBe(false);
  await send(Placed);

  expect((await get()).state.notes).toEqual(['secret']);
});

test('a handler that outlasts its timeout commits nothing', async () => {
  await using broker = new MemoryBroker();
  const before = (name, { delivery }) => name === 'paid' && once(delivery.signal, 'abort');
  const shop = await running(broker, { before, timeout: '1s' });
  await shop.send(Placed);
  await shop.rabbit.template.publish(Paid, { orderId: '1' });
  await broker.advance('1m');

  expect([(await shop.get()).state.paid, commands(broker)]).toEqual([false, ['do.charge']]);
  expect(reasons(broker)).toEqual([expect.stringContaining('timed out')]);
});

test.for([
  ['returns a value', (saga) => (saga.state.paid = true), 'returned a value, which would be lost'],
  ['stores a wrong state', (saga) => void (saga.state.paid = 'yes'), 'cannot be stored. Invalid payload: paid'],
  ['stores an undeclared property', (saga) => void (saga.state.extra = 1), 'would drop the property "extra"'],
  ['stores too much', (saga) => void saga.state.notes.push('x'.repeat(300_000)), 'over 256 KiB'],
  ['publishes a wrong payload', (saga) => saga.publish(Ship, { orderId: 1 }), 'Invalid payload: orderId'],
  ['sets an unknown timer', (saga) => saga.setTimer('paymnet', { after: 1 }), 'Did you mean "payment"'],
  ['sets a timer with no time', (saga) => saga.setTimer('payment', {}), 'set either after or at'],
  ['commits async work on SQLite', (saga) => saga.onCommit(async () => {}), 'must not be async'],
  ['ends with an object', (saga) => saga.end({}), 'a string of 1 to 200 bytes'],
] as const)('a handler that %s changes nothing', async ([, handle, text]) => {
  await using broker = new MemoryBroker();
  const Odd = defineMessage({ ...Paid, key: 'odd' });
  const add = (sagas) =>
    addOrder(sagas).on(Odd, { key: 'orderId' }, (_, saga) => (saga.publish(Refund, { orderId: '1' }), handle(saga)));
  const { send, get } = await running(broker, {}, {}, add);
  await send(Placed);
  const before = await get();

  await send(Odd);
  await broker.advance('1s');

  expect(reasons(broker)).toEqual([expect.stringContaining(text)]);
  expect([await get(), commands(broker)]).toEqual([before, ['do.charge']]);
});

test.for(['', 'x'.repeat(161), 'a\0b', '\ud800'])('the key %j is parked, and is not quoted', async (id) => {
  await using broker = new MemoryBroker();
  await (await running(broker)).send(Placed, { id });
  expect(reasons(broker)).toEqual([expect.stringMatching(/^The key of "placed" names no instance\. It must[^"]+$/)]);
});

test('a context cannot be used after its handler has returned', async () => {
  await using broker = new MemoryBroker();
  let kept;
  await (await running(broker, { before: (_, saga) => void (kept = saga) })).send(Placed);
  expect(() => kept.publish(Charge, { orderId: '1' })).toThrow('after its handler had returned');
});

test('a state is read as its type, and one that would drift is refused', async () => {
  class Visit {
    at: Date;
  }
  for (const decorate of [Expose({ name: 'visited_at' }), Type(() => Date), IsDate()]) decorate(Visit.prototype, 'at');
  const visit = defineSaga({ name: 'visit', state: Visit });
  const drift = defineSaga({ name: 'drift', state: z.object({ cents: z.number().transform((euros) => euros * 100) }) });
  await using broker = new MemoryBroker();
  const { send, sagas } = await running(broker, {}, {}, (own) => {
    own.add(visit).start(Placed, { key: 'id' }, () => ({ at: new Date(5) }));
    own.add(drift).start(Placed, { key: 'id' }, () => ({ cents: 1 }));
  });

  await send(Placed);

  expect((await sagas.get(visit, 1))!.state).toStrictEqual(Object.assign(new Visit(), { at: new Date(5) }));
  expect(reasons(broker, 'saga.drift.dlq')).toEqual([expect.stringContaining('changes it each time')]);
});

const start = (builder) => builder.start(Placed, { key: 'id' }, () => ({}));
const bare = defineSaga({ name: 'bare', state: Object });
const key = { key: 'orderId' };

test.for([
  ['no message starts it', (sagas) => sagas.add(bare)],
  ['the timer "payment" has no handler', (sagas) => start(sagas.add(Order))],
  ['"late" is not among its timers', (sagas) => start(sagas.add(bare)).timer('late', () => {})],
  ['two start handlers', (sagas) => start(start(sagas.add(bare)))],
  [
    'would never run',
    (sagas) =>
      start(sagas.add(bare))
        .on(Paid, key, () => {})
        .on(Paid, key, () => {}),
  ],
  [
    'a saga does not reply',
    (sagas) => start(sagas.add(bare)).on(defineMessage({ ...Paid, reply: String }), key, () => {}),
  ],
  ['Two sagas have the name', (sagas) => [start(sagas.add(bare)), start(sagas.add(bare))]],
  ['batch: there is no such option', (sagas) => start(sagas.add(bare, { batch: { size: 2 } }))],
  ['holdFor: Invalid value', (sagas) => start(sagas.add(bare, { holdFor: 'soon' }))],
] as const)('start() refuses with "%s"', async ([text, add]) => {
  await using broker = new MemoryBroker();
  const { rabbit, sagas } = await inMemory(broker.url);
  add(sagas);
  expect((await rejection(rabbit.start())).message).toContain(text);
});

test('start() says when the tables are missing', async () => {
  await using broker = new MemoryBroker();
  const { rabbit, sagas, db } = await inMemory(broker.url);
  addOrder(sagas);
  await sagas.list(Order);
  db.exec('DROP TABLE leveret_saga');
  expect((await rejection(rabbit.start())).message).toContain('call store.migrate()');
});

test('a saga is tuned by its id, and describe() shows its contracts', async () => {
  const { rabbit, sagas } = await inMemory('amqp://localhost', {
    listener: { acknowledgeMode: 'manual' },
    listeners: { 'saga.order': { concurrency: 3, partitions: 2 } },
  });
  addOrder(sagas);
  const { listeners, queues } = await rabbit.describe();

  expect(listeners).toMatchObject([{ id: 'saga.order', concurrency: 3, ordered: true, acknowledgeMode: 'auto' }]);
  expect(queues.at(-1)).toMatchObject({
    name: 'saga.order',
    type: 'quorum',
    bindings: ['placed', 'paid', 'noted', 'shipped'].map((each) => ({ exchange: 'shop', key: each })),
  });
  expect(() => sagas.add(bare).start(Placed, { ky: 'id' }, () => {})).toThrow('Did you mean "key"');
});

class OrderProcess {
  place(_order, saga) {
    saga.setTimer('payment', { after: '15m' });
    return { paid: false, notes: [] };
  }
  pay(_payment, saga) {
    saga.publish(Ship, { orderId: saga.key });
    saga.end('paid');
  }
  expire(saga) {
    saga.end('expired');
  }
  refund(_payment, saga) {
    saga.publish(Refund, { orderId: saga.key });
  }
}
const decorators = {
  place: SagaStart(Placed, { key: 'id' }),
  pay: SagaOn(Paid, key),
  expire: SagaTimer('payment'),
  refund: SagaAfterEnd(Paid, key),
};
for (const [name, decorate] of Object.entries(decorators))
  decorate(OrderProcess.prototype, name, Object.getOwnPropertyDescriptor(OrderProcess.prototype, name));
Saga(Order)(OrderProcess);

const scenario = [[Placed, { id: '1' }], [Paid, { orderId: '1' }], '15m'] as const;

test('in every order, a decorated saga ships or refunds each payment once', async () => {
  const outcomes = new Set();
  const runs = await everyOrder(scenario, async ({ broker, play }) => {
    const { rabbit } = await inMemory(broker.url, { services: [new OrderProcess()] });
    await rabbit.start();
    await play(rabbit.template);
    expect(commands(broker)).toHaveLength(1);
    outcomes.add(commands(broker)[0]);
  });
  expect([runs, outcomes]).toEqual([12, new Set(['do.ship', 'do.refund'])]);
});

test('everyOrder names the first order that fails, and finds what only duplicates break', async () => {
  const check = (assert) =>
    rejection(
      everyOrder(scenario, async ({ broker, play }) => {
        const { rabbit } = await inMemory(broker.url, {
          services: [new OrderProcess()],
          queues: [{ name: 'out', bindings: [{ exchange: 'shop', key: ['do.*', 'paid'] }] }],
        });
        await rabbit.start();
        await play(rabbit.template);
        assert(commands(broker));
      }),
    );

  expect((await check((keys) => expect(keys).toContain('do.ship'))).message).toContain(
    'in the order 1. placed, 3. wait 15m, 2. paid: expected',
  );
  expect((await check((keys) => expect(keys).toHaveLength(2))).message).toContain(
    '3. wait 15m, when each event is followed by duplicates',
  );
  expect((await rejection(everyOrder(['1s'], () => {}))).message).toContain('Await play(template)');
  expect((await rejection(everyOrder([1, 2, 3, 4, 5, 6, 7], () => {}))).message).toContain('up to 6 events');
});

test('a decorated saga fails the start of an application that lacks the plugin', async () => {
  const { RabbitApplication } = await import('leveret');
  const { message } = await rejection(new RabbitApplication({ services: [new OrderProcess()] }).describe());
  expect(message).toContain('OrderProcess: it needs the plugin "sagas"');
});

test('with partitions, a held message that fails once is not overtaken', async () => {
  await using broker = new MemoryBroker();
  const before = (_name, { delivery }) => {
    if (delivery.headers.fails && delivery.attempt === 1) throw new Error('once');
  };
  const { send, get } = await running(broker, { before, partitions: 2, retry: { delay: '1m' } });
  await send(Noted, { note: 'first' }, { headers: { fails: true } });
  await send(Noted, { note: 'second' });
  await send(Placed);
  await send(Noted, { note: 'third' });

  await broker.advance('1m');

  expect(await get()).toMatchObject({ state: { notes: ['first', 'second', 'third'] }, held: [] });
});

test('each released or repeated step has its own timeout, and a fresh payload', async () => {
  await using broker = new MemoryBroker();
  const Listed = defineMessage({
    ...Paid,
    key: 'listed',
    type: z.object({ id: z.string(), items: z.array(z.string()) }),
  });
  const add = (sagas) =>
    addOrder(sagas, { timeout: '1s', retry: false, concurrency: 20 }).on(
      Listed,
      { key: 'id' },
      async ({ items }, saga) => {
        // A request that nobody answers waits by the broker's clock.
        await shop.rabbit.template.convertSendAndReceive('', 'out', 0, { timeout: 400 }).catch(() => {});
        saga.state.notes.push(...items.splice(0));
      },
    );
  const shop = await running(broker, {}, {}, add);
  const list = (from: number) =>
    Promise.all(range(10).map((n) => shop.rabbit.template.publish(Listed, { id: '1', items: [`${from + n}`] })));
  await list(10);
  await broker.idle();
  await shop.rabbit.template.publish(Placed, { id: '1' });
  await broker.advance('1m');
  await list(20);
  await broker.advance('1m');

  expect((await shop.get()).state.notes.toSorted()).toEqual(range(20).map((n) => `${10 + n}`));
  expect(reasons(broker)).toEqual([]);
});

test('a held message that hangs is parked by itself, and its starter is not', async () => {
  await using broker = new MemoryBroker();
  const before = (name, { delivery }) => name === 'noted' && once(delivery.signal, 'abort');
  const shop = await running(broker, { before, timeout: '1s' });
  await shop.send(Noted, { note: 'x' });
  await shop.rabbit.template.publish(Placed, { id: '1' });
  await broker.advance('1m');
  await shop.send(Paid);

  expect(broker.messages('saga.order.dlq')).toMatchObject([{ exchange: 'shop', routingKey: 'noted' }]);
  expect(await shop.get()).toMatchObject({ state: { paid: true }, held: [] });
});

test('a message that was released and not handled when the connection was lost is released again', async () => {
  await using broker = new MemoryBroker();
  let cuts = 0;
  const before = (name) => {
    if (name !== 'noted' || cuts++ > 0) return;
    broker.disconnect();
    throw new Error('cut');
  };
  const { send, get, rabbit } = await running(broker, { before });
  for (const note of ['a', 'b']) await send(Noted, { note });
  await rabbit.template.publish(Placed, { id: '1' }).catch(() => {});
  await broker.advance('1s');

  expect((await get()).state.notes.toSorted()).toEqual(['a', 'b']);
});

test('an instance whose held message never comes back is forgotten', async () => {
  await using broker = new MemoryBroker();
  const { send, get, db } = await running(broker);
  await send(Paid);
  db.exec('DELETE FROM leveret_schedule');

  await broker.advance('26h');

  expect(await get()).toBeUndefined();
});
