import { expect } from 'vitest';
import { inProcessBrokers } from '../../../packages/core/dist/internal.js';
import type { MovableClock } from '../../../packages/testing/dist/memory-broker/movable-clock.js';
import { test } from '../../testing/memory-broker/support.js';
import { eventually, HeldInbox, Inbox, range } from '../../support/index.js';

const MINUTE = 60_000;
const classic = { name: 'q', type: 'classic' };
const stream = { queue: { name: 'q', type: 'stream' }, stream: { reader: 'r' } };

/** `advance()` would wait for a handler that has no timeout. */
const jump = (broker, millis: number) =>
  (inProcessBrokers.get(new URL(broker.url).hostname)!.clock as MovableClock).jump(millis);

test.for([
  ['the only slot', { queue: classic }],
  ['its key', { queue: classic, orderBy: () => 1, concurrency: 5 }],
  ['a stream', stream],
] as const)(
  'a handler that holds up %s for 30 minutes makes the listener down, until it returns',
  async ([, options], { broker, start }) => {
    const [rabbit, inbox] = [await start(), new HeldInbox()];
    await rabbit.listen(options as never, inbox.handler);
    for (const n of range(3)) await rabbit.template.convertAndSend('', 'q', n);
    await eventually(() => expect(rabbit.stats().listeners[0]).toMatchObject({ running: 1, held: 2 }));

    jump(broker, 29 * MINUTE);
    expect(rabbit.health().status).toBe('up');
    jump(broker, 2 * MINUTE);
    expect(rabbit.health()).toMatchObject({ status: 'down', reason: expect.stringMatching(/stuck.*Set a timeout/) });

    inbox.releaseAll();
    expect(await inbox.received(3)).toEqual(range(3));
    await eventually(() => expect(rabbit.health().status).toBe('up'));
  },
);

test.for([
  ['a full window', { queue: classic, prefetch: 2 }, '31m'],
  ['its key', { queue: classic, orderBy: () => 1 }, '11s'],
  ['a reader with lastOffset', { ...stream, stream: { reader: 'r', lastOffset: () => -1 } }, '11s'],
] as const)('a missing ack that holds up %s makes the listener down', async ([, options, wait], { broker, start }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  await rabbit.listen({ ...options, acknowledgeMode: 'manual' } as never, inbox.handler);
  for (const n of range(3)) await rabbit.template.convertAndSend('', 'q', n);
  await broker.advance('5s');
  expect(rabbit.health().status).toBe('up');

  await broker.advance(wait);
  expect(rabbit.health()).toMatchObject({ status: 'down', reason: expect.stringContaining('has not acked') });
  inbox.deliveries.at(-1)!.ack();
  await broker.idle();
  expect(rabbit.health().status).toBe('up');
});
