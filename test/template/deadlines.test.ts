import { PublishError } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, range, rejection, baseTest } from '../support/index.js';

const queues = [{ name: 'q' }];

/** Starts an application, and takes the broker away from it. */
const test = baseTest.extend('offline', ({ start, proxy }) => async (template = {}) => {
  const rabbit = await start({ url: proxy.url, queues, template });
  const disconnected = events(rabbit, 'disconnected');
  proxy.down();
  await eventually(() => expect(disconnected).toHaveLength(2));
  return rabbit;
}).concurrent;

test('sends wait while the broker is away, and then go in order', async ({ offline, proxy, peer }) => {
  const { template } = await offline();

  const sends = range(20).map((n) => template.convertAndSend('', 'q', n));
  proxy.resume();
  await Promise.all(sends);

  expect(await peer.payloads('q')).toEqual(range(20));
});

test('a send that timed out while waiting is not-sent, and never goes later', async ({ offline, proxy, peer }) => {
  const { template } = await offline({ timeout: 50 });

  const patient = template.convertAndSend('', 'q', 'patient', { timeout: '1m' });
  const error = await rejection(template.convertAndSend('', 'q', 'late'));
  proxy.resume();
  await Promise.all([patient, template.convertAndSend('', 'q', 'marker', { timeout: '1m' })]);

  expect(error).toBeInstanceOf(PublishError);
  expect(error.outcome).toBe('not-sent');
  expect(await peer.payloads('q')).toEqual(['patient', 'marker']);
});

test('a signal withdraws a waiting send, or stops one from starting', async ({ offline, proxy, peer }) => {
  const { template } = await offline();
  const controller = new AbortController();
  const { signal } = controller;

  const waiting = rejection(template.convertAndSend('', 'q', 'waiting', { signal }));
  controller.abort(new Error('client left'));
  expect(await waiting).toMatchObject({ outcome: 'not-sent', cause: signal.reason });

  proxy.resume();
  await template.convertAndSend('', 'q', 'first');
  expect(await rejection(template.convertAndSend('', 'q', 'aborted', { signal }))).toMatchObject({
    outcome: 'not-sent',
  });
  await template.convertAndSend('', 'q', 'last');
  expect(await peer.payloads('q')).toEqual(['first', 'last']);
});

test('a full buffer rejects at once, and has room again when it has drained', async ({ offline, proxy, peer }) => {
  const { template } = await offline({ bufferBytes: 250_000, timeout: '1h' });
  const send = (n) => template.convertAndSend('', 'q', Buffer.alloc(100_000, n));

  const fitting = [send(1), send(2)];
  const error = await rejection(send(3));
  proxy.resume();
  await Promise.all(fitting);
  await Promise.all([send(4), send(5)]);

  expect(error).toMatchObject({ outcome: 'not-sent', message: expect.stringContaining('bufferBytes') });
  expect((await peer.drain('q')).map(({ content }) => content[0])).toEqual([1, 2, 4, 5]);
});

test('stop() settles the sends that still wait', async ({ offline }) => {
  const rabbit = await offline({ timeout: '1h' });
  const waiting = rejection(rabbit.template.convertAndSend('', 'q', 1));

  await rabbit.stop({ timeout: 50 });

  expect(await waiting).toMatchObject({ outcome: 'not-sent' });
});

test('a send whose confirm never comes has an unknown outcome', async ({ start, proxy, peer }) => {
  const { template } = await start({ url: proxy.url, queues });
  await template.convertAndSend('', 'q', 1);
  proxy.link('publishing').dropAnswers();

  const error = await rejection(template.convertAndSend('', 'q', 2, { timeout: 200 }));

  expect(error.outcome).toBe('unknown');
  await eventually(async () => expect((await peer.channel.checkQueue('q')).messageCount).toBe(2));
  proxy.link('publishing').cut();
});

test('a send that was in flight at a cut goes again under the same id', async ({ start, proxy, peer }) => {
  const { template } = await start({ url: proxy.url, queues });
  await template.convertAndSend('', 'nowhere', 0, { mandatory: false });
  proxy.link('publishing').dropAnswers();

  const sent = template.convertAndSend('', 'q', 1);
  const first = await peer.take('q');
  proxy.link('publishing').cut();

  expect(await sent).toEqual({ messageId: first.properties.messageId });
  expect((await peer.take('q')).properties.messageId).toBe(first.properties.messageId);
});

test('a send that was in flight at a cut, and then times out, has an unknown outcome', async ({
  start,
  proxy,
  peer,
}) => {
  const { template } = await start({ url: proxy.url, queues });
  await template.convertAndSend('', 'nowhere', 0, { mandatory: false });
  proxy.link('publishing').dropAnswers();

  const error = rejection(template.convertAndSend('', 'q', 1, { timeout: '2s' }));
  await peer.take('q');
  proxy.down();

  expect(await error).toMatchObject({ outcome: 'unknown' });
});
