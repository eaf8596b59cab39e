import { expect } from 'vitest';
import { eventually, events, Inbox, range, test } from '../support/index.js';

const queue = { name: 'q' };

test('a listener comes back by itself, and health() is down until it has', async ({ start, proxy, peer }) => {
  const inbox = new Inbox();
  const rabbit = await start({ url: proxy.url });
  await rabbit.listen({ queue }, inbox.handler);
  const [connected, disconnected] = [events(rabbit, 'connected'), events(rabbit, 'disconnected')];

  proxy.down();
  await eventually(() => expect(disconnected).toHaveLength(2));
  const down = { status: 'down', reason: expect.any(String) };
  expect(rabbit.health()).toMatchObject({
    status: 'down',
    connections: { publishing: down, consuming: down },
    listeners: [{ id: 'q', ...down }],
  });
  await peer.put('q', 1);
  proxy.resume();

  await eventually(() => expect(rabbit.health().status).toBe('up'));
  expect(await peer.consumers('q')).toBe(1);
  expect(await inbox.received(1)).toEqual([1]);
  expect([connected.length, disconnected.length]).toEqual([2, 2]);
});

test('cuts under load lose nothing', async ({ start, proxy, vhost }) => {
  const seen = new Set();
  const rabbit = await start({ url: proxy.url });
  await rabbit.listen({ queue, concurrency: 5 }, (n) => {
    if (!seen.has(n) && (n as number) % 300 === 150) proxy.cut();
    seen.add(n);
  });

  await Promise.all(
    range(10).map(async (sender) => {
      for (const n of range(100)) await rabbit.template.convertAndSend('', 'q', n * 10 + sender);
    }),
  );

  await vhost.empties('q');
  expect(seen).toEqual(new Set(range(1000)));
});

test('a silent link is noticed by its heartbeat', async ({ start, proxy }) => {
  const inbox = new Inbox();
  const rabbit = await start({ url: proxy.url, heartbeat: '1s' });
  await rabbit.listen({ queue }, inbox.handler);

  for (const link of proxy.links) link.silence();
  await rabbit.template.convertAndSend('', 'q', 1);

  expect(await inbox.received(1)).toContain(1);
});

test('consuming goes on while only publishing is down', async ({ start, proxy, peer }) => {
  const inbox = new Inbox();
  const rabbit = await start({ url: proxy.url });
  await rabbit.listen({ queue }, inbox.handler);

  proxy.refuse();
  proxy.link('publishing').cut();
  await eventually(() => expect(rabbit.health().status).toBe('down'));
  await peer.put('q', 1);

  expect(await inbox.received(1)).toEqual([1]);
  expect(rabbit.health()).toMatchObject({
    connections: { publishing: { status: 'down' }, consuming: { status: 'up' } },
    listeners: [{ status: 'up' }],
  });
});

test('an unnamed queue is declared, bound and consumed afresh', async ({ start, proxy, peer }) => {
  const inbox = new Inbox();
  const rabbit = await start({ url: proxy.url });
  const listener = await rabbit.listen({ queue: { bindings: [{ exchange: 'amq.fanout' }] } }, inbox.handler);
  const connected = events(rabbit, 'connected');

  proxy.cut();
  await eventually(() => expect([connected.length, rabbit.health().status]).toEqual([2, 'up']));
  await peer.publish('amq.fanout', '', 1);

  expect((await inbox.delivery()).queue).toBe(listener.queues[0]);
});

test('a listener that was stopped on purpose stays stopped', async ({ start, proxy, peer }) => {
  const rabbit = await start({ url: proxy.url });
  await (await rabbit.listen({ queue }, () => {})).stop();
  const connected = events(rabbit, 'connected');

  proxy.cut();
  await eventually(() => expect([connected.length, rabbit.health().status]).toEqual([2, 'up']));

  expect(rabbit.health().listeners).toMatchObject([{ status: 'stopped' }]);
  expect(await peer.consumers('q')).toBe(0);
});

test('a deleted queue comes back with its bindings and its consumer', async ({ start, peer, vhost }) => {
  const inbox = new Inbox();
  const rabbit = await start();
  await rabbit.listen({ queue: { name: 'q', bindings: [{ exchange: 'amq.fanout' }] } }, inbox.handler);

  await peer.channel.deleteQueue('q');
  await eventually(async () => expect(await vhost.queueNames()).toContain('q'));
  await eventually(async () => expect(await peer.consumers('q')).toBe(1));
  await peer.publish('amq.fanout', '', 1);

  expect(await inbox.received(1)).toEqual([1]);
});
