import { RabbitApplication } from 'leveret';
import { MemoryBroker } from 'leveret/testing';
import { expect } from 'vitest';
import { eventually, range, rejection, test } from '../../support/index.js';

const LIMIT = 'leveret.limit.partner.3600000';
const hourly = (max: number) => ({ max, per: '1h', shared: 'partner' }) as const;

/** Starts a process that notes its calls. */
async function worker(create, calls: unknown[], rateLimit, queue = 'q', options = {}) {
  const rabbit: RabbitApplication = create(options);
  await rabbit.listen(
    { queue: { name: queue }, concurrency: 5, prefetch: 500, rateLimit },
    () => void calls.push(performance.now()),
  );
  await rabbit.start();
  return rabbit;
}

/** Waits until the broker refuses a permit. */
const isFull = (peer) =>
  eventually(() => expect(peer.publish(LIMIT, '', Buffer.alloc(60), { expiration: '0' })).rejects.toThrow());

test('listeners of several processes and queues share one limit', async ({ create, peer }) => {
  const times: number[] = [];
  for (const queue of ['a', 'a', 'b']) await worker(create, times, { max: 6, per: 300, shared: 'partner' }, queue);

  await Promise.all(['a', 'b'].map((queue) => peer.put(queue, ...range(15))));

  await eventually(() => expect(times).toHaveLength(30));
  expect(Math.min(...times.slice(8).map((time, index) => time - times[index]!))).toBeGreaterThanOrEqual(300);
});

test.for([1, 3, 11, 62, 300])(
  'exactly %i calls fit, and the count outlasts the process',
  async (max, { create, peer, vhost }) => {
    const calls = [];
    const first = await worker(create, calls, hourly(max));
    await peer.put('q', ...range(max + 5));
    await eventually(() => expect(calls).toHaveLength(max));
    await first.stop();

    const second = await worker(create, calls, hourly(max));
    await vhost.reaches('q', { ready: 0, unacked: 5 });
    await isFull(peer);
    expect(calls).toHaveLength(max);
    expect(second.health().status).toBe('up');
  },
);

test('while two numbers are deployed, each call uses up its own share', async ({ create, peer }) => {
  const [before, after] = [[], []];
  await worker(create, before, hourly(20), 'old');
  await worker(create, after, hourly(10), 'new');
  await peer.put('old', ...range(10));
  await eventually(() => expect(before).toHaveLength(10));

  await peer.put('new', ...range(10));

  await eventually(() => expect(after).toHaveLength(5));
  await isFull(peer);
  expect(after).toHaveLength(5);
});

test('a deploy that shortens the period does not wait for the calls of the old one', async ({ create, peer }) => {
  const calls = [];
  const old = await worker(create, calls, hourly(1));
  await peer.put('q', ...range(10));
  await eventually(() => expect(calls).toHaveLength(1));
  await old.stop();

  await worker(create, calls, { max: 2, per: 50, shared: 'partner' });

  await eventually(() => expect(calls).toHaveLength(10));
});

test("a listener's own limit does not join the shared one of the defaults", async () => {
  const rabbit = new RabbitApplication({ listener: { rateLimit: hourly(10) } });
  await rabbit.listen({ queue: 'q', rateLimit: { max: 5, per: 1000 } }, () => {});

  expect((await rabbit.describe()).listeners[0]!.rateLimit).toEqual({ max: 5, per: 1000 });
});

test('a process that cannot reach the limit makes no calls, and is down', async ({ create, peer, proxy }) => {
  const calls = [];
  const rabbit = await worker(create, calls, hourly(10), 'q', { url: proxy.url });

  proxy.link('publishing').silence();

  await peer.put('q', 1);

  await eventually(() => expect(rabbit.health().listeners[0]!.reason).toContain('cannot reach the shared rate limit'));
  expect(calls).toEqual([]);
  proxy.cut();
  await eventually(() => expect(calls).toHaveLength(1));
});

