import { PublishError, RabbitHandler, RabbitListener } from 'leveret';
import { expect } from 'vitest';
import { eventually, Inbox, json, range, rejection, test } from '../support/index.js';

const queues = [{ name: 'q' }];
const bound = {
  exchanges: [{ name: 'orders' }],
  queues: [{ name: 'q', bindings: [{ exchange: 'orders', key: 'k' }] }],
};
const failsOnce = () => new Inbox((_, { attempt }) => attempt === 1 && Promise.reject(new Error('not yet')));

test('a short delay overtakes a long one', async ({ start, peer }) => {
  const { template } = await start({ queues });

  await template.convertAndSend('', 'q', 'long', { delay: '30s' });
  await template.convertAndSend('', 'q', 'short', { delay: '1s' });

  expect(json(await peer.take('q'))).toBe('short');
  expect(await peer.payloads('q')).toEqual([]);
});

test('no message is early, whatever its priority', async ({ start }) => {
  const rabbit = await start();
  const lateness: number[] = [];
  await rabbit.listen({ queue: queues }, (due) => void lateness.push(Date.now() - (due as number)));
  // Once the levels exist, no time spent on declaring them can hide an early message.
  for (const priority of [0, 9]) await rabbit.template.convertAndSend('', 'q', 0, { delay: 1024, priority });
  const delays = [1, 63, 64, 65, 100, 127, 128, 511, 512, 700, 1023, 1024];

  for (const priority of [0, 9]) {
    for (const delay of delays) await rabbit.template.convertAndSend('', 'q', Date.now() + delay, { delay, priority });
  }

  await eventually(() => expect(lateness).toHaveLength(2 + 2 * delays.length));
  expect(Math.min(...lateness)).toBeGreaterThanOrEqual(0);
});

test.for([
  { exchange: 'direct', key: 'order.placed', binding: { key: 'order.placed' }, other: { key: 'other' } },
  { exchange: 'topic', key: 'order.placed', binding: { key: 'order.*' }, other: { key: 'other.*' } },
  { exchange: 'headers', key: 'any', binding: { headers: { tenant: 'a' } }, other: { headers: { tenant: 'b' } } },
  { exchange: 'fanout', key: 'any', binding: {}, other: undefined },
  { exchange: '', key: 'q', binding: undefined, other: undefined },
])('sent to the exchange $exchange, it looks as it was sent, also after a retry', async (row, { start, peer }) => {
  const { exchange, key, binding, other } = row;
  const inbox = failsOnce();
  const rabbit = await start({
    exchanges: exchange ? [{ name: exchange, type: exchange }] : [],
    queues: [
      { name: 'q', bindings: binding ? [{ exchange, ...binding }] : [] },
      { name: 'other', bindings: other ? [{ exchange, ...other }] : [] },
    ],
  });
  await rabbit.listen({ queue: 'q', retry: { delays: [10] } }, inbox.handler);

  await rabbit.template.convertAndSend(exchange, key, 1, { delay: 300, headers: { tenant: 'a' }, messageId: 'm' });

  await inbox.received(2);
  expect(inbox.deliveries.map((each) => [each.exchange, each.routingKey, each.attempt, each.headers])).toEqual([
    [exchange, key, 1, { tenant: 'a' }],
    [exchange, key, 2, { tenant: 'a', 'retry-count': 1 }],
  ]);
  expect(inbox.deliveries[1]!.message.properties.messageId).toBe('m');
  expect(await peer.payloads('other')).toEqual([]);
});

test('@RabbitHandler selects by the key that it was sent with, also after a retry', async ({ start }) => {
  const [placed, rest] = [failsOnce(), new Inbox()];
  class Orders {
    placed(payload, delivery) {
      return placed.handler(payload, delivery);
    }
    rest(payload, delivery) {
      return rest.handler(payload, delivery);
    }
  }
  const { prototype } = Orders;
  for (const [name, options] of [
    ['placed', { key: '*.placed', type: Object }],
    ['rest', { default: true, type: Object }],
  ] as const) {
    RabbitHandler(options)(prototype, name, Object.getOwnPropertyDescriptor(prototype, name)!);
  }
  RabbitListener({ queue: 'q', retry: { delays: [10] } })(Orders);
  const { template } = await start({
    exchanges: [{ name: 'orders', type: 'topic' }],
    queues: [{ name: 'q', bindings: [{ exchange: 'orders', key: '#' }] }],
    services: [new Orders()],
  });

  await template.convertAndSend('orders', 'order.placed', { n: 1 }, { delay: 100 });
  await template.convertAndSend('orders', 'order.paid', { n: 2 }, { delay: 100 });

  expect(await placed.received(2)).toEqual([{ n: 1 }, { n: 1 }]);
  expect(await rest.received(1)).toEqual([{ n: 2 }]);
});

