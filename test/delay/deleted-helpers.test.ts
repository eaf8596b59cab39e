import { RetryAfterError } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, gate, Inbox, range, test } from '../support/index.js';

const queue = { name: 'q', type: 'quorum' } as const;
const holds = (peer, name: string, messageCount: number) =>
  eventually(async () => expect(await peer.channel.checkQueue(name)).toMatchObject({ messageCount }));

/** Leaves five retries waiting, with no application running. */
async function leaveRetries(start, peer, error: Error) {
  const rabbit = await start();
  const retries = events(rabbit, 'retry');
  await rabbit.listen({ queue, retry: { delays: ['4s'] } }, () => Promise.reject(error));
  await peer.put('q', ...range(5));
  await eventually(() => expect(retries).toHaveLength(5));
  await rabbit.stop();
}

const hasWaysOut = (vhost) =>
  eventually(async () => {
    const bindings = await vhost.api('GET', `exchanges/${vhost.name}/leveret.delay.due/bindings/source`);
    expect(bindings.map(({ destination }) => destination).sort()).toEqual([
      'leveret.delay.destinations',
      'leveret.delay.discard',
      'leveret.delay.guard',
    ]);
  });

/** Starts an application that sends nothing, and waits until it has repaired the levels of another. */
async function startKeeper(start, peer, vhost, url?: string) {
  const sender = await start({ queues: [queue] });
  await sender.template.convertAndSend('', 'q', 1, { delay: 1 });
  await peer.take('q');
  await sender.stop();
  // The keeper removes this binding right after its repair.
  await peer.channel.assertQueue('leveret.delay.sink');
  await peer.channel.bindQueue('leveret.delay.sink', 'leveret.delay.due', '');
  await start({ url });
  await hasWaysOut(vhost);
}

test.for(['queue', 'return exchange'])(
  'retries arrive after their %s was deleted, in a process that never retried',
  async (what, { start, peer }) => {
    await leaveRetries(start, peer, new Error('no'));
    await (what === 'queue' ? peer.channel.deleteQueue('q') : peer.channel.deleteExchange('q.retry.return'));
    const inbox = new Inbox();

    await (await start()).listen({ queue }, inbox.handler);

    expect(new Set(await inbox.received(5))).toEqual(new Set(range(5)));
  },
);

test('a named wait that ends while its queue is deleted is kept, and goes on as the next attempt', async ({
  start,
  peer,
}) => {
  await leaveRetries(start, peer, new RetryAfterError('3s'));
  await peer.channel.deleteQueue('q');
  await holds(peer, 'leveret.delay.unroutable', 5);
  const inbox = new Inbox();

  await (await start()).listen({ queue }, inbox.handler);

  expect(new Set(await inbox.received(5))).toEqual(new Set(range(5)));
  expect(inbox.deliveries).toMatchObject(Array(5).fill({ attempt: 2, exchange: '', routingKey: 'q' }));
  await holds(peer, 'leveret.delay.unroutable', 0);
});

test.for([
  'leveret.delay.destinations',
  'leveret.delay.guard',
  'leveret.delay.due',
  '~leveret.delay.gate',
  'leveret.delay.64',
])('a delayed message arrives after %s was deleted, in a process that sends none', async (name, { start, peer }) => {
  const sender = await start({ queues: [queue] });
  await sender.template.convertAndSend('', 'q', 1, { delay: 4100 });
  await sender.stop();
  await peer.channel.deleteExchange(name);
  const inbox = new Inbox();

  await (await start()).listen({ queue }, inbox.handler);

  expect(await inbox.delivery()).toMatchObject({ exchange: '', routingKey: 'q' });
});

test('a gap in the levels is repaired', async ({ start, peer }) => {
  const sender = await start({ queues: [queue] });
  await sender.template.convertAndSend('', 'q', 1, { delay: 4096 + 256 });
  await sender.stop();
  await peer.channel.deleteQueue('leveret.delay.256');
  await peer.channel.deleteExchange('leveret.delay.1024');

  await start();

  await holds(peer, 'q', 1);
});

test('an application that started before the first delay looks after it too', async ({ start, peer }) => {
  const inbox = new Inbox();
  await (await start()).listen({ queue }, inbox.handler);
  await peer.put('q', 'first');
  await inbox.received(1);
  const sender = await start();
  await sender.template.convertAndSend('', 'q', 'late', { delay: 1000 });
  await sender.stop();

  await peer.channel.deleteExchange('leveret.delay.destinations');

  expect(await inbox.received(2)).toEqual(['first', 'late']);
});

