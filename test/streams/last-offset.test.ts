import { expect } from 'vitest';
import { z } from 'zod';
import { isDown } from '../listener/circuit-breaker/support.js';
import { eventually, range, test } from '../support/index.js';
import { logs, named, queues } from './support.js';

/** A handler that commits each offset together with its work. */
class Table {
  last = -1;
  readonly rows: unknown[] = [];
  readonly options = named({ lastOffset: () => this.last });

  readonly handler = (payload, delivery) => {
    this.rows.push(...[payload].flat());
    this.last = [delivery].flat().at(-1).offset;
  };

  has(rows: unknown[]) {
    return eventually(() => expect(this.rows).toEqual(rows));
  }
}

test.for([
  ['shorter', 3, {}],
  ['as long', 5, {}],
  ['longer', 8, {}],
  ['longer, and read in batches', 8, { batch: { size: 3, timeout: 10 } }],
] as const)(
  'a stream that was made anew and is %s makes the reader down, until its table is reset',
  async ([, length, more], { start, peer }) => {
    const table = new Table();
    const [old, fresh] = [range(5).map((n) => `old ${n}`), range(length).map((n) => `new ${n}`)];
    const first = await start({ queues });
    await first.listen({ ...table.options, ...more } as never, table.handler);
    await peer.put('events', ...old);
    await table.has(old);
    await first.stop();

    await peer.deleteStream('events');
    const second = await start({ queues });
    await peer.put('events', ...fresh);
    await second.listen({ ...table.options, ...more } as never, table.handler);
    await isDown(second, /created again.*returns -1/);
    expect(table.rows).toEqual(old);

    table.last = -1;
    await table.has([...old, ...fresh]);
    await second.stop();
    await second.start();
    await peer.put('events', 'later');
    await table.has([...old, ...fresh, 'later']);
  },
);

test('a stream that is made anew under a running reader makes it down too', async ({ start, peer }) => {
  const [rabbit, table] = [await start({ queues }), new Table()];
  await rabbit.listen(table.options, table.handler);
  await peer.put('events', 0, 1);
  await table.has([0, 1]);

  await peer.deleteStream('events');
  await isDown(rabbit, /returns -1/);
  await peer.put('events', 2, 3, 4);
  table.last = -1;
  await table.has(range(5));
});

test.for([
  ['invalid', 'one'],
  ['not JSON', Buffer.from('{')],
] as const)(
  'a batch does not commit past a message that is %s and not yet parked',
  async ([, unreadable], { start, peer, log }) => {
    const [rabbit, table] = [await start({ queues }), new Table()];
    await peer.channel.assertQueue('events.totals.dlq', { maxLength: 0, overflow: 'reject-publish' });
    for (const body of [0, unreadable, 2]) await peer.publish('', 'events', body, { contentType: 'application/json' });
    const listener = await rabbit.listen(
      { ...table.options, type: z.number(), batch: { size: 3, timeout: 10 } },
      table.handler,
    );
    await logs(log, 'cannot move');
    await listener.stop({ timeout: 100 });
    expect(table.last).toBe(0);

    await peer.channel.deleteQueue('events.totals.dlq');
    await listener.start();
    await table.has([0, 2]);
    expect(await peer.drain('events.totals.dlq')).toHaveLength(1);
  },
);
