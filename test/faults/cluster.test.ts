import { NonRetryableError, RabbitApplication } from 'leveret';
import { startCluster, type Cluster, type RunningNode } from 'leveret/testing';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, onTestFailed, onTestFinished, test } from 'vitest';
import { Ledger } from '../../tools/chaos/ledger.js';
import { Supervised } from '../../tools/chaos/supervised.js';
import { failsAlways, failsOnce, QUEUE, topology } from '../../tools/chaos/workload.js';
import { CapturedLog } from '../support/captured-log.js';
import { eventually, Inbox, json, Peer, range } from '../support/index.js';

let cluster: Cluster;
let a: RunningNode, b: RunningNode, c: RunningNode;
const down = new Set<RunningNode>();

beforeAll(async () => {
  cluster = await startCluster();
  [a, b, c] = cluster.nodes as [RunningNode, RunningNode, RunningNode];
});
afterEach(restartNodes);
afterAll(() => cluster.stop());

async function kill(node: RunningNode) {
  down.add(node);
  await node.kill();
}

async function shutDown(node: RunningNode) {
  down.add(node);
  await node.ctl('stop_app');
}

async function restartNodes() {
  await Promise.all([...down].map((node) => node.restart()));
  down.clear();
}

/** An application that tries the nodes in this order. */
async function start(nodes: RunningNode[], options?: ConstructorParameters<typeof RabbitApplication>[0]) {
  const log = new CapturedLog();
  const rabbit = new RabbitApplication({ ...options, url: nodes.map(({ url }) => url), logger: log });
  onTestFailed(() => console.log(log.text));
  onTestFinished(() => rabbit.stop({ timeout: 200 }));
  await rabbit.start();
  return rabbit;
}

async function through<T>(node: RunningNode, use: (peer: Peer) => Promise<T>) {
  const peer = await Peer.connect(node.url);
  return use(peer).finally(() => peer.close().catch(() => {}));
}

/** A classic queue lives on the node that it was declared through. */
const declareClassic = (home: RunningNode, name: string) =>
  through(home, (peer) => peer.channel.assertQueue(name, { arguments: { 'x-queue-type': 'classic' } }));

const quorum = (name: string) => ({ name, type: 'quorum' as const });
const address = (node: RunningNode) => `127.0.0.1:${node.port}`;
const upOn = (node: RunningNode) => {
  const connection = { status: 'up', address: address(node) };
  return { status: 'up', connections: { publishing: connection, consuming: connection } };
};
const statuses = (rabbit: RabbitApplication) =>
  Object.fromEntries(rabbit.health().listeners.map(({ id, status }) => [id, status]));

test('starts on the second address when the first is dead', async () => {
  await kill(a);
  const rabbit = await start([a, b, c]);
  const inbox = new Inbox();
  await rabbit.listen({ queue: quorum('first-dead') }, inbox.handler);
  await rabbit.template.convertAndSend('', 'first-dead', 'hello');

  expect(await inbox.received(1)).toEqual(['hello']);
  expect(rabbit.health()).toMatchObject(upOn(b));
});

test.for([
  { how: 'is killed', queue: 'killed', end: kill },
  { how: 'shuts down', queue: 'shut-down', end: shutDown },
])('fails over under load when the node in use $how, and loses nothing', async ({ queue, end }) => {
  const rabbit = await start([a, b, c]);
  const inbox = new Inbox();
  await rabbit.listen({ queue: quorum(queue), concurrency: 10 }, inbox.handler);
  expect(rabbit.health()).toMatchObject(upOn(a));

  let sent = 0;
  let isSending = true;
  const confirmed: number[] = [];
  const senders = Promise.all(
    range(10).map(async () => {
      while (isSending) {
        const id = sent++;
        await rabbit.template.convertAndSend('', queue, id).then(
          () => confirmed.push(id),
          // RabbitMQ 3.10 turns messages down while the queue elects a leader.
          (error) => expect(error.message).toContain('basic.nack'),
        );
      }
    }),
  );
  const failOver = async () => {
    await inbox.received(100);
    await end(a);
    const before = confirmed.length;
    await eventually(() => expect(confirmed.length, 'sends confirmed').toBeGreaterThan(before + 100));
  };
  await Promise.all([senders, failOver().finally(() => (isSending = false))]);

  await eventually(() => {
    const received = new Set(inbox.payloads);
    expect(confirmed.filter((id) => !received.has(id))).toEqual([]);
  });
  expect(rabbit.health()).toMatchObject(upOn(b));
});

