import { PublishError } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, HeldInbox, Inbox, Peer, range, rejection } from '../support/index.js';
import { isAtLeast } from '../support/version.js';
import { testOnOwnBroker } from '../support/own-broker.js';

const queue = { name: 'q' };

const test = testOnOwnBroker().extend<{ alarm: { raise(): Promise<unknown>; clear(): Promise<unknown> } }>({
  alarm: async ({ broker }, use) => {
    let isRaised = false;
    const set = (raised: boolean) => {
      isRaised = raised;
      return broker.ctl('set_vm_memory_high_watermark', 'absolute', raised ? '1' : '2GB');
    };
    await use({ raise: () => set(true), clear: () => set(false) });
    if (isRaised) await set(false);
  },
});

test('under a memory alarm consuming goes on, sends time out, and failed messages wait for it to clear', async ({
  start,
  peer,
  vhost,
  alarm,
}) => {
  const inbox = new Inbox((payload, { attempt }) => {
    if (payload === 'retried' && attempt === 1) throw new Error('not yet');
  });
  const rabbit = await start();
  const listener = await rabbit.listen({ queue, retry: { delays: [10] }, autoStartup: false }, inbox.handler);
  const [blocked, unblocked] = [events(rabbit, 'blocked'), events(rabbit, 'unblocked')];
  await peer.publish('', 'q', Buffer.from('{broken'), { contentType: 'application/json' });
  await peer.put('q', 'retried', ...range(100));

  await alarm.raise();
  await listener.start();
  await eventually(() =>
    expect(blocked).toMatchObject([{ connection: 'publishing', reason: expect.stringContaining('memory') }]),
  );
  const error = await rejection(rabbit.template.convertAndSend('', 'q', 'timed out', { timeout: 100 }));
  const patient = rabbit.template.convertAndSend('', 'q', 'patient', { timeout: '2m' });

  expect(error).toBeInstanceOf(PublishError);
  expect(error).toMatchObject({ outcome: 'not-sent', message: expect.stringContaining('memory') });
  expect(await inbox.received(101)).toEqual(['retried', ...range(100)]);
  await vhost.reaches('q', { ready: 0, unacked: 2 });
  expect(rabbit.health()).toMatchObject({
    status: 'down',
    connections: { publishing: { reason: expect.stringContaining('memory') }, consuming: { status: 'up' } },
    listeners: [{ status: 'down', reason: expect.stringContaining('q.dlq') }],
  });

  await alarm.clear();
  await patient;
  expect((await peer.take('q.dlq')).content.toString()).toBe('{broken');
  await inbox.received(103);
  await vhost.empties('q');
  expect(inbox.payloads.slice(101)).toBeOneOf([
    ['patient', 'retried'],
    ['retried', 'patient'],
  ]);
  expect(await peer.drain('q.dlq')).toEqual([]);
  expect(unblocked).toMatchObject([{ connection: 'publishing' }]);
  await eventually(() => expect(rabbit.health().status).toBe('up'));
});

test('a long memory alarm neither doubles a parked message nor keeps its queue locked', async ({
  start,
  peer,
  vhost,
  alarm,
}) => {
  await peer.channel.assertQueue('q.dlq', { arguments: { 'x-queue-type': 'quorum' } });
  await peer.put('q.dlq', ...range(10));
  // The application copies a message that was read before, 10 s after its start.
  await peer.deliver('q.dlq', 1);
  await alarm.raise();
  const rabbit = await start();
  await rabbit.listen({ queue }, () => {});

  await eventually(async () => expect(await vhost.queueNames()).toContain('q.dlq.lock'), 30_000);
  await eventually(async () => expect(await vhost.queueNames()).not.toContain('q.dlq.lock'), 60_000);
  await alarm.clear();
  await rabbit.template.convertAndSend('', 'q', 'unblocked');
  await rabbit.stop();

  expect(await peer.payloads('q.dlq')).toEqual(range(10));
});

test('under a memory alarm stop() finishes, settles its sends and leaves no socket', async ({
  start,
  peer,
  vhost,
  proxy,
  alarm,
}) => {
  const inbox = new Inbox((payload) => payload === 'bad' && Promise.reject(new Error('no')));
  const rabbit = await start({ url: proxy.url, queues: [{ name: 'out' }] });
  const listener = await rabbit.listen({ queue, retry: false, autoStartup: false }, inbox.handler);
  await peer.put('q', 'bad', 'good');
  await alarm.raise();
  const sending = rejection(rabbit.template.convertAndSend('', 'out', 1, { timeout: '1h' }));
  await eventually(() => expect(rabbit.health().reason).toContain('memory'));
  await listener.start();
  await inbox.received(2);

  await rabbit.stop({ timeout: '1s' });

  expect(await sending).toMatchObject({ outcome: 'unknown' });
  await vhost.reaches('q', { ready: 1, unacked: 0 });
  expect(await peer.payloads('q')).toEqual(['bad']);
  await eventually(() => expect(proxy.links.size).toBe(0));
});

