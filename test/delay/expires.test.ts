import { NonRetryableError } from 'leveret';
import { expect, inject } from 'vitest';
import { eventually, Inbox, json, range, test } from '../support/index.js';
import { isAtLeast } from '../support/version.js';

// An application keeps its helper queues in use 10 s after its start, and then every 50 s.

const topology = {
  exchanges: [{ name: 'orders', type: 'topic' }],
  queues: [{ name: 'q', type: 'quorum', bindings: [{ exchange: 'orders', key: 'order.*' }] }],
} as const;
const ready = async (peer, queue: string) => (await peer.channel.checkQueue(queue)).messageCount;

test.for([
  ['', {}],
  [' and a delivery limit of 1', { 'delivery-limit': 1 }],
] as const)(
  'parked, unmatched, retried and delayed messages outlive a policy with expires%s',
  { timeout: 200_000 },
  async ([, more], { start, vhost, peer, log }) => {
    await vhost.policy('.*', { expires: 120_000, ...more });
    const rabbit = await start(topology);
    const due = Date.now() + 135_000;
    const arrivals = new Map<unknown, boolean>();
    await rabbit.listen({ queue: 'q', retry: { delays: ['135s'] } }, (payload, { attempt }) => {
      if (typeof payload === 'number') throw new NonRetryableError('no');
      if (payload === 'retried' && attempt === 1) throw new Error('later');
      arrivals.set(payload, Date.now() >= due);
    });

    for (const n of range(5)) {
      await peer.put('q', n);
      await eventually(async () => expect(await ready(peer, 'q.dlq')).toBe(n + 1));
    }
    await peer.put('q', 'retried');
    await rabbit.template.convertAndSend('orders', 'order.timeout', 'delayed', { delay: '135s' });
    await rabbit.template.convertAndSend('orders', 'misspelt', 'unmatched', { delay: 1 });

    await eventually(() => expect(Object.fromEntries(arrivals)).toEqual({ retried: true, delayed: true }), 180_000);
    // The application may be rewriting them just now.
    await rabbit.stop();
    expect([await peer.payloads('q.dlq'), await peer.payloads('leveret.delay.unmatched')]).toEqual([
      range(5),
      ['unmatched'],
    ]);
    expect(log.text).not.toContain('was deleted');
  },
);

test(
  'a waiting message that nears a delivery limit is sent to wait for the rest, and arrives as it was sent',
  { timeout: 60_000 },
  async ({ start, peer, vhost }) => {
    const rabbit = await start(topology);
    const due = Date.now() + 17_000;
    const times: number[] = [];
    const inbox = new Inbox((payload, { attempt }) => {
      if (payload === 'retried' && attempt === 1) throw new Error('later');
      times.push(Date.now());
    });
    await rabbit.listen({ queue: 'q', retry: { delays: ['17s'] } }, inbox.handler);
    const options = { headers: { tenant: 'a' } };
    await rabbit.template.convertAndSend('orders', 'order.placed', 'retried', options);
    await rabbit.template.convertAndSend('orders', 'order.timeout', 'delayed', { ...options, delay: '17s' });
    await eventually(async () => expect(await vhost.queueNames()).toContain('q.retry.17000'));
    const waiting = ['q.retry.17000', 'leveret.delay.16384'];
    if (isAtLeast('4', inject('broker'))) for (const queue of waiting) await peer.deliver(queue, 5);

    // Sees whatever leaves the levels: the retry at the gate, and the delayed message at the handover.
    await peer.channel.assertQueue('spy');
    await peer.channel.bindQueue('spy', '~leveret.delay.gate', '');
    await peer.channel.bindQueue('spy', 'leveret.delay.handover', '');

    await eventually(() => expect(times).toHaveLength(2), 40_000);
    const left = (await peer.drain('spy')).filter(({ content }) => content.length > 0);
    expect(new Set(left.map(json))).toEqual(new Set(['delayed', 'retried']));
    const waitedIn = left.flatMap(({ properties }) => properties.headers!['x-death']!.map(({ queue }) => queue));
    expect(waitedIn.filter((queue) => waiting.includes(queue))).toEqual([]);
    const seen = inbox.deliveries
      .slice(1)
      .map(({ exchange, routingKey, attempt, headers }) => [exchange, routingKey, attempt, headers.tenant]);
    expect(new Set(seen)).toEqual(
      new Set([
        ['orders', 'order.placed', 2, 'a'],
        ['orders', 'order.timeout', 1, 'a'],
      ]),
    );
    expect(Math.min(...times)).toBeGreaterThanOrEqual(due);
  },
);

test('a parking queue that was read is rewritten in order, by one of several processes', async ({
  start,
  peer,
  vhost,
}) => {
  // This user may not write to the default exchange.
  const url = await vhost.user(vhost.name, 'secret', { write: '^(orders|q(\\..+)?)$' });
  const [first] = await Promise.all(
    range(3)
      .map(() => start({ ...topology, url }))
      .map(async (starting) => {
        await (await starting).listen({ queue: 'q' }, () => Promise.reject(new NonRetryableError('no')));
        return starting;
      }),
  );
  for (const n of range(20)) {
    await peer.put('q', n);
    await eventually(async () => expect(await ready(peer, 'q.dlq')).toBe(n + 1));
  }
  await peer.deliver('q.dlq', 1);

  await eventually(async () => expect(await vhost.queueNames()).toContain('q.dlq.lock'));
  await eventually(async () => expect(await vhost.queueNames()).not.toContain('q.dlq.lock'));

  const parked = await peer.drain('q.dlq');
  expect(parked.map(json)).toEqual(range(20));
  expect(parked.filter(({ fields }) => fields.redelivered)).toEqual([]);
  expect(parked[0]!.properties.headers).toMatchObject({ 'x-original-queue': 'q', 'x-exception-message': 'no' });
  expect(first!.health().status).toBe('up');
});

test('a new parking queue refuses when a policy makes it full, and the message stays in its queue', async ({
  start,
  peer,
  vhost,
}) => {
  await vhost.policy('dlq$', { 'max-length': 2 });
  const rabbit = await start();
  const inbox = new Inbox(() => Promise.reject(new NonRetryableError('no')));
  await rabbit.listen({ queue: { name: 'q' } }, inbox.handler);

  await peer.put('q', 0, 1, 2);
  await eventually(() => expect(rabbit.health().status).toBe('down'));
  await rabbit.stop({ timeout: 200 });

  await vhost.reaches('q', { ready: 1, unacked: 0 });
  expect([await peer.payloads('q.dlq'), await peer.payloads('q')]).toEqual([[0, 1], [2]]);
});