test('a user who may not write to the limit is down, and learns why', async ({ create, peer, vhost }) => {
  const calls = [];
  await (await worker(create, calls, hourly(10))).stop();
  const url = await vhost.user('limited', 'secret', { write: '^(q|amq\\.default)' });
  const rabbit = await worker(create, calls, hourly(10), 'q', { url, declare: false, listener: { retry: false } });

  await peer.put('q', 1);

  await eventually(() =>
    expect(rabbit.health().reason).toMatch(/cannot reach the shared rate limit "partner".*ACCESS_REFUSED/),
  );
  expect(calls).toEqual([]);
});

test("the limit's queue comes back after it is deleted", async ({ create, peer }) => {
  const calls = [];
  const rabbit = await worker(create, calls, hourly(10));
  await (await peer.openChannel()).deleteQueue(LIMIT);

  await peer.put('q', 1);

  await eventually(() => expect(calls).toHaveLength(1));
  expect(rabbit.health().status).toBe('up');
});

test("a policy's dead-letter exchange gets no permit", async ({ create, peer, vhost }) => {
  await vhost.policy('.*', { 'dead-letter-exchange': '', 'dead-letter-routing-key': 'dead' });
  const calls = [];
  await worker(create, calls, { max: 1, per: 50, shared: 'partner' }, 'q', { queues: [{ name: 'dead' }] });

  await peer.put('q', ...range(3));

  await eventually(() => expect(calls).toHaveLength(3));
  expect(await peer.drain('dead')).toEqual([]);
});

test('two listeners that give one name different numbers are refused', async ({ start }) => {
  const rabbit = await start();
  await rabbit.listen({ queue: { name: 'a' }, rateLimit: hourly(10) }, () => {});
  await rabbit.listen({ queue: { name: 'b' }, rateLimit: { ...hourly(10), per: '60m' } }, () => {});

  const { message } = await rejection(rabbit.listen({ queue: { name: 'c' }, rateLimit: hourly(20) }, () => {}));

  expect(message).toContain(
    'the shared rate limit "partner" allows 20 calls in 1h here, but 10 calls in 1h in listen("a")',
  );
});

test('a file that changes the numbers leaves the limit shared, unless it says otherwise', async () => {
  const rateLimit = { max: 5, per: '1s' } as const;
  const rabbit = new RabbitApplication({
    listeners: { a: { rateLimit }, b: { rateLimit: { ...rateLimit, shared: false } } },
  });
  for (const queue of ['a', 'b']) await rabbit.listen({ queue, rateLimit: hourly(10) }, () => {});

  expect((await rabbit.describe()).listeners.map((each) => each.rateLimit)).toEqual([
    { max: 5, per: 1000, shared: 'partner' },
    { max: 5, per: 1000 },
  ]);
});

test.for(['4.2', '4.3'] as const)(
  'on %s, messages that wait through many consumer timeouts are all handled',
  async (version) => {
    await using broker = new MemoryBroker({ version });
    const rabbit = new RabbitApplication({ url: broker.url, log() {} });
    const handled = [];
    await rabbit.listen({ queue: { name: 'q', type: 'quorum' }, rateLimit: hourly(1) }, (n) => void handled.push(n));
    await rabbit.start();
    for (const n of range(30)) await rabbit.template.convertAndSend('', 'q', n);

    await broker.advance('10h');
    expect(handled.length).toBeGreaterThanOrEqual(9);
    expect(handled.length).toBeLessThanOrEqual(11);
    await broker.advance('25h');

    expect(broker.messages('q.dlq')).toEqual([]);
    expect(new Set(handled)).toEqual(new Set(range(30)));
  },
);

test('an idle listener sends no permit', async () => {
  await using broker = new MemoryBroker();
  const rabbit = await worker(
    (options) => new RabbitApplication({ ...options, url: broker.url, log() {} }),
    [],
    hourly(10),
  );
  await rabbit.template.convertAndSend('', 'q', 1);

  await broker.advance('30m');

  expect(broker.messages(LIMIT)).toHaveLength(1);
});
