import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect } from 'vitest';
import { releaseFolder } from '../../tools/support/release.js';
import { byKey, entries, ledger, partitionOf } from '../partitions/support.js';
import { eventually, Inbox, rejection, test } from '../support/index.js';
import { config, launch, leveret, management, moduleOf, report } from './command.js';
import { exchanges, reaches } from './deploy.js';

const queues = [{ name: 'q', type: 'quorum', bindings: [{ exchange: 'shop', key: '#' }] }];
const topology = { exchanges, queues };
const KEYS = 23;

const flagsOf = (vhost, partitions?: number, options = {}) => [
  ...moduleOf(
    { url: vhost.url, ...topology, ...options },
    `rabbit.listen({ queue: 'q', orderBy: (entry) => entry.key, partitions: ${partitions} }, () => {});`,
  ),
  ...management,
];
const apply = (vhost, partitions?: number, options?) =>
  leveret(['apply', '--yes', ...flagsOf(vhost, partitions, options)]);

async function send(peer, count: number, from = 0) {
  for (const entry of entries(count, KEYS, from))
    peer.channel.publish('shop', 'booked', Buffer.from(JSON.stringify(entry)), {
      contentType: 'application/json',
      userId: 'guest',
    });
  await peer.channel.waitForConfirms();
}

/** Leaves `count` messages in four partitions, and 50 later ones in the queue itself. */
async function backlog(start, peer, count: number) {
  const rabbit = await start(topology);
  await (await rabbit.listen(ledger(4, { queue: 'q' }), () => {})).pause();
  await send(peer, count);
  const inPartitions = async () => {
    let total = 0;
    for (const partition of [0, 1, 2, 3])
      total += (await peer.channel.checkQueue(`q.partition.${partition}`)).messageCount;
    return total;
  };
  await eventually(async () => expect(await inPartitions()).toBe(count));
  await rabbit.stop();
  await send(peer, 50, count);
}

async function expectInOrder(start, partitions: number | undefined, count: number, options = {}) {
  const [rabbit, inbox] = [await start({ ...topology, ...options }), new Inbox()];
  await rabbit.listen(ledger(partitions, { queue: 'q', concurrency: 10 }), inbox.handler);
  await eventually(() => expect(new Set(inbox.payloads.map(({ n }) => n)).size).toBe(count), 60_000);
  expect(byKey(inbox.payloads)).toEqual(byKey(entries(count, KEYS)));
  expect(inbox.deliveries.map(({ exchange, routingKey, partition }) => [exchange, routingKey, partition])).toEqual(
    inbox.payloads.map(({ key }) => ['shop', 'booked', partitions && partitionOf(key, partitions)]),
  );
  return inbox;
}

test.for([2, 7, undefined])(
  "apply changes 4 partitions to %s, and keeps each key's order",
  async (count, { vhost, start, peer }) => {
    await backlog(start, peer, 700);
    const flags = flagsOf(vhost, count);
    expect((await report(['check', ...flags])).problems.join()).toContain('run "leveret apply"');
    expect((await report(['plan', ...flags])).steps).toEqual([
      {
        action: 'repartition',
        kind: 'queue',
        name: 'q',
        from: 4,
        to: count ?? null,
        messages: 700,
        resumes: false,
        obstacles: [],
      },
    ]);

    expect(await apply(vhost, count)).toMatchObject({ code: 0 });

    expect(await report(['check', ...flags])).toMatchObject({ ok: true, warnings: [] });
    expect((await vhost.queueNames()).filter((name) => /partition|rebuild/.test(name))).toHaveLength(count ?? 0);
    const { payloads, deliveries } = await expectInOrder(start, count, 750);
    expect(payloads).toHaveLength(750);
    if (count) expect(new Set(deliveries.map(({ message }) => message.properties.userId))).toEqual(new Set(['guest']));
  },
);

test.for([
  ['moving the messages of the partitions', 6, 6],
  ['replacing the partitions', 6, 4],
  ['moving the messages to 6', 6, 3],
  ['moving the messages to 6', 6, undefined],
  ['moving the messages to "q"', undefined, undefined],
  ['creating the new "q"', undefined, undefined],
  ['moving the messages of "q" to', undefined, 5],
] as const)(
  'killed at "%s" on the way to %s, it goes on to %s',
  async ([stage, first, second], { vhost, start, create, peer }) => {
    await backlog(start, peer, 4000);
    const running = launch(['apply', '--yes', ...flagsOf(vhost, first)]);
    await reaches(running, stage);

    running.child.kill('SIGKILL');
    await running.ended;

    // The kill may also come just before the first change, or after the last.
    const isHalfway = (await vhost.queueNames()).includes('q.partition.holding');
    for (const count of isHalfway ? [4, first] : []) {
      const rabbit = create();
      await rabbit.listen(ledger(count, { queue: 'q' }), () => {});
      expect((await rejection(rabbit.start())).message).toMatch(/repartitioning is not finished|which does not exist/);
    }
    const resumed = await apply(vhost, second);
    expect(resumed.code, resumed.stderr).toBe(0);
    await expectInOrder(start, second, 4050);
  },
);

test('apply refuses while a process consumes, and changes nothing', async ({ vhost, start }) => {
  await (await start(topology)).listen(ledger(4, { queue: 'q' }), () => {});

  const { code, stderr } = await apply(vhost, 8);

  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/have 5 consumers. Stop every process.*Nothing was changed/s),
  ]);
  expect(await vhost.queueNames()).not.toContain('q.partition.holding');
});

