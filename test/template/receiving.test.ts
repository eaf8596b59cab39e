import { ConnectionError, TopologyError, ValidationError } from 'leveret';
import { expect } from 'vitest';
import { z } from 'zod';
import { eventually, json, range, test } from '../support/index.js';

const queues = [{ name: 'q' }];

test('receive() takes one message, which stays open until it is settled', async ({ start, peer, vhost }) => {
  const { template } = await start({ queues });
  expect(await template.receive('q')).toBeUndefined();
  await peer.put('q', 1, 2);

  const delivery = (await template.receive('q'))!;

  expect(delivery).toMatchObject({ queue: 'q', routingKey: 'q', attempt: 1, redelivered: false });
  await vhost.reaches('q', { ready: 1, unacked: 1 });
  delivery.ack();
  await vhost.reaches('q', { ready: 1, unacked: 0 });
  expect(await peer.payloads('q')).toEqual([2]);
});

test('it waits up to its timeout, and leaves an auto-delete queue standing', async ({ start, peer }) => {
  const { template } = await start({ queues: [{ name: 'q', autoDelete: true }], template: { receiveTimeout: '1h' } });
  const waiting = template.receiveAndConvert('q');
  const since = performance.now();

  expect(await template.receive('q', { timeout: 200 })).toBeUndefined();
  expect(performance.now() - since).toBeGreaterThanOrEqual(200);
  await peer.put('q', 1);

  expect(await waiting).toBe(1);
});

test('a received message is requeued, retried and parked as in a listener', async ({ start, peer, vhost }) => {
  const { template } = await start({ queues });
  const next = async () => (await template.receive('q', { timeout: '20s' }))!;
  await peer.put('q', 1);

  (await next()).nack({ requeue: true });
  const requeued = await next();
  requeued.fail(new Error('Again'));
  const retried = await next();
  retried.nack();

  expect([requeued, retried]).toMatchObject([{ redelivered: true, attempt: 1 }, { attempt: 2 }]);
  await vhost.reaches('q.dlq', { ready: 1, unacked: 0 });
  await vhost.empties('q');
});

test('receiveAndConvert acks what it converts and parks the rest, before stop()', async ({ start, peer, vhost }) => {
  const rabbit = await start({ queues });
  await peer.put('q', 1, 'bad');

  expect(await rabbit.template.receiveAndConvert('q', { type: z.number() })).toBe(1);
  await expect(rabbit.template.receiveAndConvert('q', { type: z.number() })).rejects.toThrow(ValidationError);
  await rabbit.stop();

  await vhost.empties('q');
  expect(json(await peer.take('q.dlq'))).toBe('bad');
  expect(rabbit.health().warnings ?? []).toEqual([]);
});

test('concurrent calls on many queues each get a message of their own', async ({ start, peer, vhost }) => {
  const names = range(20).map((n) => `q${n}`);
  const { template } = await start({ queues: names.map((name) => ({ name })) });
  for (const name of names) await peer.put(name, 0, 1, 2, 3);
  const held = (await template.receive('q0'))!;

  for (const name of names.slice(1))
    expect(new Set(await Promise.all(range(4).map(() => template.receiveAndConvert(name))))).toEqual(new Set(range(4)));

  held.ack();
  await vhost.reaches('q0', { ready: 3, unacked: 0 });
  for (const name of names.slice(1)) await vhost.empties(name);
});

test('an open message goes back at a disconnect and at stop()', async ({ start, peer, proxy, vhost }) => {
  const rabbit = await start({ url: proxy.url, queues });
  await peer.put('q', 1);
  const first = (await rabbit.template.receive('q'))!;

  proxy.cut();
  await eventually(() => expect(first.signal.aborted).toBe(true));
  expect(await rabbit.template.receive('q', { timeout: '20s' })).toMatchObject({ redelivered: true });
  first.ack();
  await rabbit.stop();

  await vhost.reaches('q', { ready: 1, unacked: 0 });
  await expect(rabbit.template.receive('q')).rejects.toThrow(ConnectionError);
});

test('a missing queue is an error that names it, until it is there', async ({ start, peer }) => {
  const rabbit = await start();

  await expect(rabbit.template.receive('q')).rejects.toThrow(TopologyError);
  await expect(rabbit.template.receive('q')).rejects.toThrow('"q"');
  await rabbit.admin.declareQueue({ name: 'q' });
  await peer.put('q', 1);

  expect(await rabbit.template.receiveAndConvert('q')).toBe(1);
});

test('a stop right after many acks of a quorum queue loses none, and takes no other message', async ({
  start,
  peer,
}) => {
  const rabbit = await start({ queues: [{ name: 'q', type: 'quorum' }] });
  await peer.put('q', ...range(101));
  const deliveries = await Promise.all(range(100).map(() => rabbit.template.receive('q')));

  for (const delivery of deliveries) delivery!.ack();
  await rabbit.stop();

  const next = await peer.take('q');
  expect([json(next), next.fields.redelivered]).toEqual([100, false]);
  expect(await peer.payloads('q')).toEqual([]);
});
