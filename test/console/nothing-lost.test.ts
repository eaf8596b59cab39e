import { expect, inject } from 'vitest';
import { declareBilling, holds, park, quorum, ready } from '../cli/parked.js';
import { isAtLeast } from '../support/version.js';
import { baseTest as test, eventually, range } from '../support/index.js';
import { act, allIn, ask, look, mount, refsIn, standalone } from './servers.js';

const queues = [{ name: 'billing' }];
const { managementUrl } = inject('broker');
const sorted = (numbers: number[]) => numbers.toSorted((a, b) => a - b);

test.for([
  ['a classic queue', {}, undefined],
  ['a quorum parking queue', quorum({ 'x-delivery-limit': 2 ** 31 - 1 }), undefined],
  ['a quorum queue with a delivery limit of 70', quorum({ 'x-delivery-limit': 70 }), managementUrl],
] as const)(
  '30 looks at a part or all of %s leave it whole and in order',
  async ([, dlq, managementUrl], { start, peer }) => {
    await declareBilling(peer, dlq);
    await park(peer, 40);
    const url = await mount(await start({ queues }), { managementUrl });
    const refs = refsIn(await look(url));

    for (const round of range(15)) {
      expect(refsIn(await look(url))).toEqual(refs);
      const { message } = await ask(url, { read: 'message', queue: 'billing', ref: refs[round]! });
      expect(message.messageId).toBe(`m${round}`);
    }

    await holds(peer, 'billing.dlq', 40);
    expect(await peer.payloads('billing.dlq')).toEqual(range(40));
  },
);

test('looks stop before a delivery limit, and say what to do', async ({ start, peer }) => {
  await declareBilling(peer, quorum({ 'x-delivery-limit': 4 }));
  await park(peer, 10);
  const url = await mount(await start({ queues }), { managementUrl });
  for (const round of range(10))
    expect(await look(url)).toMatchObject(
      round < 2 ? { read: 10 } : { error: expect.stringContaining('Raise the limit') },
    );
  expect(await peer.payloads('billing.dlq')).toEqual(range(10));
});

test('the count of parked messages does not dip during a look', async ({ start, peer }) => {
  await declareBilling(peer);
  await park(peer, 5000);
  const url = await mount(await start({ queues }));
  const counts = new Set<number>();
  let isLooking = true;
  const looked = look(url).finally(() => (isLooking = false));
  // oxlint-disable-next-line no-unmodified-loop-condition
  while (isLooking) counts.add((await ask(url, { read: 'overview' })).status.queues[0].parked);
  expect([(await looked).read, ...counts]).toEqual([5000, 5000]);
});

test('a write takes only what was shown, and once', async ({ start, peer }) => {
  await declareBilling(peer);
  await park(peer, 3);
  const url = await mount(await start({ queues }), { managementUrl });
  const shown = refsIn(await look(url));
  // The same again, byte for byte, and two more.
  await park(peer, 5);

  const results = await Promise.all(range(2).map(() => act(url, 'replay', shown, { id: 'one click' })));

  expect(results).toMatchObject([{ done: 3 }, { done: 3 }]);
  expect(await peer.payloads('billing')).toEqual(range(3));
  expect(await peer.payloads('billing.dlq')).toEqual(range(5));
});

test('a replay that the broker refuses leaves the originals', async ({ start, peer, vhost }) => {
  await declareBilling(peer);
  await park(peer, 20);
  await vhost.policy('^billing$', { 'max-length': 0, overflow: 'reject-publish' });
  await eventually(() => expect(peer.put('billing', 'probe')).rejects.toThrow());
  await peer.channel.purgeQueue('billing');
  const url = await mount(await start({ queues }), { managementUrl });
  expect(await act(url, 'replay', refsIn(await look(url)))).toMatchObject({
    done: 0,
    problem: expect.stringContaining('was refused'),
  });
  expect(await peer.payloads('billing.dlq')).toEqual(range(20));
});

