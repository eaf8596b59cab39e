import { RetryAfterError, TopologyError } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, Inbox, json, range, rejection, test } from '../../support/index.js';

const queue = { name: 'q' };
const failing = () => Promise.reject(new Error('no'));
/** How amqplib writes a table that has the key "!". */
const table = (value: object) => ({ '!': 'table', value });
const only = (pattern: string) => ({ configure: pattern, write: pattern, read: pattern });

test.for([
  { 'x-leveret-deaths': table({ '!': 'odd' }) },
  { 'x-leveret-deaths': { CC: 'not a list', 'x-death': 7 } },
  { 'x-death': [table({ '!': 'odd' }), 'text', null] },
  { 'x-death': 'text', 'x-first-death-queue': table({ '!': 'timestamp', value: 'never' }) },
  { own: [table({ '!': 'decimal' }), table({ '!': 'table', value: 1 })] },
  { 'x-leveret-exchange': 7, 'leveret-delay-due': 'soon', 'leveret-delay-to': 1, 'x-leveret-rejections': 'many' },
])('a message with the headers %j is retried and parked', async (headers, { start, peer }) => {
  const inbox = new Inbox(failing);
  await (await start()).listen({ queue, retry: { delays: [10] } }, inbox.handler);

  await peer.publish('', 'q', 1, { headers });

  const parked = await peer.take('q.dlq');
  expect([json(parked), parked.properties.headers!['x-exception-message']]).toEqual([1, 'no']);
  expect(inbox.deliveries.map(({ attempt }) => attempt)).toEqual([1, 2]);
});

test('a user with permissions on its own prefix alone retries, waits as asked and parks', async ({
  create,
  peer,
  vhost,
}) => {
  const rabbit = create({ url: await vhost.user(vhost.name, 'secret', only('^q')) });
  const times: number[] = [];
  await rabbit.listen({ queue, retry: { delays: [500, 500] } }, (_, { attempt }) => {
    times.push(Date.now());
    throw attempt === 1 ? new RetryAfterError(2000) : new Error('no');
  });
  await rabbit.start();

  await peer.publish('', 'q', 1, { priority: 9 });

  expect(json(await peer.take('q.dlq'))).toBe(1);
  expect(times).toHaveLength(3);
  expect(times[1]! - times[0]!).toBeGreaterThanOrEqual(2000);
  expect(rabbit.health()).toSatisfy(({ status, warnings }) => status === 'up' && !warnings);
});

test.for([
  [{ write: '^$' }, false, /could not park.*amq\.default/],
  [only('^(q|q\\.dlq)$'), {}, /could not retry.*"q\.retry"/],
  [{ write: '^(q|amq\\.default)$' }, {}, /could not retry.*may not write to "q\.retry"/],
] as const)(
  'start() refuses a user with %j, who could not store a failed message',
  async ([permissions, retry, reason], { create, vhost }) => {
    const rabbit = create({ url: await vhost.user(vhost.name, 'secret', permissions) });
    await rabbit.listen({ queue, retry }, failing);

    const error = await rejection(rabbit.start());

    expect(error).toBeInstanceOf(TopologyError);
    expect(error.message).toMatch(reason);
  },
);

test('a retry of a high priority waits apart, where it holds back no other', async ({ start, peer }) => {
  const rabbit = await start();
  const retries = events(rabbit, 'retry');
  await rabbit.listen({ queue, retry: { delays: [65_536] } }, failing);

  await peer.publish('', 'q', 'plain');
  await peer.publish('', 'q', 'urgent', { priority: 9 });

  await eventually(() => expect(retries).toHaveLength(2));
  expect(await peer.payloads('q.retry.65536')).toEqual(['plain']);
  expect(await peer.payloads('leveret.delay.65536.high')).toEqual(['urgent']);
});

test('a retry that falls due while its queue is full does not wait for the broker to try again', async ({
  start,
  peer,
}) => {
  const rabbit = await start();
  const retries = events(rabbit, 'retry');
  const inbox = new Inbox((payload, { attempt }) => payload === 'fails' && attempt === 1 && failing());
  const full = { name: 'q', maxLength: 2, overflow: 'reject-publish' } as const;
  const listener = await rabbit.listen({ queue: full, retry: { delays: ['2s'] } }, inbox.handler);
  await peer.put('q', 'fails');
  await eventually(() => expect(retries).toHaveLength(1));
  await listener.stop();
  await peer.put('q', ...range(2));
  await eventually(async () => expect((await peer.channel.checkQueue('q.retry.due')).messageCount).toBe(1));

  await listener.start();

  await inbox.received(4);
  expect(inbox.deliveries.filter(({ attempt }) => attempt === 2)).toMatchObject([
    { queue: 'q', exchange: '', routingKey: 'q' },
  ]);
});
