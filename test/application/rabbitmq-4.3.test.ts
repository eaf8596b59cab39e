import { setTimeout as sleep } from 'node:timers/promises';
import { TopologyError } from 'leveret';
import { describe, expect, inject } from 'vitest';
import { eventually, Inbox, range, rejection, test } from '../support/index.js';
import { isAtLeast } from '../support/version.js';

describe.runIf(isAtLeast('4.3', inject('broker')))('from RabbitMQ 4.3 on', () => {
  test('a backlog that outlasts the consumer timeout is worked off, and only aborted calls are repeated', async ({
    start,
    peer,
  }) => {
    const queue = { name: 'q', type: 'quorum', arguments: { 'x-consumer-timeout': 1000 } } as const;
    const handled: unknown[] = [];
    const inbox = new Inbox((n, { signal }) => sleep(300, undefined, { signal }).then(() => handled.push(n)));
    await (await start()).listen({ queue }, inbox.handler);

    await peer.put('q', ...range(20));

    await eventually(() => expect(new Set(handled)).toEqual(new Set(range(20))));
    const aborted = inbox.deliveries.filter(({ signal }) => signal.aborted);
    expect(aborted[0]!.signal.reason.message).toContain('consumer timeout');
    expect(inbox.payloads.length).toBeLessThanOrEqual(22 + aborted.length);
    expect(await peer.payloads('q.dlq')).toEqual([]);
  });

  test('a queue that is neither durable nor exclusive is refused by name', async ({ start }) => {
    const error = await rejection(start({ queues: [{ name: 'fine' }, { name: 'passing', durable: false }] }));

    expect(error).toBeInstanceOf(TopologyError);
    expect(error.message).toMatch(/^Queue "passing".*neither durable nor exclusive/);
  });
});