test('a year waits in the highest level, and more is refused', async ({ start, peer }) => {
  const { template } = await start({ queues });

  await template.convertAndSend('', 'q', 'next year', { delay: '365d' });
  const error = await rejection(template.convertAndSend('', 'q', 1, { delay: '400d' }));

  const message = await peer.take(`leveret.delay.${2 ** 34}`);
  const waits = Object.entries(message.properties.headers!).filter(([, value]) => value === 'normal');
  expect(json(message)).toBe('next year');
  expect(waits.reduce((sum, [name]) => sum + Number(name.split('-').at(-1)), 0)).toBe(365 * 86_400_000 + 64);
  expect(error).toMatchObject({ outcome: 'not-sent', message: expect.stringContaining('delay') });
});

test('a priority above 4 waits apart, where it holds back no other, and is kept', async ({ start, peer }) => {
  const { template } = await start({ queues });

  for (const priority of [4, 5]) await template.convertAndSend('', 'q', priority, { delay: '70s', priority });
  await template.convertAndSend('', 'q', 'soon', { delay: 300, priority: 9 });

  expect((await peer.take('q')).properties.priority).toBe(9);
  expect(await peer.payloads('leveret.delay.65536')).toEqual([4]);
  expect(await peer.payloads('leveret.delay.65536.high')).toEqual([5]);
});

test('it arrives with no application running', async ({ start, peer }) => {
  const rabbit = await start(bound);

  const sent = rabbit.template.convertAndSend('orders', 'k', 'alone', { delay: '3s' });
  await rabbit.stop();

  await sent;
  expect(json(await peer.take('q'))).toBe('alone');
});

test('100 that match no binding are dropped, and stall no other', async ({ start, peer }) => {
  const { template } = await start(bound);

  await Promise.all(range(100).map((n) => template.convertAndSend('orders', 'nobody', n, { delay: 100 })));
  await template.convertAndSend('orders', 'k', 'good', { delay: 100 });

  expect(json(await peer.take('q'))).toBe('good');
  expect(await peer.payloads('leveret.delay.discard')).toEqual([]);
  expect(await peer.payloads('leveret.delay.unroutable')).toEqual([]);
});

test("one that matches no binding goes to its exchange's alternate", async ({ start, peer }) => {
  const { template } = await start({
    exchanges: [
      { name: 'orders', alternateExchange: 'rest' },
      { name: 'rest', type: 'fanout' },
    ],
    queues: [{ name: 'q', bindings: [{ exchange: 'rest' }] }],
  });

  await template.convertAndSend('orders', 'nobody', 'stray', { delay: 100 });

  expect(json(await peer.take('q'))).toBe('stray');
});

test.for(['queue', 'exchange'])(
  '100 whose %s is deleted are kept, and stall no other',
  async (kind, { start, peer }) => {
    const { template } = await start({ queues });
    const [exchange, key] = kind === 'queue' ? ['', 'gone'] : ['gone', 'k'];
    await (kind === 'queue' ? peer.channel.assertQueue('gone') : peer.channel.assertExchange('gone', 'direct'));

    await Promise.all(range(100).map((n) => template.convertAndSend(exchange, key, n, { delay: 4100 })));
    await (kind === 'queue' ? peer.channel.deleteQueue('gone') : peer.channel.deleteExchange('gone'));
    await template.convertAndSend('', 'q', 'good', { delay: 4100 });

    expect(json(await peer.take('q'))).toBe('good');
    await eventually(async () => {
      expect((await peer.channel.checkQueue('leveret.delay.unroutable')).messageCount).toBe(100);
    });
    expect((await peer.take('leveret.delay.unroutable')).properties.headers!['leveret-delay-to']).toBe(`${kind}:gone`);
  },
);

test('a missing destination is refused until it exists', async ({ start, peer }) => {
  const { template } = await start();

  const toQueue = await rejection(template.convertAndSend('', 'q', 1, { delay: 100 }));
  const toExchange = await rejection(template.convertAndSend('orders', 'k', 2, { delay: 100 }));
  await peer.channel.assertQueue('q');
  await template.convertAndSend('', 'q', 3, { delay: 100 });

  expect(toQueue).toBeInstanceOf(PublishError);
  expect(toQueue).toMatchObject({ outcome: 'refused', message: expect.stringContaining('no queue "q"') });
  expect(toExchange).toMatchObject({ outcome: 'refused', message: expect.stringContaining('no exchange "orders"') });
  expect(json(await peer.take('q'))).toBe(3);
});