test("a listener comes back after a handler outlasts the broker's consumer timeout", async ({
  start,
  broker,
  peer,
  log,
}) => {
  const set = (key: string, millis: number) => broker.ctl('eval', `application:set_env(rabbit, ${key}, ${millis}).`);
  const rabbit = await start();
  const inboxes = { classic: new HeldInbox(), quorum: new HeldInbox() };
  // From 4.3 on, a classic queue has no consumer timeout.
  const types = isAtLeast('4.3', broker) ? (['quorum'] as const) : (['classic', 'quorum'] as const);
  // By default a channel looks for late acks once a minute. It keeps the timeout that it opened with.
  await Promise.all([set('channel_tick_interval', 100), set('consumer_timeout', 500)]);
  for (const type of types) await rabbit.listen({ queue: { name: type, type } }, inboxes[type].handler);
  await set('consumer_timeout', 1_800_000);

  for (const type of types) {
    const inbox = inboxes[type];
    await peer.put(type, 'slow');
    const { signal } = await inbox.delivery();
    await eventually(() => expect(signal.aborted).toBe(true));
    inbox.releaseAll();

    expect((await inbox.delivery(1)).attempt).toBe(2);
    await peer.put(type, 'next');
    expect(await inbox.received(3)).toEqual(['slow', 'slow', 'next']);
  }

  expect(log.complaints.join()).toMatch(/timed out|consumer timeout/);
  expect(rabbit.health().status).toBe('up');
  await rabbit.stop();
  for (const type of types) expect(await peer.payloads(type)).toEqual([]);
});

test('kill -9 under load loses no confirmed message, in a queue or waiting for a retry', async ({
  start,
  broker,
  vhost,
}) => {
  const rabbit = await start({ template: { timeout: '2m' } });
  const handled = { classic: new Set(), quorum: new Set() };
  const types = ['classic', 'quorum'] as const;
  for (const type of types) {
    await rabbit.listen({ queue: { name: type, type }, concurrency: 5, retry: { delays: [500] } }, (n, { attempt }) => {
      if ((n as number) % 20 === 0 && attempt === 1) throw new Error('not yet');
      handled[type].add(n);
    });
  }
  const [retries, disconnected] = [events(rabbit, 'retry'), events(rabbit, 'disconnected')];
  let sent = 0;
  let isOver = false;
  const load = Promise.all(
    range(50).map(async () => {
      while (!isOver) {
        const n = sent++;
        await Promise.all(types.map((type) => rabbit.template.convertAndSend('', type, n)));
      }
    }),
  );

  await eventually(() => expect(new Set(retries.map(({ listenerId }) => listenerId)).size).toBe(2));
  // Killed before it has saved its list of quorum queues, 3.10 loses a new one's messages, whoever the client is.
  await broker.ctl('eval', '[dets:sync(Table) || Table <- dets:all()].');
  const retriesBefore = retries.length;
  await eventually(() => expect(retries.length).toBeGreaterThan(retriesBefore + 20));
  await broker.kill();
  const sentBefore = sent;
  await broker.restart();
  await eventually(() => expect(sent).toBeGreaterThan(sentBefore + 500));
  isOver = true;
  await load;

  const lost = () => types.flatMap((type) => range(sent).flatMap((n) => (handled[type].has(n) ? [] : `${type} ${n}`)));
  await eventually(() => expect(lost()).toEqual([]), 60_000);
  expect([disconnected.length, rabbit.health().status]).toEqual([2, 'up']);
  const peer = await Peer.connect(vhost.url);
  for (const type of types) expect(await peer.payloads(`${type}.dlq`)).toEqual([]);
  await peer.close();
});

test.for([
  ['an ordered listener', { queue, orderBy: () => 1 }],
  ['a stream reader', { queue: { name: 'q', type: 'stream' }, stream: { reader: 'r' } }],
] as const)(
  'under a memory alarm, %s keeps its lock, and a standby takes it at a stop',
  async ([name, options], { start, peer, alarm }) => {
    const [active, standby, first, second] = [await start(), await start(), new HeldInbox(), new Inbox()];
    const listener = await active.listen(options, first.handler);
    await standby.listen(options, second.handler);
    await peer.put('q', ...range(5));
    const { signal } = await first.delivery();

    await alarm.raise();
    // The tokens of the lock run into the alarm.
    await eventually(() => expect([active, standby].map((each) => each.health().status)).toEqual(['down', 'down']));
    expect([signal.aborted, active.health().listeners[0]!.role]).toEqual([false, 'active']);
    const stopped = listener.stop();
    first.releaseAll();
    await stopped;
    await eventually(() => expect(standby.health().listeners[0]!.role).toBe('active'));
    // A stream reader saves a position before it reads, which the alarm prevents.
    if (name === 'an ordered listener') expect(await second.received(4)).toEqual([1, 2, 3, 4]);

    await alarm.clear();
    await peer.put('q', 5);
    await eventually(() => expect(second.payloads.slice(-5)).toEqual([1, 2, 3, 4, 5]));
  },
);
