import { describe, expect } from 'vitest';
import { eventually, HeldInbox, Inbox, range, test } from '../support/index.js';

const ordered = { queue: { name: 'q', type: 'quorum' }, orderBy: () => 'key', concurrency: 5 } as const;
const stateOf = (rabbit) => `${rabbit.health().listeners[0].status} ${rabbit.health().listeners[0].role}`;
const reach = (rabbits: unknown[], states: string[]) => eventually(() => expect(rabbits.map(stateOf)).toEqual(states));

describe.for([
  ['orderBy on a quorum queue', ordered, 'q.lock'],
  ['orderBy on a classic queue', { ...ordered, queue: { name: 'q', type: 'classic' } }, 'q.lock'],
  ['a named stream reader', { queue: { name: 'q', type: 'stream' }, stream: { reader: 'r' } }, 'q.r.lock'],
] as const)('%s', ([, options, lock]) => {
  async function twoProcesses(start, url?: string) {
    const [active, standby, first, second] = [await start({ url }), await start(), new HeldInbox(), new Inbox()];
    const listener = await active.listen(options, first.handler);
    await standby.listen(options, second.handler);
    expect([active, standby].map(stateOf)).toEqual(['up active', 'up standby']);
    return { active, standby, first, second, listener };
  }

  test.for(['stop', 'pause'])(
    'after a %s, the standby goes on behind the running handler',
    async (how, { start, peer }) => {
      const { standby, first, second, listener } = await twoProcesses(start);
      await peer.put('q', ...range(5));
      await first.received(1);

      const ended = listener[how]();
      await peer.put('q', 5);
      expect([second.payloads, stateOf(standby)]).toEqual([[], 'up standby']);
      first.releaseAll();
      await ended;
      const since = performance.now();
      expect([await second.received(5), first.payloads]).toEqual([[1, 2, 3, 4, 5], [0]]);
      expect(performance.now() - since).toBeLessThan(1000);
      expect(stateOf(standby)).toBe('up active');
    },
  );

  test('after a cut, the standby repeats the unfinished message, and the old holder stands by', async ({
    start,
    peer,
    proxy,
  }) => {
    const { active, standby, first, second } = await twoProcesses(start, proxy.url);
    await peer.put('q', ...range(5));
    const { signal } = await first.delivery();

    proxy.cut();
    expect(await second.received(5)).toEqual(range(5));
    await reach([active, standby], ['up standby', 'up active']);
    first.releaseAll();
    await peer.put('q', 5);
    expect([await second.received(6), first.payloads, signal.aborted]).toEqual([range(6), [0], true]);
  });

  test('a standby stops, and leaves the holder alone', async ({ start, peer, log }) => {
    const { active, standby, first } = await twoProcesses(start);
    await standby.stop();
    await peer.put('q', 0);
    expect([await first.received(1), stateOf(active), log.complaints]).toEqual([[0], 'up active', []]);
  });

  test('a deleted lock is made again, and one process holds it', async ({ start, peer, log }) => {
    const { active, standby, first, second } = await twoProcesses(start);
    first.releaseAll();
    await peer.channel.deleteQueue(lock);
    await eventually(() => expect(log.text).toContain('It will resume'));
    await eventually(() => expect([active, standby].map(stateOf).sort()).toEqual(['up active', 'up standby']));

    await peer.put('q', ...range(5));
    await eventually(() => expect([first.payloads, second.payloads]).toEqual(expect.arrayContaining([range(5), []])));
  });
});

test.for([
  ["orderScope: 'process'", { orderScope: 'process' }, 2],
  ['a queue that deletes itself', { queue: { name: 'q', autoDelete: true } }, 2],
  ['a single active consumer', { queue: { name: 'q', type: 'classic', singleActiveConsumer: true } }, 1],
] as const)('with %s there is no lock and no role', async ([, options, working], { start, peer, vhost }) => {
  const [rabbits, inboxes] = [
    [await start(), await start()],
    [new HeldInbox(), new HeldInbox()],
  ];
  for (const n of range(2)) await rabbits[n]!.listen({ ...ordered, ...options }, inboxes[n]!.handler);
  await peer.put('q', ...range(100));

  await eventually(() => expect(inboxes.flatMap(({ payloads }) => payloads)).toHaveLength(working));
  expect(rabbits.map(stateOf)).toEqual(['up undefined', 'up undefined']);
  expect(await vhost.queueNames()).not.toContain('q.lock');
  for (const inbox of inboxes) inbox.releaseAll();
  await eventually(() => expect(inboxes.flatMap(({ payloads }) => payloads)).toHaveLength(100));
  for (const { payloads } of inboxes) expect(payloads).toEqual(range(100).filter((n) => payloads.includes(n)));
});