test('a delay with an expiration is not sent', async ({ start, vhost }) => {
  const { template } = await start({ queues });

  const error = await rejection(template.convertAndSend('', 'q', 1, { delay: '1s', expiration: '1m' }));

  expect(error).toMatchObject({ outcome: 'not-sent', message: expect.stringContaining('expiration') });
  expect(await vhost.queueNames()).toEqual(['q']);
});

test('a message that expired in a queue can be sent back there with a delay', async ({ start, peer }) => {
  const [expired, again] = [new Inbox(), new Inbox()];
  const rabbit = await start({ queues: [{ name: 'q', deadLetter: { exchange: '', key: 'expired' } }] });
  await rabbit.listen({ queue: { name: 'expired' } }, expired.handler);
  await peer.publish('', 'q', 1, { expiration: '1' });
  const { message, headers } = await expired.delivery();
  await rabbit.listen({ queue: 'q' }, again.handler);

  await rabbit.template.send('', 'q', message, { delay: 100 });

  expect(headers['x-death']).toMatchObject([{ queue: 'q', reason: 'expired' }]);
  expect((await again.delivery()).headers).toEqual(headers);
});

test('with a level deleted, a message is refused rather than early', async ({ start, peer }) => {
  const { template } = await start({ queues });
  await template.convertAndSend('', 'q', 1, { delay: 65_536 });
  await peer.channel.deleteQueue('leveret.delay.65536');

  const error = await rejection(template.convertAndSend('', 'q', 2, { delay: 65_536 }));

  expect(error).toMatchObject({ outcome: 'refused' });
  await eventually(() => template.convertAndSend('', 'q', 3, { delay: 65_536 }));
  expect(await peer.payloads('leveret.delay.65536')).toEqual([3]);
});

test('declare: false declares no level, and uses those that exist', async ({ start, peer, vhost }) => {
  const owner = await start({ queues });
  const { template } = await start({ queues, declare: false });

  const error = await rejection(template.convertAndSend('', 'q', 1, { delay: 100 }));
  expect(error).toMatchObject({
    outcome: 'not-sent',
    message: expect.stringContaining('"leveret.delay.128" does not'),
  });
  expect(await vhost.queueNames()).toEqual(['q']);

  await owner.template.convertAndSend('', 'q', 2, { delay: 100 });
  await template.convertAndSend('', 'q', 3, { delay: 100 });
  expect([json(await peer.take('q')), json(await peer.take('q'))]).toEqual([2, 3]);
});

test('declare: false binds no destination, so its message is kept as unroutable', async ({ start, peer }) => {
  const owner = await start({ queues: [...queues, { name: 'unbound' }] });
  await owner.template.convertAndSend('', 'q', 1, { delay: 100 });
  const { template } = await start({ declare: false });

  await template.convertAndSend('', 'unbound', 2, { delay: 100 });

  expect(json(await peer.take('leveret.delay.unroutable'))).toBe(2);
});

test('it needs permissions on its own names, and to write to the destination', async ({ start, peer, vhost }) => {
  await start(bound);
  const own = '^~?leveret\\.delay\\.';
  const url = await vhost.user(vhost.name, 'secret', { configure: own, read: own, write: `${own}|^orders$` });
  const { template } = await start({ url });

  await template.convertAndSend('orders', 'k', 1, { delay: 100 });
  const error = await rejection(template.convertAndSend('', 'q', 2, { delay: 100 }));

  expect(json(await peer.take('q'))).toBe(1);
  expect(error).toMatchObject({ outcome: 'not-sent', message: expect.stringContaining('ACCESS_REFUSED') });
});

test("an exchange declared as delayed gets the plugin's header", async ({ start, peer, vhost }) => {
  await start(bound);
  const { template } = await start({ exchanges: [{ name: 'orders', delayed: true }], declare: false });

  await template.convertAndSend('orders', 'nobody', 'not mandatory', { delay: '1h' });
  await template.convertAndSend('orders', 'k', 1, { delay: '40d' });
  const error = await rejection(template.convertAndSend('orders', 'k', 2, { delay: '50d' }));

  expect((await peer.take('q')).properties.headers).toEqual({ 'x-delay': 40 * 86_400_000 });
  expect(error).toMatchObject({ outcome: 'not-sent', message: expect.stringContaining('49 days') });
  expect(await vhost.queueNames()).toEqual(['q']);
});

test('start() says that the plugin is missing', async ({ start }) => {
  const error = await rejection(start({ exchanges: [{ name: 'orders', delayed: true }] }));

  expect(error.message).toMatch(/"orders".*rabbitmq_delayed_message_exchange is not enabled\. Remove "delayed"/);
});
