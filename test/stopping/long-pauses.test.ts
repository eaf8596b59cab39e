import { expect } from 'vitest';
import { payloads, test } from '../testing/memory-broker/support.js';
import { Inbox, range } from '../support/index.js';

// On a clock that the test moves. A real consumer timeout that is short enough for a test would race with the pause.
test('long pauses let go of messages that have come back before, and use up no limit', async ({ broker, start }) => {
  const queue = { name: 'q', type: 'quorum', arguments: { 'x-delivery-limit': 3 } };
  const rabbit = await start({ queues: [queue] });
  for (const n of range(30)) await rabbit.template.convertAndSend('', 'q', n);
  const inbox = new Inbox((): unknown => inbox.payloads.length <= 6 && rabbit.listener('q').pause());
  const listener = await rabbit.listen({ queue: 'q' }, inbox.handler);

  for (const round of range(6)) {
    await inbox.received(round + 1);
    await broker.advance('1h');
    expect(broker.messages('q')).toHaveLength(29 - round);
    await listener.resume();
  }

  await broker.idle();
  expect(inbox.payloads.toSorted((a, b) => Number(a) - Number(b))).toEqual(range(30));
  expect(payloads(broker.messages('q.dlq'))).toEqual([]);
});
