// Fails when amqplib changes what Leveret reaches into.
import { connect } from 'amqplib';
import { expect } from 'vitest';
import { driverOf } from '../../packages/core/src/connection/amqplib-internals';
import { baseTest, eventually, range } from '../support/index.js';

const test = baseTest.extend({
  amqplib: async ({ vhost }, use) => {
    const model = await connect(vhost.url, { noDelay: true });
    await use(model);
    await model.close();
  },
  model: async ({ amqplib }, use) => {
    await use({ ...driverOf(amqplib, () => {}), connection: amqplib.connection });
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

test('a second cancel of one consumer is ignored', async ({ model, peer }) => {
  await peer.channel.assertQueue('q');
  const [channel, received] = [await model.createChannel(), [] as unknown[]];
  const fields = await channel.consume('q', (message) => received.push(message));

  for (const _ of range(2)) channel.emit('cancel', fields);

  expect(received).toEqual([null]);
});

test("the agreed frame size is the broker's default", ({ model }) => {
  expect(model.frameMax).toBe(131_072);
});

test('confirms arrive as events, with their sequence numbers', async ({ model }) => {
  const channel = await model.createChannel();
  await channel.callMethod('confirmSelect');
  expect(channel.listenerCount('ack')).toBe(0);
  const confirmed = new Promise((resolve) => channel.on('ack', resolve));

  channel.sendToQueue('nowhere', Buffer.from('x'));

  expect(await confirmed).toMatchObject({ deliveryTag: 1 });
});

test('the ids of the transaction methods are right', async ({ model, peer }) => {
  await peer.channel.assertQueue('q');
  const channel = await model.createChannel();
  await channel.callMethod('txSelect');

  channel.sendToQueue('q', Buffer.from('"kept"'));
  expect((await channel.checkQueue('q')).messageCount).toBe(0);
  await channel.callMethod('txCommit');

  expect(await peer.payloads('q')).toEqual(['kept']);
});

test('flush puts what publishAsIs queued on the socket within the tick', async ({ model, peer }) => {
  await peer.channel.assertQueue('q');
  const channel = await model.createChannel();
  const socket = model.connection.stream;
  const before = socket.bytesWritten;

  channel.publishAsIs('', 'q', Buffer.from('1'), {});
  channel.publishAsIs('', 'q', Buffer.from('2'), { appId: 'by way of amqplib' });
  expect(socket.bytesWritten).toBe(before);
  channel.flush();

  expect(socket.bytesWritten).toBeGreaterThan(before);
  const closed = channel.close();
  expect(() => channel.publishAsIs('', 'q', Buffer.from('3'), {})).toThrow('closing');
  await closed;
  expect(await peer.payloads('q')).toEqual([1, 2]);
});
