import { ConfigError, RabbitListener, SendTo, TopologyError } from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import { expect } from 'vitest';
import { Inbox, rejection, test } from '../support/index.js';
import { events, named, offsetsOf, queues } from './support.js';

const lastOffset = () => 0;

test.for([
  [{ messageTtl: '1h' }, 'messageTtl: a stream does not support this. Use maxAge.'],
  [{ expires: '1h' }, 'expires'],
  [{ maxLength: 5 }, 'maxLength: a stream does not support this. Use maxLengthBytes.'],
  [{ overflow: 'drop-head' }, 'overflow'],
  [{ maxPriority: 5 }, 'maxPriority'],
  [{ deadLetter: { exchange: 'dlx' } }, 'deadLetter'],
  [{ singleActiveConsumer: true }, 'singleActiveConsumer'],
  [{ consumerTimeout: '1h' }, 'consumerTimeout'],
  [{ durable: false }, 'durable'],
  [{ exclusive: true }, 'exclusive'],
  [{ autoDelete: true }, 'autoDelete'],
  [{ name: undefined }, 'a stream needs a name'],
  [{ arguments: { 'x-delivery-limit': 5 } }, 'x-delivery-limit'],
  [{ arguments: { 'x-message-ttl': 5 } }, 'x-message-ttl'],
  [{ maxAge: 1500 }, 'maxAge: the broker accepts only whole seconds'],
  [{ type: 'quorum', maxAge: '1d' }, 'maxAge: only a stream'],
  [{ type: undefined, segmentBytes: 1000 }, 'segmentBytes: only a stream'],
] as const)('a stream with %j is refused', async ([definition, text], { create }) => {
  const error = await rejection(create({ queues: [{ ...events, ...definition }] }).describe());
  expect([error instanceof ConfigError, error.message]).toEqual([true, expect.stringContaining(text)]);
});

test.for([
  [{ acknowledgeMode: 'none' }, 'acknowledgeMode'],
  [{ retry: { mode: 'broker' } }, 'retry.mode'],
  [{ retry: { delays: ['30d'] } }, 'a local retry delay can be'],
  [{ recoverer: 'reject' }, 'recoverer'],
  [{ recoverer: 'dead-letter' }, 'recoverer'],
  [{ recoverer: 'park', stream: {} }, 'only a named reader'],
  [{ exclusive: true }, 'exclusive'],
  [{ priority: 1 }, 'priority'],
  [{ stream: { lastOffset } }, 'stream.lastOffset: it needs one process'],
  [{ ...named({ lastOffset }), concurrency: 2 }, 'Use a concurrency of 1'],
  [{ ...named({ lastOffset }), orderBy: () => 1 }, 'Remove orderBy'],
  [{ ...named({ lastOffset }), batch: { size: 5 }, acknowledgeMode: 'manual' }, 'settled manually'],
  [{ ...named({ lastOffset }), queue: ['events', 'other'] }, 'stream.lastOffset: an offset belongs to one stream'],
  [{ ...named({ from: 5 }), queue: ['events', 'other'] }, 'stream.from: an offset belongs to one stream'],
  [named({ from: 'last' }), 'stream.from'],
  [named({ from: -1 }), 'stream.from'],
  [named({ from: new Date(NaN) }), 'stream.from'],
  [named({ reader: 'totals.lock' }), 'stream.reader'],
  [named({ reader: 'r'.repeat(240) }), '255 bytes'],
  [named({ reader: 'taken' }), 'a helper queue named "events.taken"'],
  [{ queue: 'events.taken' }, '"events.taken" is not a stream'],
] as const)('a listener with %o is refused, and declares nothing', async ([options, text], { create, vhost }) => {
  const rabbit = create({ queues: [events, { name: 'events.taken' }] });
  const error = await rejection(
    rabbit.listen({ ...named(), ...options } as never, () => {}).then(() => rabbit.start()),
  );
  expect([error instanceof ConfigError, error.message]).toEqual([true, expect.stringContaining(text)]);
  expect(await vhost.queueNames()).toEqual([]);
});

