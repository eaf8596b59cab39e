import { RabbitApplication, TopologyError } from 'leveret';
import { expect } from 'vitest';
import { eventually, Inbox, rejection, test } from '../support/index.js';
import { byKey, entries, keyIn, ledger, partitionOf } from './support.js';

async function started(create, options, handler = (_entry): unknown => undefined): Promise<RabbitApplication> {
  const rabbit = create();
  await rabbit.listen(options, handler);
  return rabbit.start().then(() => rabbit);
}

test.for([
  [{ orderBy: undefined }, 'this needs orderBy'],
  [{ orderScope: 'process' }, 'Remove orderScope'],
  [{ acknowledgeMode: 'none' }, 'only after its acks'],
  [{ recoverer: 'reject' }, 'Use the recoverer "park"'],
  [{ exclusive: true }, 'Remove exclusive'],
  [{ priority: 1 }, 'Remove priority'],
  [{ batch: { size: 2 } }, 'a batch mixes keys'],
  [{ partitions: 1 }, 'from 2 to 256'],
  [{ partitions: 257 }, 'from 2 to 256'],
  [{ queue: { name: 'q', autoDelete: true } }, 'which is temporary'],
  [{ queue: { name: 'q', messageTtl: '1m' } }, 'its messageTtl would have no effect'],
  [{ queue: { name: 'q', maxLength: 5 } }, 'its maxLength would have no effect'],
  [{ queue: { name: 'q', arguments: { 'x-max-length-bytes': 5 } } }, 'its maxLengthBytes would have no effect'],
  [{ queue: { name: 'q', maxPriority: 5 } }, 'its maxPriority would have no effect'],
  [{ queue: { name: 'q', type: 'quorum', arguments: { 'x-delivery-limit': 3 } } }, 'would not count a handler'],
  [{ queue: { name: 'q', type: 'stream' }, stream: {} }, 'cannot be moved into partitions'],
  [{ queue: { name: 'q'.repeat(220) } }, 'leaves no room for the suffixes'],
  [{ queue: [{ name: 'q' }, { name: 'q.partition.1' }] }, 'it needs the name "q.partition.1"'],
] as const)('%o is refused', async ([options, text]) => {
  const rabbit = new RabbitApplication();
  const { message } = await rejection(rabbit.listen(ledger(4, options), () => {}).then(() => rabbit.describe()));
  expect(message).toContain(text);
});

test('two listeners of one queue must agree on its partitions', async () => {
  const rabbit = new RabbitApplication({ listeners: { a: { partitions: 8 } } });
  await rabbit.listen(ledger(undefined, { id: 'a' }), () => {});

  expect((await rabbit.describe()).listeners).toMatchObject([{ partitions: 8 }]);
  expect((await rejection(rabbit.listen(ledger(undefined), () => {}))).message).toContain('other partitions than');
});

test.for([2, 8])(
  '%i partitions are refused where the broker has 4, and nothing is changed',
  async (count, { create, peer }) => {
    await (await started(create, ledger(4))).stop();

    const error = await rejection(started(create, ledger(count)));

    expect(error).toBeInstanceOf(TopologyError);
    expect(error.message).toContain(`it has ${count} partitions here, but 4 on the broker. Stop every process`);
    await peer.channel.checkQueue('q.partition.3');
    await (await started(create, ledger(4))).stop();
  },
);

test.for([ledger(undefined), { queue: 'q' }])(
  'a listener with no partitions starts only once they are unused',
  async (options, { create, peer }) => {
    const split = await started(create, ledger(2));
    expect((await rejection(started(create, options))).message).toContain('has 2 that are being consumed');

    await split.listener('q').pause();
    await peer.put('q', { key: keyIn(1, 2) });
    await eventually(() => expect(split.stats().listeners[0]!.held).toBe(0));
    await eventually(async () => expect((await peer.channel.checkQueue('q.partition.1')).messageCount).toBe(1));
    await split.stop();
    expect((await rejection(started(create, options))).message).toContain('has 2 that hold messages');

    await peer.channel.purgeQueue('q.partition.1');
    expect((await started(create, options)).health().status).toBe('up');
  },
);