test.for([
  { which: 'another node', name: 'far', first: () => a },
  { which: 'the node in use', name: 'near', first: () => c },
])("keeps the other listeners running while a classic queue's home, $which, is down", async ({ name, first }) => {
  const [homed, other] = [`${name}-classic`, `${name}-quorum`];
  await declareClassic(c, homed);
  const rabbit = await start([...new Set([first(), a, b, c])], {
    exchanges: [{ name }],
    queues: [{ name: homed, type: 'classic', bindings: [{ exchange: name, key: 'homed' }] }, quorum(other)],
  });
  const [homedInbox, otherInbox] = [new Inbox(), new Inbox()];
  await rabbit.listen({ queue: homed }, homedInbox.handler);
  await rabbit.listen({ queue: other }, otherInbox.handler);

  await kill(c);
  await eventually(() => expect(statuses(rabbit)).toEqual({ [homed]: 'down', [other]: 'up' }));
  await rabbit.template.convertAndSend('', other, 'meanwhile');
  expect(await otherInbox.received(1)).toEqual(['meanwhile']);
  await expect(rabbit.template.convertAndSend(name, 'homed', 'nowhere', { timeout: '5s' })).rejects.toMatchObject({
    outcome: expect.any(String),
  });
  expect(rabbit.health()).toMatchObject({ status: 'down', reason: expect.stringContaining(homed) });
  expect(statuses(rabbit)).toEqual({ [homed]: 'down', [other]: 'up' });

  await restartNodes();
  await eventually(() => expect(rabbit.health()).toMatchObject(upOn(a)));
  await rabbit.template.convertAndSend(name, 'homed', 'back');
  await eventually(() => expect(homedInbox.payloads).toContain('back'));
});

test('keeps a failed message while its parking queue is unavailable, and then parks it', async () => {
  await declareClassic(c, 'parks.dlq');
  const rabbit = await start([a, b, c]);
  const inbox = new Inbox((payload) => {
    if (payload === 'bad') throw new NonRetryableError('Never');
  });
  await rabbit.listen({ queue: quorum('parks') }, inbox.handler);

  await kill(c);
  await through(a, (peer) => peer.put('parks', 'bad', 'good'));
  expect(await inbox.received(2)).toEqual(['bad', 'good']);
  await eventually(() =>
    expect(rabbit.health()).toMatchObject({ status: 'down', reason: expect.stringContaining('parks.dlq') }),
  );

  await restartNodes();
  await eventually(() => expect(rabbit.health()).toMatchObject({ status: 'up' }));
  await rabbit.stop();
  await through(a, async (peer) => {
    expect(json(await peer.take('parks.dlq'))).toBe('bad');
    expect(await peer.payloads('parks')).toEqual([]);
  });
  expect(inbox.payloads).toEqual(['bad', 'good']);
});