test('an exchange of the levels is restored by a running application that sends no delayed message', async ({
  start,
  peer,
  vhost,
}) => {
  await startKeeper(start, peer, vhost);

  await peer.channel.deleteExchange('leveret.delay.due');

  await hasWaysOut(vhost);
});

test('a repair that has failed is repeated', async ({ start, peer, vhost, proxy, log }) => {
  await startKeeper(start, peer, vhost, proxy.url);
  await peer.channel.deleteExchange('leveret.delay.64');
  await peer.channel.assertExchange('leveret.delay.64', 'topic');
  proxy.cut();
  await eventually(() => expect(log.text).toContain('Maintenance of the delay queues failed'));

  await peer.channel.deleteExchange('leveret.delay.64');

  await eventually(async () => expect(await vhost.exchange('leveret.delay.64')).toMatchObject({ type: 'headers' }));
});

test('a retry waits in the levels although their way out was deleted just before', async ({ start, peer, vhost }) => {
  const rabbit = await start({ queues: [{ name: 'other' }] });
  const retries = events(rabbit, 'retry');
  await rabbit.listen({ queue, retry: { delays: [100] } }, () => Promise.reject(new RetryAfterError('1m')));
  await rabbit.template.convertAndSend('', 'other', 1, { delay: '1m' });
  await peer.channel.deleteExchange('leveret.delay.destinations');

  await peer.put('q', 1);

  await eventually(() => expect(retries).toHaveLength(1));
  expect(await vhost.queueNames()).not.toContain('q.retry.100');
  await holds(peer, 'leveret.delay.32768', 2);
});

test('what cannot be delivered stays, however often it is looked at, even under a delivery limit', async ({
  start,
  peer,
  vhost,
}) => {
  await vhost.policy('unroutable', { 'delivery-limit': 1 });
  const queues = [{ name: 'gone' }, { name: 'back' }];
  const sender = await start({ queues });
  await Promise.all(queues.map(({ name }) => sender.template.convertAndSend('', name, name, { delay: 2100 })));
  await sender.stop();
  for (const { name } of queues) await peer.channel.deleteQueue(name);
  await holds(peer, 'leveret.delay.unroutable', 2);

  for (const round of range(3)) {
    if (round > 0)
      await peer.publish('leveret.delay.unroutable', 'back', 'back', { headers: { 'leveret-delay-to': 'queue:back' } });
    const rabbit = await start({ queues: [{ name: 'back' }] });
    await peer.take('back');
    await holds(peer, 'leveret.delay.unroutable', 1);
    await rabbit.stop();
  }

  await eventually(async () => expect(await peer.payloads('leveret.delay.unroutable')).toContain('gone'));
});

/** Leaves messages in the unroutable queue: those with an even number for `q`, and the others for a missing queue. */
async function strand(start, peer, count: number) {
  const sender = await start({ queues: [queue] });
  await sender.template.convertAndSend('', 'q', 'first', { delay: 1 });
  await peer.take('q');
  await sender.stop();
  const publish = (id: number, to: string) =>
    peer.publish('leveret.delay.unroutable', to, id, { headers: { 'leveret-delay-to': `queue:${to}` } });
  await Promise.all(range(count).map((id) => publish(id, id % 2 ? 'gone' : 'q')));
}

async function expectEachOnce(peer, count: number) {
  const found: number[] = [];
  await eventually(async () => {
    found.push(...(await peer.payloads('q')), ...(await peer.payloads('leveret.delay.unroutable')));
    expect(new Set(found).size).toBe(count);
  });
  expect(found).toHaveLength(count);
}

test('a rescue of many messages doubles none', async ({ start, peer, log }) => {
  await strand(start, peer, 90);

  const rabbit = await start();
  await eventually(() => expect(log.text).toContain('45 delayed messages'));
  await rabbit.stop();

  await expectEachOnce(peer, 90);
});

test.for([30_000, 0])(
  'a stop in the middle of a rescue doubles no message, with a timeout of %i',
  async (timeout, { start, peer, log }) => {
    await strand(start, peer, 300);
    const [channel, firstArrival] = [await peer.openChannel(), gate()];
    await channel.consume('q', firstArrival.open);

    const rabbit = await start();
    await firstArrival.opened;
    await rabbit.stop({ timeout });

    expect(Number(/(\d+) delayed messages/.exec(log.text)?.[1])).toBeLessThan(150);
    await channel.close();
    await expectEachOnce(peer, 300);
  },
);
