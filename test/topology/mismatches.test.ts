import { Queue, RabbitListener, TopologyError } from 'leveret';
import { expect } from 'vitest';
import { Inbox, rejection, test } from '../support/index.js';

test('a mismatched queue fails start() with the place, the argument and both values', async ({ start, peer }) => {
  await peer.channel.assertQueue('billing', { messageTtl: 10_000 });
  await peer.put('billing', 'precious');
  class Billing {
    @Queue({ name: 'billing', messageTtl: '30s' })
    @RabbitListener({ type: Object })
    charge() {}
  }

  const error = await rejection(start({ services: [new Billing()] }));

  expect(error).toBeInstanceOf(TopologyError);
  for (const part of ['"billing"', 'Billing.charge', 'x-message-ttl', '10000', '30000', 'delete the queue']) {
    expect(error.message).toContain(part);
  }
  expect(await peer.payloads('billing')).toEqual(['precious']);
});

test('a mismatched exchange fails start() with both types', async ({ start, peer, vhost }) => {
  await peer.channel.assertExchange('orders', 'fanout');

  const error = await rejection(start({ exchanges: [{ name: 'orders', type: 'topic' }] }));

  expect(error).toBeInstanceOf(TopologyError);
  for (const part of ['"orders"', 'fanout', 'topic']) expect(error.message).toContain(part);
  expect(await vhost.exchange('orders')).toMatchObject({ type: 'fanout' });
});

test('a binding to a missing exchange fails start()', async ({ start }) => {
  const error = await rejection(start({ queues: [{ name: 'billing', bindings: [{ exchange: 'ordres', key: 'a' }] }] }));

  expect(error).toBeInstanceOf(TopologyError);
  for (const part of ['billing', 'ordres']) expect(error.message).toContain(part);
});

test('a listener on a missing queue fails start(), and declares nothing for it', async ({ start, vhost }) => {
  class Billing {
    @RabbitListener({ queue: 'biling', type: Object })
    charge() {}
  }

  const error = await rejection(start({ services: [new Billing()] }));

  expect(error).toBeInstanceOf(TopologyError);
  for (const part of ['"biling"', 'Billing.charge']) expect(error.message).toContain(part);
  expect(await vhost.queueNames()).toEqual([]);
});

test('declare: false declares nothing, and names what is missing', async ({ start, vhost }) => {
  const error = await rejection(start({ declare: false, queues: [{ name: 'billing' }] }));

  expect(error).toBeInstanceOf(TopologyError);
  expect(error.message).toContain('billing');
  expect(await vhost.queueNames()).toEqual([]);
});

test('declare: false checks the parking queue too', async ({ create, peer }) => {
  await peer.channel.assertQueue('q');
  const rabbit = create({ declare: false });
  await rabbit.listen({ queue: 'q', retry: false }, () => {});

  await expect(rabbit.start()).rejects.toThrow('q.dlq');
});

test('declare: false runs on what an earlier application declared', async ({ create, peer, vhost }) => {
  const inbox = new Inbox();
  for (const declare of [true, false]) {
    const rabbit = create({ declare, queues: [{ name: 'q' }] });
    await rabbit.listen({ queue: 'q', retry: false }, inbox.handler);
    await rabbit.start();
    await peer.put('q', declare);
    await vhost.empties('q');
    await rabbit.stop();
  }

  expect(inbox.payloads).toEqual([true, false]);
});
