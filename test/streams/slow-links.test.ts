import { expect } from 'vitest';
import { eventually, HeldInbox, Inbox, range, test } from '../support/index.js';
import { slowLink } from './slow-link.js';
import { named, queues } from './support.js';

const LARGE = 'x'.repeat(300_000);

// The flood takes 10 s to pass, which is longer than three missed tokens of the lock.
test.for([
  ['a stream reader', 'its own messages', named(), 'events'],
  ['a stream reader', 'another queue', named(), 'other'],
  ['an ordered listener', 'another queue', { queue: { name: 'q' }, orderBy: () => 1 }, 'other'],
] as const)(
  '%s keeps its lock while a slow link is full of %s',
  { timeout: 60_000 },
  async ([, , options, flooded], { start, peer, vhost, log }) => {
    using link = await slowLink(vhost.url, { rate: 400_000 });
    const [rabbit, inbox] = [await start({ queues, url: link.url }), new HeldInbox()];
    const listener = await rabbit.listen(options, inbox.handler);
    await rabbit.listen({ queue: { name: 'other' } }, () => {});
    await peer.put(listener.queues[0]!, 'first');
    const { signal } = await inbox.delivery();

    await peer.put(flooded, ...range(14).map(() => LARGE));
    const arrived = () => rabbit.stats().listeners.reduce((sum, { held, handled }) => sum + held + handled, 0);
    await eventually(() => expect(arrived()).toBe(14), 50_000);
    expect([signal.aborted, rabbit.health().listeners[0]!.role, log.complaints]).toEqual([false, 'active', []]);
    inbox.releaseAll();
    await rabbit.stop();
  },
);

test.for([
  ['with no name', { from: 'first' }],
  ['with a name', { reader: 'totals' }],
] as const)(
  'a reader %s starts on a busy stream, over a round trip of 200 ms',
  { timeout: 60_000 },
  async ([, stream], { start, peer, vhost }) => {
    using link = await slowLink(vhost.url, { latency: 100 });
    const [rabbit, inbox] = [await start({ queues, url: link.url }), new Inbox()];
    const send = () => peer.channel.sendToQueue('events', Buffer.from('1'), { contentType: 'application/json' });
    const sending = setInterval(() => range(15).forEach(send), 10);

    await rabbit
      .listen({ queue: 'events', prefetch: 2000, stream }, inbox.handler)
      .then(() => inbox.received(1))
      .finally(() => clearInterval(sending));
    expect(rabbit.health().status).toBe('up');
    await rabbit.stop();
  },
);
