import { setImmediate } from 'node:timers/promises';
import { expect } from 'vitest';
import { z } from 'zod';
import { eventually, gate, HeldInbox, Inbox, json, range, test } from '../support/index.js';

const queue = { name: 'q' };
const Step = z.object({ key: z.number(), n: z.number() });
const orderBy = ({ key }) => key;

async function yieldFor(turns: number) {
  while (turns-- > 0) await setImmediate();
  return true;
}

test.for([
  ['a schema', Step],
  ['an async schema', Step.refine(({ n }) => yieldFor((n * 7) % 11))],
] as const)('with %s, keys stay in order at concurrency 20, through failures', async ([, type], { start, peer }) => {
  const rabbit = await start();
  const steps = range(1000).map((n) => ({ key: n < 20 ? n : (n * n + (n >> 2)) % 25, n }));
  const done: typeof steps = [];
  const busy = new Set<number>();
  const allBusy = gate();
  let overlaps = 0;
  await rabbit.listen({ queue, type, orderBy, concurrency: 20, retry: { delay: 2 } }, async (step, { attempt }) => {
    if (busy.has(step.key)) overlaps++;
    if (busy.add(step.key).size === 20) allBusy.open();
    await allBusy.opened;
    await yieldFor(step.n % 5);
    busy.delete(step.key);
    if (step.n % 9 === 0 && attempt < 3) throw new Error('Again');
    done.push(step);
  });

  for (let from = 0; from < steps.length; from += 50) await peer.put('q', ...steps.slice(from, from + 50));

  await eventually(() => expect(done).toHaveLength(1000));
  const byKey = (a, b) => a.key - b.key;
  expect(done.toSorted(byKey)).toEqual(steps.toSorted(byKey));
  expect(overlaps).toBe(0);
});

test('a busy key holds up only itself, and a message with no key waits for none', async ({ start, peer }) => {
  const rabbit = await start();
  const inbox = new HeldInbox();
  await rabbit.listen({ queue, concurrency: 5, orderBy: (text) => String(text)[1] }, inbox.handler);

  await peer.put('q', '1a', '2a', '3b', '4', '5');

  expect(await inbox.received(4)).toEqual(['1a', '3b', '4', '5']);
  inbox.release(0);
  expect((await inbox.received(5))[4]).toBe('2a');
});

test('a key goes on after a message of it is parked', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const inbox = new Inbox((n) => n === 1 && Promise.reject(new Error('No')));
  await rabbit.listen({ queue, concurrency: 5, orderBy: () => 'k', retry: { delay: 5 } }, inbox.handler);

  await peer.put('q', 1, 2);

  await vhost.empties('q');
  expect(inbox.payloads).toEqual([1, 1, 1, 2]);
  expect(await peer.payloads('q.dlq')).toEqual([1]);
});

test('a message whose key cannot be told is parked at once', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const inbox = new Inbox();
  let hasFailed = false;
  const flaky = (message) => {
    if (hasFailed) return message;
    hasFailed = true;
    throw new Error('Not now');
  };
  await rabbit.listen({ queue, concurrency: 5, orderBy, postProcessors: [flaky], type: Object }, inbox.handler);

  await peer.put('q', { key: 1, n: 1 }, { key: {} }, null, { key: 1, n: 2 });

  await vhost.empties('q');
  expect(inbox.payloads).toEqual([{ key: 1, n: 2 }]);
  const parked = await peer.drain('q.dlq');
  expect(parked.map(json)).toEqual([{ key: 1, n: 1 }, { key: {} }, null]);
  expect(parked[1]!.properties.headers!['x-exception-message']).toContain('Return a string or a number');
});

test('an async orderBy parks its messages, and its rejection harms nothing', async ({ start, peer }) => {
  const rabbit = await start();
  await rabbit.listen({ queue, orderBy: () => Promise.reject(new Error('No')) as never }, () => {});

  await peer.put('q', 1);

  expect((await peer.take('q.dlq')).properties.headers!['x-exception-message']).toContain('Return a string');
});

test('after a reconnect, a key waits for its handler that is still running', async ({ start, peer, proxy }) => {
  const rabbit = await start({ url: proxy.url });
  const inbox = new HeldInbox();
  await rabbit.listen({ queue, concurrency: 5, orderBy: (text) => String(text)[1] }, inbox.handler);
  await peer.put('q', '1a', '2a');
  const { signal } = await inbox.delivery();

  proxy.cut();
  await eventually(() => expect(signal.aborted).toBe(true));
  await peer.put('q', '3b');

  expect(await inbox.received(2)).toEqual(['1a', '3b']);
  inbox.releaseAll();
  expect(await inbox.received(4)).toEqual(['1a', '3b', '1a', '2a']);
});

test('stop() during a retry lets nothing of that key overtake', async ({ start, peer, vhost }) => {
  const rabbit = await start();
  const inbox = new Inbox(() => Promise.reject(new Error('No')));
  await rabbit.listen({ queue, concurrency: 5, orderBy: () => 'k', retry: { delays: ['10m'] } }, inbox.handler);
  await peer.put('q', 1, 2, 3);
  await inbox.received(1);

  await rabbit.stop();

  await vhost.reaches('q', { ready: 3, unacked: 0 });
  expect(inbox.payloads).toEqual([1]);
  expect(await peer.payloads('q')).toEqual([1, 2, 3]);
});