test('@SendTo may not lead back into the stream', async ({ create }) => {
  class Echo {
    @RabbitListener(named())
    @SendTo('', 'events')
    echo() {}
  }
  await expect(create({ queues, services: [new Echo()] }).start()).rejects.toThrow('to be read again');
});

test.for(['classic', 'quorum'])(
  "someone else's %s queue is not read as a stream, and loses nothing",
  async (type, { start, peer }) => {
    await peer.channel.assertQueue('events', { arguments: { 'x-queue-type': type } });
    await peer.put('events', 'a');
    const error = await rejection((await start()).listen(named(), () => {}));
    expect([error instanceof TopologyError, error.message]).toEqual([
      true,
      expect.stringContaining('another type of queue'),
    ]);
    expect(await peer.payloads('events')).toEqual(['a']);
  },
);

test("someone else's stream is not read as a queue", async ({ start, peer }) => {
  await peer.channel.assertQueue('events', { arguments: { 'x-queue-type': 'stream' } });
  const error = await rejection((await start()).listen({ queue: 'events' }, () => {}));
  expect([error instanceof TopologyError, error.message]).toEqual([
    true,
    expect.stringMatching(/is a stream.*stream option/),
  ]);
});

test('a changed maxAge is explained, with no advice to delete the stream', async ({ start }) => {
  await start({ queues: [{ ...events, maxAge: '7d' }] });
  const { message } = await rejection(start({ queues: [{ ...events, maxAge: '1d' }] }));
  expect(message).toMatch(/x-max-age 7D.*x-max-age 1D.*A policy can change its max-age/);
  expect(message).not.toContain('delete');
});

test('a user who may not save a position is told at the start', async ({ start, vhost }) => {
  const url = await vhost.user(vhost.name, 'secret');
  await (await start({ queues })).listen(named(), () => {}).then((listener) => listener.close());
  await vhost.permit(vhost.name, { write: '^amq\\.default$' });
  const error = await rejection((await start({ queues, url, declare: false })).listen(named(), () => {}));
  expect([error instanceof TopologyError, error.message]).toEqual([
    true,
    expect.stringContaining('events.totals.position'),
  ]);
});

test('receive() and purgeQueue() refuse a stream, and the connection stays', async ({ start, log }) => {
  const rabbit = await start({ queues });
  await expect(rabbit.template.receive('events')).rejects.toThrow('is a stream');
  await expect(rabbit.admin.purgeQueue('events')).rejects.toThrow('is a stream');
  expect(log.complaints).toEqual([]);
});

test('describe() shows the stream, with settings by id merged in', async ({ create }) => {
  const from = new Date('2026-03-01');
  const rabbit = create({ queues, listeners: { events: { stream: { from } } } });
  await rabbit.listen(named({ lastOffset }), () => {});
  await rabbit.listen({ queue: 'events', stream: {}, id: 'live' }, () => {});
  expect(await rabbit.describe()).toMatchObject({
    queues,
    listeners: [
      { stream: { reader: 'totals', from, lastOffset: true }, retry: { mode: 'local' }, recoverer: 'park' },
      { stream: { from: 'next', lastOffset: false } },
    ],
  });
});

test('the harness gives offsets, and the outcomes of a stream', async () => {
  const [harness, inbox] = [new RabbitHarness({ queues: [events, { name: 'q' }] }), new Inbox()];
  await harness.listen(named(), inbox.handler);
  await harness.listen({ queue: 'q' }, inbox.handler);
  await harness.listen({ queue: 'events', stream: {}, id: 'live', retry: false }, () =>
    Promise.reject(new Error('no')),
  );
  for (const options of [{}, {}, { offset: 7 }, {}, { queue: 'events.totals' }])
    await harness.deliver('events', 'a', options);
  expect(offsetsOf(inbox)).toEqual([0, 1, 7, 8, undefined]);
  expect(await harness.deliver('live', 'a')).toMatchObject({ status: 'dropped' });
  await expect(harness.deliver('q', 'a', { offset: 1 })).rejects.toThrow('have no offset');
});