test('a replay does not push messages out of a queue that drops its oldest', async ({ start, peer }) => {
  await peer.channel.assertQueue('billing.dlq');
  await park(peer, 10);
  const url = await mount(await start({ queues: [{ name: 'billing', maxLength: 8, maxLengthBytes: 3 }] }));
  const refs = refsIn(await look(url));

  expect((await act(url, 'replay', refs)).error).toContain('There is room for 8: select 8 or fewer.');
  expect(await act(url, 'replay', refs.slice(0, 5))).toMatchObject({ done: 0, needsForce: true });
  expect(await act(url, 'replay', refs.slice(0, 5), { force: true })).toMatchObject({
    done: 3,
    problem: expect.stringContaining('3 bytes'),
  });
  expect((await act(url, 'replay', refs.slice(3, 4))).error).toMatch(/3 bytes at most.*Let it drain\.$/);
  expect([await peer.payloads('billing'), await peer.payloads('billing.dlq')]).toEqual([range(3), range(10).slice(3)]);
});

test('messages that differ in one property alone are told apart', async ({ start, peer }) => {
  await declareBilling(peer);
  for (const appId of ['first', 'second']) await peer.publish('', 'billing.dlq', 1, { appId });
  const url = await mount(await start({ queues }));
  await act(url, 'delete', refsIn(await look(url)).slice(1));
  expect(await peer.drain('billing.dlq')).toMatchObject([{ properties: { appId: 'first' } }]);
});

test.for([1, 2])('two people replay one group through %i consoles', async (consoles, { start, peer }) => {
  await declareBilling(peer);
  await park(peer, 2000);
  const rabbit = await start({ queues });
  const urls = await Promise.all(range(consoles).map(() => mount(rabbit, { managementUrl })));
  const all = allIn(await look(urls[0]!));

  const [first, second] = await Promise.all([urls[0]!, urls.at(-1)!].map((url) => act(url, 'replay', all)));

  expect([first!.done + second!.done, first!.notFound + second!.notFound]).toEqual([2000, 2000]);
  expect(sorted(await peer.payloads('billing'))).toEqual(range(2000));
  expect(await ready(peer, 'billing.dlq')).toBe(0);
});

test('a console that is killed in the middle of a replay loses nothing', async ({ vhost, peer }) => {
  const count = 15_000;
  await declareBilling(peer);
  await park(peer, count);
  const args = ['billing', '--url', vhost.url, '--management-url', managementUrl, '--allow-writes'];
  const killed = await standalone(args);
  const all = allIn(await look(killed.url));
  const seen: number[] = [];
  await peer.channel.consume(
    'billing',
    (message) => seen.push(Number(message!.content)) === 1000 && killed.child.kill('SIGKILL'),
    { noAck: true },
  );

  await expect(act(killed.url, 'replay', all)).rejects.toThrow(/fetch failed|terminated/);
  await eventually(async () => expect((await vhost.counts('billing.dlq'))!.unacked).toBe(0));
  expect(await ready(peer, 'billing.dlq')).toBeGreaterThan(0);
  expect(killed.output.stderr).toContain('The console begins to replay');
  await act((await standalone(args)).url, 'replay', all);

  await eventually(() => expect(new Set(seen).size).toBe(count));
  expect(await ready(peer, 'billing.dlq')).toBe(0);
});

test('long looks from two consoles at once leave a quorum queue in order', async ({ start, peer }) => {
  await declareBilling(peer, quorum({ 'x-delivery-limit': 2 ** 31 - 1 }));
  // RabbitMQ 3 keeps the order of 32 batches.
  const count = isAtLeast('4', inject('broker')) ? 12_000 : 6000;
  await park(peer, count);
  const rabbit = await start({ queues });
  const urls = [await mount(rabbit), await mount(rabbit)];
  const ids = [count - 2000, 100, count - 1000].map((n) => `m${n}`);
  const refs = await Promise.all(ids.map(async (id) => refsIn(await look(urls[0]!, id))[0]!));
  // Reading one message ends where that is.
  for (const [index, ref] of refs.entries()) {
    const shown = await Promise.all(urls.map((url) => ask(url, { read: 'message', queue: 'billing', ref })));
    expect(shown.map(({ message }) => message.messageId)).toEqual([ids[index], ids[index]]);
  }

  const got: number[] = [];
  await peer.channel.consume('billing.dlq', (message) => got.push(Number(message!.content)), { noAck: true });
  await eventually(() => expect(got).toHaveLength(count));
  expect(got.findIndex((n, index) => n !== index)).toBe(-1);
});