test('keeps a failed message while its retry queue is unavailable, and then retries it', async () => {
  const succeeded: unknown[] = [];
  const inbox = new Inbox((payload, { attempt }) => {
    if (payload !== 'good' && attempt === 1) throw new Error('Not yet');
    succeeded.push(payload);
  });
  const listener = { queue: quorum('retries'), retry: { delays: [100] } };
  // The queue itself is led by a node that stays up.
  await start([a], { queues: [listener.queue] });
  const declarer = await start([c]);
  await declarer.listen(listener, inbox.handler);
  await declarer.template.convertAndSend('', 'retries', 'first');
  await inbox.received(2);
  await declarer.stop();
  // With one member left, the waiting queue goes down with that node.
  for (const { name } of [a, b]) {
    const call = `rabbit_quorum_queue:delete_member(<<"/">>, <<"retries.retry.100">>, '${name}').`;
    await eventually(async () => expect(await c.ctl('eval', call)).toBe('ok\n'));
  }
  const rabbit = await start([a, b, c]);
  await rabbit.listen(listener, inbox.handler);

  // Killed this young, a queue of 3.10 forgets its log, and waits for ever for the votes of its former members.
  await (cluster.version.startsWith('3.') ? shutDown(c) : kill(c));
  await rabbit.template.convertAndSend('', 'retries', 'flaky');
  await rabbit.template.convertAndSend('', 'retries', 'good');
  await eventually(() =>
    expect(rabbit.health()).toMatchObject({ status: 'down', reason: expect.stringContaining('retries.retry.100') }),
  );
  expect(succeeded).toEqual(['first', 'good']);

  await restartNodes();
  await eventually(() => expect(succeeded).toContain('flaky'), 60_000);
  await eventually(() => expect(rabbit.health()).toMatchObject({ status: 'up' }));
});

test('more consumer processes share a queue with no change of code', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'leveret-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const ledger = new Ledger(folder);
  const ids = range(1200).filter((id) => !failsOnce(id) && !failsAlways(id));
  const addConsumer = async ({ url }: RunningNode) => {
    const script = new URL('../../tools/chaos/consumer.ts', import.meta.url);
    const consumer = new Supervised(script, { urls: [url], folder, topology }, join(folder, 'consumers.log'));
    onTestFinished(() => consumer.kill());
    await eventually(() => expect(consumer).toMatchObject({ ready: true }), 60_000);
    return consumer;
  };
  const handle = async (from: number, to: number) => {
    await through(a, (peer) => peer.put(QUEUE, ...ids.slice(from, to).map((id) => ({ id }))));
    await eventually(() => expect(ledger.read().count('handled')).toBe(to));
  };

  const first = await addConsumer(a);
  await handle(0, 300);
  const consumers = [first, ...(await Promise.all([b, c].map(addConsumer)))];
  const before = consumers.map(({ pid }) => ledger.writtenBy(pid));
  await handle(300, ids.length);
  await Promise.all(consumers.map((consumer) => consumer.stop()));

  ledger.read();
  expect(consumers.map(({ pid }, index) => ledger.writtenBy(pid) > before[index]!)).toEqual([true, true, true]);
  expect(ledger.balance().duplicated).toEqual([]);
  expect(await through(a, (peer) => peer.payloads(QUEUE))).toEqual([]);
});

test("a stream's reader skips nothing when its node is killed, and reads nothing anew after that node is back", async () => {
  const queues = [{ name: 'events', type: 'stream' as const }];
  const options = { queue: 'events', stream: { reader: 'totals' } };
  const [first, second] = [new Inbox(), new Inbox()];
  const reader = await start([a], { queues });
  await reader.listen(options, first.handler);
  const standby = await start([b], { queues });
  await standby.listen(options, second.handler);
  const send = (numbers: number[]) => Promise.all(numbers.map((n) => standby.template.convertAndSend('', 'events', n)));
  const seen = () => new Set([...first.payloads, ...second.payloads]);
  await send(range(100));
  await first.received(100);

  // Killed before it has saved its list of Raft servers, a node comes back without its part of the streams' coordinator.
  await a.ctl('eval', '[dets:sync(Table) || Table <- dets:all()].');
  await kill(a);
  await eventually(() => send(range(200).slice(100)), 90_000);
  await eventually(() => expect(seen().size).toBe(200), 90_000);

  await standby.listener('events').stop();
  const before = first.payloads.length;
  await restartNodes();
  await send([200]);
  await eventually(() => expect(first.payloads.at(-1)).toBe(200), 90_000);
  expect(first.payloads.slice(before).filter((n) => (n as number) < 100)).toEqual([]);
});
