import { Message } from 'leveret';
import { expect } from 'vitest';
import { eventually, json, range, test } from '../support/index.js';

const UNMATCHED = 'leveret.delay.unmatched';
const HANDOVER = 'leveret.delay.handover.orders';
const exchanges = [{ name: 'orders', type: 'topic' }] as const;
const queues = [{ name: 'q', bindings: [{ exchange: 'orders', key: 'order.timeout' }] }];

test('a delayed message that matches no binding is kept, with where it was sent, and logged', async ({
  start,
  peer,
  log,
}) => {
  const { template } = await start({ exchanges, queues });

  const { messageId } = await template.convertAndSend('orders', 'order.timeuot', 'misspelt', {
    delay: 100,
    headers: { tenant: 'a' },
  });
  await template.convertAndSend('orders', 'order.timeout', 'right', { delay: 100, headers: { tenant: 'a' } });

  const [kept, delivered] = [await peer.take(UNMATCHED), await peer.take('q')];
  expect([json(kept), json(delivered)]).toEqual(['misspelt', 'right']);
  expect(kept.properties).toMatchObject({
    messageId,
    headers: { tenant: 'a', 'x-original-exchange': 'orders', 'x-original-routingKey': 'order.timeuot' },
  });
  expect([delivered.fields.exchange, delivered.properties.headers]).toEqual(['orders', { tenant: 'a' }]);
  await eventually(() => expect(log.text).toMatch(/"order.timeuot" matched no binding/));
});

test('with mandatory: false it is dropped, and an alternate exchange takes it first', async ({ start, peer }) => {
  const { template } = await start({
    exchanges: [...exchanges, { name: 'rest', type: 'fanout' }, { name: 'other', alternateExchange: 'rest' }],
    queues: [{ name: 'q', bindings: [{ exchange: 'rest' }] }],
  });

  await template.convertAndSend('orders', 'nobody', 'dropped', { delay: 1, mandatory: false });
  await template.convertAndSend('other', 'nobody', 'alternate', { delay: 1 });
  await template.convertAndSend('orders', 'nobody', 'kept', { delay: 500 });

  expect([json(await peer.take('q')), json(await peer.take(UNMATCHED))]).toEqual(['alternate', 'kept']);
  expect(await peer.payloads(UNMATCHED)).toEqual([]);
});

test.for(['before', 'after'])(
  'an application that defines the exchange keeps it, if it started %s its sender stopped',
  async (when, { start, peer }) => {
    await peer.channel.assertExchange('orders', 'topic');
    if (when === 'before') await start({ exchanges });
    const sender = await start();
    await sender.template.convertAndSend('orders', 'nobody', 'kept', { delay: '4s' });
    await sender.stop();
    if (when === 'after') await start({ exchanges });

    expect(json(await peer.take(UNMATCHED))).toBe('kept');
  },
);

test('with no application running, the broker delivers it by itself', async ({ start, peer }) => {
  const sender = await start({ exchanges, queues });
  await sender.template.convertAndSend('orders', 'order.timeout', 1, { delay: '1s' });
  await sender.stop();

  expect((await peer.take('q')).fields.routingKey).toBe('order.timeout');
});

test('a burst is kept whole and once, also while the processes are replaced', async ({ start, peer }) => {
  const [first] = [await start({ exchanges, queues }), await start({ exchanges })];
  await first.template.convertAndSend('orders', 'nobody', -1, { delay: 1 });
  await peer.take(UNMATCHED);
  await eventually(async () => expect(await peer.consumers(HANDOVER)).toBe(2));
  const seen: number[] = [];
  for (const queue of ['q', UNMATCHED])
    await peer.channel.consume(queue, (message) => seen.push(Number(message!.content)), { noAck: true });

  await Promise.all(
    range(2000).map((n) =>
      first.template.convertAndSend('orders', n % 2 ? 'order.timeout' : 'nobody', n, { delay: 500 }),
    ),
  );
  await eventually(() => expect(seen.length).toBeGreaterThan(100));
  await first.stop();

  await eventually(() => expect(new Set(seen).size).toBe(2000));
  expect(seen).toHaveLength(2000);
});

test('it is kept again after a lost connection, and after its queues were deleted', async ({
  start,
  peer,
  proxy,
  vhost,
}) => {
  const rabbit = await start({ url: proxy.url, exchanges });
  const expectKept = async (n: number) => {
    await eventually(async () =>
      expect(await vhost.queueNames()).toEqual(expect.arrayContaining([UNMATCHED, HANDOVER])),
    );
    await eventually(async () => expect(await peer.consumers(HANDOVER)).toBe(1));
    await rabbit.template.convertAndSend('orders', 'nobody', n, { delay: 300 });
    await eventually(async () => expect(await peer.payloads(UNMATCHED)).toContain(n));
  };
  await rabbit.template.convertAndSend('orders', 'nobody', 0, { delay: 1 });
  await peer.take(UNMATCHED);

  proxy.cut();
  await expectKept(1);
  for (const queue of [UNMATCHED, HANDOVER]) await peer.channel.deleteQueue(queue);
  await expectKept(2);
});

test('a message with a userId keeps it, and a user who may not write to the exchange takes none', async ({
  start,
  peer,
  vhost,
}) => {
  const url = await vhost.user(vhost.name, 'secret', { write: '^(q|~?leveret\\.delay\\..*)$' });
  const sender = await start({ exchanges, queues });
  const userId = new URL(vhost.url).username;
  await sender.template.convertAndSend('orders', 'nobody', 0, { delay: 1 });
  await start({ url, exchanges });

  await sender.template.convertAndSend('orders', 'order.timeout', 1, {
    delay: '1s',
    postProcessor: (message) => new Message(message.body, { ...message.properties, userId }),
  });

  expect((await peer.take('q')).properties.userId).toBe(userId);
  expect(await peer.consumers(HANDOVER)).toBe(1);
});

test(
  'while a policy keeps that queue full, the others go on waiting',
  { timeout: 90_000 },
  async ({ start, peer, vhost, log }) => {
    await vhost.policy('unmatched$', { 'max-length': 1 });
    const { template } = await start({ exchanges });
    const isFull = async () => expect(peer.publish(UNMATCHED, '', 'filler')).rejects.toThrow(/nack/);
    await template.convertAndSend('orders', 'nobody', 'first', { delay: 1 });
    await peer.take(UNMATCHED);
    await eventually(isFull);

    for (const n of range(3)) await template.convertAndSend('orders', 'nobody', n, { delay: 1 });
    await eventually(() => expect(log.text).toContain(`could not be stored in ${UNMATCHED}`));
    const seen: unknown[] = [];
    await peer.channel.consume(UNMATCHED, (message) => seen.push(JSON.parse(String(message!.content))), {
      noAck: true,
    });

    await eventually(() => expect(seen).toEqual(expect.arrayContaining(range(3))), 60_000);
  },
);
