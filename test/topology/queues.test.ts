import { PublishError } from 'leveret';
import { expect } from 'vitest';
import { eventually, Inbox, json, rejection, test } from '../support/index.js';

test('a queue is classic and durable by default, and a plain client can declare it too', async ({
  start,
  vhost,
  peer,
}) => {
  await start({ queues: [{ name: 'q' }] });

  const queue = await vhost.queue('q');
  expect(queue).toMatchObject({ type: 'classic', durable: true, exclusive: false, auto_delete: false });
  // RabbitMQ 4 records the type itself.
  expect({ 'x-queue-type': 'classic', ...queue.arguments }).toEqual({ 'x-queue-type': 'classic' });
  await peer.channel.assertQueue('q', { durable: true });
});

test('each option becomes its argument, and no other is added', async ({ start, vhost }) => {
  await start({
    exchanges: [{ name: 'dead' }],
    queues: [
      {
        name: 'q',
        type: 'classic',
        messageTtl: '15m',
        expires: '7d',
        maxLength: 10,
        maxLengthBytes: 2048,
        overflow: 'reject-publish',
        maxPriority: 5,
        deadLetter: { exchange: 'dead', key: 'late' },
        singleActiveConsumer: true,
        arguments: { team: 'sales' },
      },
    ],
  });

  expect((await vhost.queue('q')).arguments).toEqual({
    'x-queue-type': 'classic',
    'x-message-ttl': 900_000,
    'x-expires': 604_800_000,
    'x-max-length': 10,
    'x-max-length-bytes': 2048,
    'x-overflow': 'reject-publish',
    'x-max-priority': 5,
    'x-dead-letter-exchange': 'dead',
    'x-dead-letter-routing-key': 'late',
    'x-single-active-consumer': true,
    team: 'sales',
  });
});

test('a quorum queue is declared as one, and carries messages', async ({ start, vhost }) => {
  const rabbit = await start({ queues: [{ name: 'q', type: 'quorum' }] });
  const inbox = new Inbox();
  await rabbit.listen({ queue: 'q' }, inbox.handler);

  await rabbit.template.convertAndSend('', 'q', 1);

  expect(await inbox.received(1)).toEqual([1]);
  expect((await vhost.queue('q')).arguments).toEqual({ 'x-queue-type': 'quorum' });
});

test('an exclusive queue goes with the application', async ({ start, vhost }) => {
  const rabbit = await start({ queues: [{ name: 'mine', exclusive: true, durable: false }] });
  expect(await vhost.queue('mine')).toMatchObject({ exclusive: true, durable: false });

  await rabbit.stop();

  await eventually(async () => expect(await vhost.queueNames()).toEqual([]));
});

test('an auto-delete queue goes with its last consumer, and comes back with it', async ({ start, vhost, peer }) => {
  const rabbit = await start();
  const inbox = new Inbox();
  const listener = await rabbit.listen({ queue: { name: 'brief', autoDelete: true } }, inbox.handler);

  await listener.stop();
  await eventually(async () => expect(await vhost.queueNames()).toEqual([]));

  await listener.start();
  await peer.put('brief', 1);
  expect(await inbox.received(1)).toEqual([1]);
});

test('an unused queue expires', async ({ start, vhost }) => {
  await start({ queues: [{ name: 'brief', expires: '500ms' }, { name: 'lasting' }] });

  await eventually(async () => expect(await vhost.queueNames()).toEqual(['lasting']));
});

test('maxPriority lets urgent messages overtake', async ({ start, peer }) => {
  const { template } = await start({ queues: [{ name: 'q', maxPriority: 9 }] });

  for (const priority of [1, 9, 0, 5]) await template.convertAndSend('', 'q', priority, { priority });

  expect(await peer.payloads('q')).toEqual([9, 5, 1, 0]);
});

test('maxLengthBytes drops the oldest messages', async ({ start, peer }) => {
  const { template } = await start({ queues: [{ name: 'q', maxLengthBytes: 8 }] });

  for (const fourBytes of [1000, 2000, 3000]) await template.convertAndSend('', 'q', fourBytes);

  expect(await peer.payloads('q')).toEqual([2000, 3000]);
});

test('a full reject-publish queue refuses the send', async ({ start, peer }) => {
  const { template } = await start({ queues: [{ name: 'q', maxLength: 1, overflow: 'reject-publish' }] });
  await template.convertAndSend('', 'q', 1);

  const error = await rejection(template.convertAndSend('', 'q', 2));

  expect(error).toBeInstanceOf(PublishError);
  expect(error.outcome).toBe('refused');
  expect(await peer.payloads('q')).toEqual([1]);
});

test('a single-active queue feeds one listener, and the next when that one stops', async ({ start, peer, vhost }) => {
  const rabbit = await start({ queues: [{ name: 'q', singleActiveConsumer: true }] });
  const [first, second] = [new Inbox(), new Inbox()];
  const active = await rabbit.listen({ id: 'first', queue: 'q' }, first.handler);
  await rabbit.listen({ id: 'second', queue: 'q' }, second.handler);

  await peer.put('q', 1, 2, 3);
  expect(await first.received(3)).toEqual([1, 2, 3]);
  await vhost.empties('q');
  await active.stop();
  await peer.put('q', 4);

  expect(await second.received(1)).toEqual([4]);
});

const deadLettering = (options) => ({
  exchanges: [{ name: 'dead' }],
  queues: [
    { name: 'q', deadLetter: { exchange: 'dead', key: 'gone' }, ...options },
    { name: 'graveyard', bindings: [{ exchange: 'dead', key: 'gone' }] },
  ],
});

const death = (message) => [json(message), message.properties.headers['x-first-death-reason']];

test("a message is dead-lettered when the queue's TTL ends", async ({ start, peer }) => {
  const { template } = await start(deadLettering({ messageTtl: '50ms' }));

  await template.convertAndSend('', 'q', 1);

  expect(death(await peer.take('graveyard'))).toEqual([1, 'expired']);
});

test('a message is dead-lettered when its own TTL ends, if that is the shorter', async ({ start, peer }) => {
  const { template } = await start(deadLettering({ messageTtl: '1h' }));

  await template.convertAndSend('', 'q', 'brief', { expiration: '50ms' });
  await template.convertAndSend('', 'q', 'lasting');

  expect(death(await peer.take('graveyard'))).toEqual(['brief', 'expired']);
  expect(await peer.payloads('q')).toEqual(['lasting']);
});

test('a message is dead-lettered when the queue overflows', async ({ start, peer }) => {
  const { template } = await start(deadLettering({ maxLength: 2 }));

  for (const n of [1, 2, 3]) await template.convertAndSend('', 'q', n);

  expect(death(await peer.take('graveyard'))).toEqual([1, 'maxlen']);
  expect(await peer.payloads('q')).toEqual([2, 3]);
});

test('a message is dead-lettered when it is rejected', async ({ start, peer }) => {
  const rabbit = await start(deadLettering({}));
  await rabbit.listen({ queue: 'q', recoverer: 'reject' }, (_, delivery) => delivery.nack());

  await peer.put('q', 1);

  expect(death(await peer.take('graveyard'))).toEqual([1, 'rejected']);
});