test('with declare: false, apply creates the partitions and changes their number', async ({ vhost, start, peer }) => {
  const options = { declare: false };
  for (const count of [2, 3]) expect(await apply(vhost, count, options)).toMatchObject({ code: 0 });
  await send(peer, 30);

  await expectInOrder(start, 3, 30, options);
});

test('the definitions have the partitions, and the policy that shields them', async ({ vhost, start, peer }) => {
  const { stdout } = await leveret(['topology', '--format', 'definitions', ...flagsOf(vhost, 3).slice(0, 2)]);
  await vhost.api('POST', `definitions/${vhost.name}`, JSON.parse(stdout));
  await vhost.policy('partition', { expires: 1_000_000 });
  await send(peer, 30);

  await expectInOrder(start, 3, 30, { declare: false });
  expect(await report(['check', ...flagsOf(vhost, 3)])).toMatchObject({ ok: true });
});

test('a file alone can give partitions, and never removes those that the code gives', async ({
  vhost,
  start,
  peer,
}) => {
  await backlog(start, peer, 10);
  const planOf = (q) => report(['plan', ...config({ url: vhost.url, ...topology, listeners: { q } }), ...management]);

  expect((await planOf({ queue: 'q' })).steps).toEqual([]);
  expect((await planOf({ queue: 'q', partitions: 8 })).steps).toMatchObject([{ action: 'repartition', to: 8 }]);
});

test('status counts the partitions as part of their queue', async ({ vhost, start, peer }) => {
  await backlog(start, peer, 100);

  for (const flags of [management, ['q']]) {
    const [row, ...others] = (await report(['status', '--url', vhost.url, ...flags])).queues;
    expect([row, others]).toMatchObject([{ name: 'q', ready: 150, consumers: 0 }, []]);
    expect(row.partitions.map(({ partition }) => partition)).toEqual([0, 1, 2, 3]);
  }
  expect((await leveret(['status', '--url', vhost.url, 'q'])).stdout).toMatch(
    /partitioned +partitions +consumed.*\nq +4 +0 /,
  );
});

test('check fails for a policy that reaches the partitions, and what it drops can be replayed', async ({
  vhost,
  start,
  peer,
}) => {
  await backlog(start, peer, 1);
  await peer.channel.purgeQueue('q');
  await vhost.policy('partition', { 'message-ttl': 1 });
  const rabbit = await start(topology);
  await (await rabbit.listen(ledger(4, { queue: 'q' }), () => {})).pause();
  await send(peer, 1, 1);
  await eventually(async () => expect((await peer.channel.checkQueue('q.dlq')).messageCount).toBeGreaterThan(0));
  await rabbit.stop();
  expect((await report(['check', ...flagsOf(vhost, 4)])).problems.join()).toContain(
    'can then refuse or park messages of a partition',
  );

  expect(await apply(vhost, 4)).toMatchObject({ code: 0 });
  expect(await leveret(['dlq', 'replay', 'q', ...flagsOf(vhost, 4)])).toMatchObject({ code: 0 });

  const inbox = new Inbox();
  await (await start(topology)).listen(ledger(4, { queue: 'q' }), inbox.handler);
  await eventually(() => expect(inbox.payloads).toContainEqual({ key: 1, n: 1 }));
  expect(inbox.deliveries.at(-1)).toMatchObject({ exchange: 'shop', routingKey: 'booked' });
});

test('a backlog that the release consumed with orderBy is switched to partitions', async ({
  vhost,
  start,
  peer,
  log,
}) => {
  const release = createRequire(join(await releaseFolder(), 'package.json'))('leveret');
  const old = new release.RabbitApplication({ url: vhost.url, logger: log, ...topology });
  const seen = [];
  const handler = (entry) =>
    new Promise((resolve) => setTimeout(resolve, 1 + (entry.n % 5))).then(() => void seen.push(entry));
  await old.listen({ queue: 'q', orderBy: (entry) => entry.key, concurrency: 10 }, handler);
  await old.start();
  await send(peer, 5000);
  await eventually(() => expect(seen.length).toBeGreaterThan(200));

  // The steps of docs/partitions.md: stop the old processes, and start the new ones.
  await old.stop();
  expect(seen.length).toBeLessThan(5000);
  await Promise.all(
    [0, 1].map(async () => (await start(topology)).listen(ledger(8, { queue: 'q', concurrency: 10 }), handler)),
  );

  await eventually(() => expect(seen).toHaveLength(5000), 60_000);
  expect(byKey(seen)).toEqual(byKey(entries(5000, KEYS)));
});

test('partitions that hold messages stay while something sends straight to their queue', async ({
  vhost,
  start,
  peer,
}) => {
  await backlog(start, peer, 100);
  const sender = setInterval(() => peer.channel.sendToQueue('q', Buffer.from('{}')), 50);

  const { code, stderr } = await apply(vhost, undefined).finally(() => clearInterval(sender));

  expect([code, stderr]).toEqual([1, expect.stringMatching(/sent straight to "q".*Nothing was changed/s)]);
  expect(await vhost.queueNames()).toContain('q.partition.3');
});

test('empty partitions are removed while a listener without any runs', async ({ vhost, start }) => {
  const rabbit = await start(topology);
  await (await rabbit.listen(ledger(4, { queue: 'q' }), () => {})).close();
  await (await start(topology)).listen(ledger(undefined, { queue: 'q' }), () => {});

  expect(await apply(vhost, undefined)).toMatchObject({ code: 0 });
  expect(await vhost.queueNames()).not.toContain('q.partition.0');
});
