import { expect } from 'vitest';
import { Inbox, range } from '../support/index.js';
import { withEachClient } from './foreign-tests.js';
import { Order, work } from './shop.js';

withEachClient((test) => {
  test('a sender needs no change for a listener with partitions', async ({ start, foreign }) => {
    const inbox = new Inbox();
    const orderBy = ({ quantity }) => quantity % 5;
    await (await start()).listen({ queue: work, type: Order, orderBy, partitions: 4, concurrency: 4 }, inbox.handler);

    for (const quantity of range(30)) await foreign.publish('work', JSON.stringify({ quantity }));

    const handled = await inbox.received(30);
    for (const key of range(5))
      expect(handled.filter((order) => orderBy(order) === key).map(({ quantity }) => quantity)).toEqual(
        range(6).map((turn) => 5 * turn + key),
      );
  });
});
