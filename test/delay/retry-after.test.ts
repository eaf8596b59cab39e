import { ConfigError, RetryAfterError } from 'leveret';
import { expect } from 'vitest';
import { events, Inbox, json, test } from '../support/index.js';

const exchanges = [{ name: 'orders', type: 'topic' }];
const queues = ['q', 'neighbour'].map((name) => ({ name, bindings: [{ exchange: 'orders', key: '#' }] }));

test.for(['broker', 'local'] as const)(
  'in %s mode it waits as long as it says',
  async (mode, { start, peer, vhost }) => {
    const waits = [300, 310, 320];
    const times: number[] = [];
    const inbox = new Inbox((_, { attempt }) => {
      times.push(Date.now());
      if (attempt <= waits.length) throw new RetryAfterError(waits[attempt - 1]!);
    });
    const rabbit = await start({ exchanges, queues });
    const retries = events(rabbit, 'retry');
    await rabbit.listen({ queue: 'q', retry: { attempts: 4, delays: ['1m'], mode } }, inbox.handler);

    await peer.publish('orders', 'order.placed', 1, { headers: { tenant: 'a' } });

    await inbox.received(4);
    expect(retries.map(({ delay }) => delay)).toEqual(waits);
    // Node's timers may fire a millisecond before the clock says so.
    for (const [n, wait] of waits.entries()) expect(times[n + 1]! - times[n]!).toBeGreaterThanOrEqual(wait - 1);
    expect(inbox.deliveries.map((each) => [each.exchange, each.routingKey, each.attempt, each.headers.tenant])).toEqual(
      [1, 2, 3, 4].map((attempt) => ['orders', 'order.placed', attempt, 'a']),
    );
    expect(await peer.payloads('neighbour')).toEqual([1]);
    const shared =
      mode === 'local' ? [] : [128, 256, 64, 'discard', 'unroutable'].map((name) => `leveret.delay.${name}`);
    expect(await vhost.queueNames()).toEqual([...shared, 'neighbour', 'q', 'q.dlq']);
  },
);

test('it uses up attempts, mixes with planned waits, and leaves no trace on the parked copy', async ({
  start,
  peer,
}) => {
  const inbox = new Inbox((_, { attempt }) => {
    throw attempt === 2 ? new Error('plain') : new RetryAfterError(100, 'busy');
  });
  const rabbit = await start({ exchanges, queues });
  await rabbit.listen({ queue: 'q', retry: { attempts: 4, delays: [10] } }, inbox.handler);

  await rabbit.template.convertAndSend('orders', 'k', 1, { delay: 100 });

  const parked = await peer.take('q.dlq');
  const headers = parked.properties.headers!;
  expect([json(parked), inbox.deliveries.map(({ attempt }) => attempt)]).toEqual([1, [1, 2, 3, 4]]);
  expect(headers).toMatchObject({ 'x-exception-message': 'busy', 'x-original-exchange': 'orders', 'retry-count': 3 });
  expect(Object.keys(headers).filter((name) => /leveret|death/.test(name))).toEqual([]);
});

test('with retry: false it goes to the recoverer', async ({ start, peer }) => {
  const inbox = new Inbox(() => Promise.reject(new RetryAfterError('1s')));
  await (await start()).listen({ queue: { name: 'q' }, retry: false }, inbox.handler);

  await peer.put('q', 1);

  expect(json(await peer.take('q.dlq'))).toBe(1);
  expect(inbox.payloads).toEqual([1]);
});

test.for([-1, Number.NaN, 'soon', '400d'])('%s is no wait', (delay) => {
  expect(() => new RetryAfterError(delay as never)).toThrow(ConfigError);
});
