import { expect } from 'vitest';
import { eventually, HeldInbox, Inbox, range, test } from '../support/index.js';

test.for(['classic', 'quorum'] as const)(
  'after a silent link, a %s queue goes on only once the broker has noticed too',
  async (type, { start, peer, proxy }) => {
    const rabbit = await start({ url: proxy.url, heartbeat: '1s' });
    const inbox = new HeldInbox();
    await rabbit.listen({ queue: { name: 'q', type }, prefetch: 5, orderBy: () => 'one' }, inbox.handler);
    await peer.put('q', ...range(20));
    await inbox.received(1);

    // Only our end notices at once.
    const link = proxy.link('consuming');
    link.vanish();
    link.cutClient();
    await eventually(() => expect(inbox.deliveries[0]!.signal.aborted).toBe(true));
    inbox.releaseAll();

    expect(await inbox.received(21)).toEqual([0, ...range(20)]);
  },
);

test('under manual acks, a key waits until its message is settled, and a late failure is retried first', async ({
  start,
  peer,
}) => {
  const inbox = new Inbox();
  const options = {
    queue: { name: 'q' },
    acknowledgeMode: 'manual',
    retry: { delay: 10 },
    orderBy: (text) => text[0],
  } as const;
  await (await start()).listen(options, inbox.handler);

  await peer.put('q', 'a1', 'a2', 'b1');
  expect(await inbox.received(2)).toEqual(['a1', 'b1']);
  inbox.deliveries[0]!.fail(new Error('no'));
  (await inbox.delivery(2)).ack();

  expect(await inbox.received(4)).toEqual(['a1', 'b1', 'a1', 'a2']);
});

test('a key waits for the recoverer of its message', async ({ start, peer }) => {
  const recovery = new HeldInbox();
  const inbox = new Inbox((text) => text === 'a1' && Promise.reject(new Error('no')));
  await (
    await start()
  ).listen(
    { queue: { name: 'q' }, retry: false, recoverer: recovery.handler, orderBy: (text) => (text as string)[0] },
    inbox.handler,
  );

  await peer.put('q', 'a1', 'a2', 'b1');
  await recovery.received(1);
  await peer.put('q', 'c1');
  expect(await inbox.received(3)).toEqual(['a1', 'b1', 'c1']);
  recovery.releaseAll();

  expect((await inbox.received(4)).at(-1)).toBe('a2');
});
