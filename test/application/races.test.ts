import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { eventually, Inbox, range, test } from '../support/index.js';

const unnamed = { queue: { bindings: [{ exchange: 'amq.fanout' }] } };

test('listen() on a queue with no name works during a reconnect', async ({ start, peer, proxy }) => {
  const rabbit = await start({ url: proxy.url });
  const inbox = new Inbox();
  proxy.down();
  await eventually(() => expect(proxy.refused).toBeGreaterThan(1));

  const listening = rabbit.listen(unnamed, inbox.handler);
  proxy.resume();
  await listening;
  await peer.publish('amq.fanout', '', 1);

  expect(await inbox.received(1)).toEqual([1]);
});

test('close() at any moment of a reconnect leaves no queue behind', async ({ start, vhost, proxy }) => {
  const rabbit = await start({ url: proxy.url });
  const listeners = await Promise.all(range(40).map(() => rabbit.listen(unnamed, () => {})));

  proxy.cut();
  await Promise.all(listeners.map((listener, index) => sleep(5 * index).then(() => listener.close())));

  await eventually(() => expect(rabbit.health()).toMatchObject({ status: 'up', listeners: [] }));
  await eventually(async () => expect(await vhost.queueNames()).toEqual([]));
});

test('close() at any moment of the start fails nothing, and leaves no consumer or queue behind', async ({
  create,
  vhost,
  peer,
}) => {
  const rabbit = create();
  const options = range(40).map((n) => (n % 2 ? unnamed : { queue: { name: 'q' } }));
  const listeners = await Promise.all(options.map((each) => rabbit.listen(each, () => {})));

  await Promise.all([
    rabbit.start(),
    ...listeners.map((listener, index) => sleep(5 * index).then(() => listener.close())),
  ]);

  expect(rabbit.health()).toMatchObject({ status: 'up', listeners: [] });
  await eventually(async () => expect((await vhost.queueNames()).filter((name) => !name.startsWith('q'))).toEqual([]));
  expect(await peer.consumers('q')).toBe(0);
});

test('stop() at any moment of a listen() leaves nothing open', async ({ start, proxy }) => {
  for (const round of range(15)) {
    const rabbit = await start({ url: proxy.url });
    const listening = rabbit.listen({ queue: { name: 'q' } }, () => {}).catch((error) => error);

    await sleep(2 * round).then(() => rabbit.stop());

    expect(await listening).toSatisfy((result) => !(result instanceof Error) || result.name === 'ConnectionError');
    expect(rabbit.health().listeners.filter(({ status }) => status !== 'stopped')).toEqual([]);
    await eventually(() => expect(proxy.links.size).toBe(0));
  }
});
