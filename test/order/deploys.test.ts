import { expect } from 'vitest';
import { eventually, range, test } from '../support/index.js';
import { expectOrder, notices, parks, quick, Service } from '../listener/circuit-breaker/support.js';

const variants = (['classic', 'quorum'] as const).flatMap((type) =>
  [1, 4, 40].flatMap((keys) => ['rolling', 'stop-first'].map((style) => ({ type, keys, style }))),
);

test.for(variants)(
  'six $style deploys in one outage keep the order of $keys keys on a $type queue',
  async ({ type, keys, style }, { start, peer }) => {
    const service = new Service();
    const options = {
      queue: { name: 'q', type },
      concurrency: 4,
      orderBy: (n) => n % keys,
      circuitBreaker: quick,
      retry: { delays: [20] },
    };
    service.isDown = true;
    let previous;
    for (const round of range(7)) {
      if (style === 'stop-first') await previous?.stop();
      const rabbit = await start();
      await rabbit.listen(options, service.handler);
      if (round === 0) await peer.put('q', ...range(200));
      await previous?.stop();
      await notices((previous = rabbit), keys);
    }

    service.isDown = false;
    await service.finishes(range(200));
    expectOrder(service.done, 200, keys);
    expect(await peer.payloads('q.dlq')).toEqual([]);
  },
);

test.for(['classic', 'quorum'] as const)(
  'rolling deploys under load keep the order on a %s queue, and repeat nothing',
  async (type, { start, peer }) => {
    const done: unknown[] = [];
    const options = { queue: { name: 'q', type }, concurrency: 4, orderBy: (n) => n % 4 };
    let [previous, sent] = [undefined as { stop(): Promise<void> } | undefined, 0];
    for (const _ of range(6)) {
      const rabbit = await start();
      await rabbit.listen(options, (n) => new Promise(setImmediate).then(() => void done.push(n)));
      await peer.put('q', ...range(100).map(() => sent++));
      await previous?.stop();
      previous = rabbit;
    }

    await eventually(() => expect(new Set(done).size).toBe(sent));
    expectOrder(done, sent, 4);
  },
);

test('after an outage and a cut link, a poison message is parked and its key goes on', async ({
  start,
  peer,
  proxy,
}) => {
  const [rabbit, service] = [await start({ url: proxy.url }), new Service()];
  const options = {
    concurrency: 5,
    orderBy: (n) => (Number(n) || 0) % 40,
    retry: { delays: [20, 20] },
    circuitBreaker: quick,
  };
  service.isDown = true;
  await rabbit.listen({ queue: { name: 'q' }, ...options }, service.handler);
  const good = range(240).slice(1);
  await peer.put('q', 'poison', ...good);
  await notices(rabbit, 40);
  proxy.cut();
  await eventually(() => expect(service.deliveries.at(-1)!.redelivered).toBe(true));

  service.isDown = false;
  await service.finishes(good);
  await parks(rabbit, 1);
});

test('thirty rolling deploys in an outage are not taken for crashes', async ({ start, peer }) => {
  const service = new Service();
  const queue = { name: 'q', type: 'quorum', arguments: { 'x-delivery-limit': 1_000_000 } };
  const options = { queue, concurrency: 4, orderBy: (n) => n % 4, circuitBreaker: quick, retry: { delays: [20] } };
  service.isDown = true;
  let previous;
  for (const round of range(31)) {
    const rabbit = await start();
    await rabbit.listen(options, service.handler);
    if (round === 0) await peer.put('q', ...range(40));
    await previous?.stop();
    await notices((previous = rabbit), 4);
    expect(await peer.payloads('q.dlq')).toEqual([]);
  }

  service.isDown = false;
  await service.finishes(range(40));
  expectOrder(service.done, 40, 4);
});
