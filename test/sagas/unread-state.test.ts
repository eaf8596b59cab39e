// A newer process has added optional properties to the state, with no upgrade.
import { IsBoolean } from 'class-validator';
import { defineSaga } from 'leveret/sagas';
import { MemoryBroker } from 'leveret/testing';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { KINDS } from '../outbox/database-tests.js';
import { inMemory, Noted, Order, Placed, state, withSagas } from './support.js';

const [address, item] = [z.object({ street: z.string() }), z.object({ sku: z.string() })];
const older = z.object({ paid: z.boolean(), address: address.optional(), items: z.array(item) });
const stored = {
  paid: false,
  coupon: 'X',
  address: { street: 'a', floor: 3 },
  items: [{ sku: 'a', gift: true }, { sku: 'b' }],
};

/** Runs one step on the stored state. */
async function step(broker: MemoryBroker, handle, definition = {}) {
  const { rabbit, sagas, send, db } = await inMemory(broker.url);
  sagas
    .add(defineSaga({ name: 'order', state: older, ...definition }))
    .start(Placed, { key: 'id' }, () => ({ paid: false, items: [] }))
    .on(Noted, { key: 'orderId' }, (_, saga) => void handle(saga));
  await rabbit.start();
  await send(Placed);
  await broker.idle();
  db.prepare('UPDATE leveret_saga SET state = ?, state_version = 1').run(JSON.stringify(stored));
  await send(Noted);
  await broker.idle();
  return () => JSON.parse(db.prepare('SELECT state FROM leveret_saga').pluck().get() as string);
}

test.for([
  ['sets a property', (saga) => (saga.state.paid = true), { paid: true }],
  ['assigns a new state', (saga) => (saga.state = { ...saga.state, paid: true }), { paid: true }],
  ['changes a nested object', (saga) => (saga.state.address.street = 'b'), { address: { street: 'b', floor: 3 } }],
  ['reorders a list', (saga) => saga.state.items.reverse(), { items: stored.items.toReversed() }],
  ['adds to a list', (saga) => saga.state.items.unshift({ sku: 'c' }), { items: [{ sku: 'c' }, ...stored.items] }],
  ['removes an item that it has read in full', (saga) => saga.state.items.pop(), { items: [stored.items[0]] }],
] as const)('a step that %s keeps what its type does not read', async ([, handle, changes]) => {
  await using broker = new MemoryBroker();
  expect((await step(broker, handle))()).toEqual({ ...stored, ...changes });
});

test('so does a step whose state is a class', async () => {
  class State {
    paid: boolean;
  }
  IsBoolean()(State.prototype, 'paid');
  await using broker = new MemoryBroker();
  const read = await step(broker, (saga) => (saga.state.paid = true), { state: State });
  expect(read()).toEqual({ ...stored, paid: true });
});

test.for([
  ['replaces a nested object', (saga) => (saga.state.address = { street: 'b' })],
  ['copies the items of a list', (saga) => (saga.state.items = saga.state.items.map((each) => ({ ...each })))],
] as const)('a step that %s has no effect, and is parked if no newer process comes', async ([, handle]) => {
  await using broker = new MemoryBroker();
  const read = await step(broker, (saga) => (handle(saga), saga.convertAndSend('', 'out', 1)));
  expect(broker.messages('saga.order.dlq')).toEqual([]);

  await broker.advance('61m');

  expect([read(), broker.messages('out')]).toEqual([stored, []]);
  expect(broker.messages('saga.order.dlq')[0].message.properties.headers['x-exception-message']).toMatch(
    /only a newer process can read the state.*add a function to upgrades/,
  );
});

test.for([
  ['leaves it out', ({ paid, address, items }) => ({ paid, address, items })],
  ['leaves that to the type', (earlier) => earlier],
] as const)('an upgrade that %s removes a property', async ([, upgrade]) => {
  await using broker = new MemoryBroker();
  const read = await step(broker, () => {}, { upgrades: [upgrade] });
  expect(read()).toEqual({ paid: false, address: { street: 'a' }, items: [{ sku: 'a' }, { sku: 'b' }] });
});

describe.for(KINDS)('on %s', (kind) => {
  withSagas(kind)(
    'a newer process takes the step that an older one cannot, and then the later ones',
    async ({ launch }) => {
      const shaped = (type) => defineSaga({ ...Order, state: state.extend({ address: type.optional() }) });
      const next = await launch({
        definition: shaped(address.extend({ floor: z.number().optional() })),
        before: (name, saga) => name === 'noted' && (saga.state.address ??= { street: 'a', floor: 3 }),
      });
      await next.send(Placed);
      await next.send(Noted, { note: 'new' });
      await next.becomes({ state: { notes: ['new'] } });
      await next.rabbit.listener('saga.order').pause();
      const old = await launch({
        definition: shaped(address),
        concurrency: 1,
        before: (_, saga) => saga.delivery.headers.moves && (saga.state.address = { ...saga.state.address }),
      });

      await old.send(Noted, { note: 'old' });
      await old.send(Noted, { note: 'moves' }, { headers: { moves: true } });
      await old.send(Noted, { note: 'later' });
      await next.becomes({ state: { notes: ['new', 'old'], address: { floor: 3 } }, held: [{}, {}] });
      await next.rabbit.listener('saga.order').resume();

      await next.becomes({ state: { notes: ['new', 'old', 'moves', 'later'], address: { floor: 3 } }, held: [] });
    },
  );
});

test('a step whose new variant of the state refuses them has no effect', async () => {
  await using broker = new MemoryBroker();
  const variants = z.union([older, z.strictObject({ closed: z.literal(true) })]);
  const read = await step(broker, (saga) => (saga.state = { closed: true }), { state: variants });
  expect(read()).toEqual(stored);
});
