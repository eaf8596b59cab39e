import { MemoryBroker } from 'leveret/testing';
import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { KINDS } from '../outbox/database-tests.js';
import { eventually } from '../support/index.js';
import { addOrder, inMemory, Noted, Placed, Shipped, withSagas } from './support.js';

describe.for(KINDS)('on %s', (kind) => {
  withSagas(kind)(
    'an ignored message is kept once, and has one effect when it is replayed',
    async ({ launch, peer }) => {
      const take = () => peer.take('saga.order.ignored');
      const replay = ({ content, properties }) => peer.channel.publish('shop', 'noted', content, properties);
      const handled = ({ rabbit }, count: number) =>
        eventually(() => expect(rabbit.stats().listeners[0].handled).toBe(count));
      const late = (shop) => shop.send(Noted, { note: 'late' }, { messageId: 'late' });
      const old = await launch({ after: 0 });
      await old.send(Placed);
      await old.becomes({ outcome: 'expired' });

      await Promise.all([late(old), late(old)]);
      const first = await take();
      expect(first.properties.headers).toMatchObject({
        'x-exception-message': 'The saga "order" has ignored "noted", because the instance has ended.',
        'x-original-queue': 'saga.order',
        'x-original-exchange': 'shop',
        'x-original-routingKey': 'noted',
      });
      // There is still no handler, so it is kept again.
      for (const copy of [first, first]) replay(copy);
      const second = await take();
      await handled(old, 6);
      await old.rabbit.stop();

      const add = (sagas) =>
        addOrder(sagas).afterEnd(Noted, { key: 'orderId' }, ({ note }, saga) => void saga.state.notes.push(note));
      const next = await launch({ add });
      for (const copy of [second, second, first]) replay(copy);
      await late(next);

      await handled(next, 4);
      expect(await next.get()).toMatchObject({ state: { notes: ['late'] }, held: [] });
      expect((await next.actions()).slice(2)).toEqual(['noted ignored', 'noted ignored', 'noted handled']);
      for (const queue of ['saga.order.ignored', 'saga.order.dlq']) expect(await peer.payloads(queue)).toEqual([]);
    },
  );
});

test('a second starter outlives its instance with its encryption and context, and is logged', async () => {
  await using broker = new MemoryBroker();
  const entries = [];
  const { rabbit, sagas, send, db } = await inMemory(broker.url, {
    encryption: { current: 'k', keys: { k: randomBytes(32) } },
    propagate: ['tenant'],
    log: (entry) => entries.push(entry),
  });
  addOrder(sagas);
  await rabbit.start();
  await send(Placed);
  await broker.idle();

  const options = { encrypted: true, messageId: 'again', headers: { tenant: 'acme' } };
  await rabbit.template.convertAndSend('shop', 'placed', { id: '1', card: 'secret' }, options);
  await broker.advance('1h');

  const [kept, ...others] = broker.messages('saga.order.ignored');
  expect([kept, others]).toMatchObject([{ exchange: 'shop', routingKey: 'placed', payload: { card: 'secret' } }, []]);
  expect(kept.message.properties).toMatchObject({ messageId: 'again', headers: { tenant: 'acme' } });
  expect([kept.message.body, db.serialize(), JSON.stringify(entries)].some((each) => each.includes('secret'))).toBe(
    false,
  );
  expect(entries.filter(({ level }) => level === 'warn')).toMatchObject([
    { event: 'message.ignored', queue: 'saga.order', messageId: 'again', context: { tenant: 'acme' } },
  ]);
  await broker.advance('365d');
  expect(broker.messages('saga.order.ignored')).toHaveLength(1);
});

test.for([
  ['partitions', { partitions: 2 }, {}, 'saga.order'],
  ['a queue from the configuration', {}, { listeners: { 'saga.order': { queue: { name: 'own' } } } }, 'own'],
] as const)('with %s, a held message that the end releases is kept', async ([, options, app, queue]) => {
  await using broker = new MemoryBroker();
  const { rabbit, sagas, send } = await inMemory(broker.url, app);
  addOrder(sagas, options);
  await rabbit.start();
  await send(Placed);
  await send(Shipped);

  await broker.advance('2h');

  expect(broker.messages(`${queue}.ignored`)).toMatchObject([{ exchange: 'shop', routingKey: 'shipped' }]);
  expect(broker.sent.map(({ routingKey }) => routingKey)).toEqual(['placed', 'shipped', 'do.charge']);
});
