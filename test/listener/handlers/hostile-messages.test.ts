import { IsInt } from 'class-validator';
import { expect } from 'vitest';
import { eventually, Inbox, test } from '../../support/index.js';

const queue = { name: 'q' };
const asJson = { contentType: 'application/json' };
const nested = (depth: number) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;
const sized = (bytes: number) => JSON.stringify('x'.repeat(bytes - 2));

class Order {
  @IsInt() quantity!: number;
}

test.for([
  { limit: 'maxBodyBytes', limits: { maxBodyBytes: 1000 }, within: sized(1000), past: sized(1001) },
  { limit: 'maxDepth', limits: { maxDepth: 5 }, within: nested(5), past: nested(6) },
  { limit: 'maxDepth', limits: {}, within: nested(100), past: nested(200_000) },
])(
  'past $limit of $limits a message is parked whole, with the reason and no retry',
  async ({ limit, limits, within, past }, { start, peer }) => {
    const inbox = new Inbox();
    const rabbit = await start({ limits });
    await rabbit.listen({ queue, retry: { delay: '1h' } }, inbox.handler);

    for (const body of [past, within]) await peer.publish('', 'q', Buffer.from(body), asJson);

    const parked = await peer.take('q.dlq');
    expect(parked.content.equals(Buffer.from(past))).toBe(true);
    expect(parked.properties.headers!['x-exception-message']).toContain(`limits.${limit}`);
    expect(await inbox.received(1)).toEqual([JSON.parse(within)]);
  },
);

test.for([Order, Object])(
  '__proto__ and constructor keys in a body pollute nothing: %o',
  async (type, { start, peer }) => {
    const inbox = new Inbox();
    const rabbit = await start();
    await rabbit.listen({ queue, type, unknownProperties: 'keep' }, inbox.handler);
    const keys = '"__proto__":{"polluted":1},"constructor":{"prototype":{"polluted":1}}';

    await peer.publish('', 'q', Buffer.from(`{"quantity":1,${keys},"inner":{${keys}}}`), asJson);

    const [order] = (await inbox.received(1)) as (Order & { inner: object })[];
    expect(Object.getPrototypeOf(order)).toBe(type.prototype);
    expect(order!.quantity).toBe(1);
    for (const each of [order, order!.inner, {}, new Order()]) expect('polluted' in each!).toBe(false);
  },
);

test('__proto__ and constructor headers pollute nothing, through a retry and parking', async ({ start, peer }) => {
  const inbox = new Inbox(() => Promise.reject(new Error('no')));
  const rabbit = await start();
  await rabbit.listen({ queue, retry: { delays: [10] } }, inbox.handler);
  const headers = JSON.parse('{"__proto__":{"polluted":1},"constructor":{"prototype":{"polluted":1}},"kept":1}');

  await peer.publish('', 'q', 1, { headers });

  const parked = (await peer.take('q.dlq')).properties.headers!;
  expect(inbox.deliveries).toHaveLength(2);
  for (const each of [parked, ...inbox.deliveries.map((delivery) => delivery.headers)]) {
    expect([each.kept, each.polluted]).toEqual([1, undefined]);
  }
  expect('polluted' in {}).toBe(false);
});

test('no text from a message can forge a log line', async ({ start, peer, log }) => {
  const forged = (field: string) => `${field}\r\nerror: forged\u2028\u0085\u001b[2J\u202e%s`;
  const rabbit = await start();
  const bound = { name: 'q', bindings: [{ exchange: 'amq.fanout' }] };
  await rabbit.listen({ queue: bound, retry: { delays: [10] } }, (text) => Promise.reject(new Error(text as string)));

  await peer.publish('amq.fanout', forged('key'), forged('thrown'), { messageId: forged('id') });
  await peer.publish('', 'q', Buffer.from(forged('body')), asJson);
  await peer.publish('', 'q', 1, { contentEncoding: forged('encoding') });
  await peer.publish('', 'q', 1, { contentType: `application/json; charset=${forged('charset')}` });

  await eventually(() => expect(log.lines.filter((line) => line.includes('" parked '))).toHaveLength(4));
  expect(log.text).toMatch(/id.*forged.*thrown.*forged/);
  expect(log.lines.filter((line) => /[\p{Cc}\p{Zl}\p{Bidi_Control}]/u.test(line))).toEqual([]);
});
