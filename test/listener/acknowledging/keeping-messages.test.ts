import { expect } from 'vitest';
import { eventually, events, gate, HeldInbox, Inbox, json, range, test } from '../../support/index.js';

const queue = { name: 'q' };
const failing = () => Promise.reject(new Error('no funds'));

test('pausing and resuming is not taken for a crash loop', async ({ start, peer }) => {
  const rabbit = await start();
  const parked = events(rabbit, 'parked');
  const inbox = new HeldInbox();
  const container = await rabbit.listen({ queue: { name: 'q', type: 'quorum' } }, inbox.handler);
  await peer.put('q', ...range(20));

  for (const round of range(14)) {
    await inbox.received(round + 1);
    const stopped = container.stop();
    inbox.release(round);
    await stopped;
    await container.start();
  }
  inbox.releaseAll();

  expect((await inbox.received(20)).toSorted((a, b) => a - b)).toEqual(range(20));
  expect(parked).toEqual([]);
});

test('a retry finds its way back to a queue that was made anew', async ({ start, peer }) => {
  const rabbit = await start({ queues: [queue] });
  const inbox = new Inbox((_, { attempt }) => attempt === 1 && failing());
  const container = await rabbit.listen({ queue: 'q', retry: { delay: 10 } }, inbox.handler);
  await peer.put('q', 1);
  await inbox.received(2);

  await container.stop();
  await rabbit.admin.deleteQueue('q');
  await rabbit.admin.declareQueue(queue);
  await container.start();
  await peer.put('q', 2);

  expect(await inbox.received(4)).toEqual([1, 1, 2, 2]);
});

test('a message that two queues dead-letter to each other is parked', async ({ start, peer }) => {
  const rabbit = await start({ listener: { retry: false } });
  const parked = events(rabbit, 'parked');
  await rabbit.listen({ queue: { name: 'a', deadLetter: { exchange: '', key: 'b' } } }, failing);
  await rabbit.listen({ queue: { name: 'b', deadLetter: { exchange: '', key: 'a' } } }, failing);

  await peer.put('a', 1);

  await eventually(() => expect(parked).toHaveLength(1));
  expect(json(await peer.take(parked[0].queue))).toBe(1);
});

test('a recoverer that nacks has its message parked', async ({ start, peer }) => {
  const recoverer = (_, delivery) => delivery.nack({ requeue: true });
  await (await start()).listen({ queue, retry: false, recoverer }, failing);

  await peer.put('q', 1);

  expect(json(await peer.take('q.dlq'))).toBe(1);
});

test('a recoverer can stop its listener', async ({ start, peer, vhost, log }) => {
  const stopped = gate();
  const recoverer = () => container.stop().then(stopped.open);
  const container = await (await start()).listen({ queue, retry: false, recoverer }, failing);

  await peer.put('q', 1);

  await stopped.opened;
  await vhost.empties('q');
  expect(log.complaints).toEqual([]);
});

test('what a handler does to the body reaches neither the retry nor the parked copy', async ({ start, peer }) => {
  const seen: string[] = [];
  const retry = { attempts: 2, delay: 1, mode: 'local' } as const;
  await (
    await start()
  ).listen({ queue, type: Buffer, retry }, (body) => {
    seen.push(body.toString());
    body.fill('x');
    return failing();
  });

  await peer.put('q', Buffer.from('hello'));

  expect((await peer.take('q.dlq')).content.toString()).toBe('hello');
  expect(seen).toEqual(['hello', 'hello']);
});

test('a listener whose only handler ignores its timeout is down until that returns', async ({ start, peer }) => {
  const rabbit = await start();
  const inbox = new HeldInbox();
  await rabbit.listen({ queue, timeout: 10, retry: false }, inbox.handler);

  await peer.put('q', 1);

  await eventually(() => expect(rabbit.health().reason).toContain('stuck'));
  inbox.releaseAll();
  await eventually(() => expect(rabbit.health().status).toBe('up'));
});

test("local waits that would outlast the broker's patience get a warning", async ({ start, log }) => {
  await (await start()).listen({ queue, retry: { delays: ['20m', '20m'], mode: 'local' } }, failing);

  expect(log.complaints).toEqual([expect.stringContaining('consumer_timeout')]);
});

test("a listener can read another's parking queue from the first start", async ({ create, peer }) => {
  const rabbit = create();
  const inbox = new Inbox();
  await rabbit.listen({ queue: 'q.dlq' }, inbox.handler);
  await rabbit.listen({ queue, retry: false }, failing);
  await rabbit.start();

  await peer.put('q', 1);

  expect(await inbox.received(1)).toEqual([1]);
});
