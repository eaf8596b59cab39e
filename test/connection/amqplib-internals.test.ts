// Fails when amqplib changes what Leveret reaches into.
import { connect } from 'amqplib';
import { expect } from 'vitest';
import {
  callMethod,
  flushFrames,
  frameMaxOf,
  publishAsIs,
  selectConfirms,
  tuneConnection,
} from '../../packages/core/src/connection/amqplib-internals';
import { baseTest, eventually, range } from '../support/index.js';

const test = baseTest.extend({
  model: async ({ vhost }, use) => {
    const model = await connect(vhost.url, { noDelay: true });
    tuneConnection(model);
    await use(model);
    await model.close();
  },
}).concurrent;

test('the frames of one tick leave in few writes', async ({ model }) => {
  const channel = await model.createChannel();
  const { queue } = await channel.assertQueue('', { exclusive: true });
  const socket = model.connection.stream;
  const batches: number[] = [];
  const writev = socket._writev.bind(socket);
  socket._writev = (chunks, done) => (batches.push(chunks.length), writev(chunks, done));

  for (const _ of range(100)) channel.sendToQueue(queue, Buffer.from('x'));

  await eventually(async () => expect((await channel.checkQueue(queue)).messageCount).toBe(100));
  expect(Math.max(...batches)).toBeGreaterThanOrEqual(100);
});

test("a refused channel's id is not reused while its frames are queued, and is afterwards", async ({ model }) => {
  const doomed = await model.createChannel();
  doomed.on('error', () => {});
  const successor = new Promise((resolve) => doomed.on('close', () => resolve(model.createChannel())));

  for (const _ of range(5000)) doomed.publish('missing', '', Buffer.alloc(1000));

  expect((await successor).ch).not.toBe(doomed.ch);
  await eventually(async () => {
    const channel = await model.createChannel();
    await channel.close();
    expect(channel.ch).toBe(doomed.ch);
  });
});

test("the agreed frame size is the broker's default", ({ model }) => {
  expect(frameMaxOf(model)).toBe(131_072);
});

test('confirms arrive as events, with their sequence numbers', async ({ model }) => {
  const channel = await model.createChannel();
  await selectConfirms(channel);
  expect(channel.listenerCount('ack')).toBe(0);
  const confirmed = new Promise((resolve) => channel.on('ack', resolve));

  channel.sendToQueue('nowhere', Buffer.from('x'));

  expect(await confirmed).toMatchObject({ deliveryTag: 1 });
});

test('the ids of the transaction methods are right', async ({ model, peer }) => {
  await peer.channel.assertQueue('q');
  const channel = await model.createChannel();
  await callMethod(channel, 'txSelect');

  channel.sendToQueue('q', Buffer.from('"kept"'));
  expect((await channel.checkQueue('q')).messageCount).toBe(0);
  await callMethod(channel, 'txCommit');

  expect(await peer.payloads('q')).toEqual(['kept']);
});

test('flushFrames puts what publishAsIs queued on the socket within the tick', async ({ model, peer }) => {
  await peer.channel.assertQueue('q');
  const channel = await model.createChannel();
  const socket = model.connection.stream;
  const before = socket.bytesWritten;

  publishAsIs(channel, '', 'q', Buffer.from('1'), {});
  publishAsIs(channel, '', 'q', Buffer.from('2'), { appId: 'by way of amqplib' });
  expect(socket.bytesWritten).toBe(before);
  flushFrames(channel);

  expect(socket.bytesWritten).toBeGreaterThan(before);
  const closed = channel.close();
  expect(() => publishAsIs(channel, '', 'q', Buffer.from('3'), {})).toThrow('closing');
  await closed;
  expect(await peer.payloads('q')).toEqual([1, 2]);
});