test('processes that start together declare the partitions together', async ({ create }) => {
  const rabbits = await Promise.all([0, 1, 2].map(() => started(create, ledger(12))));
  expect(rabbits.map((rabbit) => rabbit.health().status)).toEqual(['up', 'up', 'up']);
});

test('a rolling deploy from orderBy alone keeps the order of a backlog', async ({ create, peer }) => {
  const seen = [];
  const handler = (entry) => new Promise((resolve) => setTimeout(resolve, 2)).then(() => void seen.push(entry));
  const old = await started(create, ledger(undefined), handler);
  await peer.put('q', ...entries(600, 7));

  await started(create, ledger(4, { concurrency: 7 }), handler);
  await old.stop();

  await eventually(() => expect(seen).toHaveLength(600));
  expect(byKey(seen)).toEqual(byKey(entries(600, 7)));
});

test("each of a listener's queues has its own partitions, also one that is added later", async ({ start, peer }) => {
  const [rabbit, inbox] = [await start(), new Inbox()];
  const listener = await rabbit.listen(ledger(2), inbox.handler);
  await listener.addQueue({ name: 'other', singleActiveConsumer: true });
  await listener.removeQueue('q');

  await peer.put('other', { key: keyIn(1, 2) });

  expect(await inbox.delivery()).toMatchObject({ queue: 'other', partition: 1 });
  expect(await peer.consumers('q.partition.0')).toBe(0);
});

test('a user with permissions on the names of its queue needs no more', async ({ create, peer, vhost }) => {
  const own = '^q(\\..+)?$';
  const url = await vhost.user('ledger', 'secret', { configure: own, write: own, read: own });
  const inbox = new Inbox();
  await started(() => create({ url }), ledger(2), inbox.handler);

  await peer.put('q', { key: 1 });

  expect(await inbox.received(1)).toEqual([{ key: 1 }]);
});

test('a standby with no partitions does not take over from a process that has filled some', async ({
  create,
  peer,
}) => {
  const [first, inbox] = [await started(create, ledger(undefined)), new Inbox()];
  const old = await started(create, ledger(undefined), inbox.handler);
  await old.listener('q').pause();
  const split = await started(create, ledger(2));
  await split.listener('q').pause();
  await old.listener('q').resume();
  await first.stop();
  await peer.put('q', ...entries(10, 1));
  await eventually(async () =>
    expect((await peer.channel.checkQueue(`q.partition.${partitionOf(0, 2)}`)).messageCount).toBe(10),
  );

  await split.stop();
  await peer.put('q', ...entries(1, 1, 10));

  await eventually(() => expect(old.health().reason).toContain('the broker has 2 that hold messages'));
  expect(inbox.payloads).toEqual([]);
  await started(create, ledger(2), inbox.handler);
  expect(await inbox.received(11)).toEqual(entries(11, 1));
});

test('the admin counts and purges the partitions with their queue', async ({ create, peer }) => {
  const rabbit = await started(create, ledger(3));
  await rabbit.listener('q').pause();
  await peer.put('q', ...entries(20, 7));
  await eventually(async () => {
    expect(await peer.channel.checkQueue('q')).toMatchObject({ messageCount: 0 });
    expect(await rabbit.admin.queueInfo('q')).toMatchObject({ ready: 20 });
  });

  expect(await rabbit.admin.purgeQueue('q')).toBe(20);
});

test.for([
  [2, 32],
  [16, 16],
  [256, 2],
])('the default prefetch of %i partitions is %i', async ([partitions, prefetch]) => {
  const rabbit = new RabbitApplication();
  await rabbit.listen(ledger(partitions), () => {});
  expect((await rabbit.describe()).listeners).toMatchObject([{ prefetch }]);
});
