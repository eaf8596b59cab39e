import { ConnectionError, Message, RemoteError, ReplyTimeoutError, UnroutableError, ValidationError } from 'leveret';
import { expect } from 'vitest';
import { z } from 'zod';
import { eventually, HeldInbox, Inbox, json, range, rejection, test } from '../support/index.js';

const queue = { name: 'q' };
const queues = [queue];

test('1,000 concurrent requests each get their own reply', async ({ start, vhost }) => {
  const [server, client] = await Promise.all([start(), start()]);
  await server.listen({ queue, concurrency: 50 }, async (n) => {
    for (let turns = Number(n) % 7; turns > 0; turns--) await new Promise(setImmediate);
    return { of: n };
  });

  const replies = await Promise.all(range(1000).map((n) => client.template.convertSendAndReceive('', 'q', n)));

  expect(replies).toEqual(range(1000).map((n) => ({ of: n })));
  await vhost.empties('q');
});

test('a reply is converted and validated as its replyType', async ({ start }) => {
  const rabbit = await start();
  await rabbit.listen({ queue }, (at) => ({ at }));
  const replyType = z.object({ at: z.string().transform((text) => new Date(text)) });
  const ask = (at: unknown) => rabbit.template.convertSendAndReceive('', 'q', at, { replyType });

  expect(await ask(new Date(5))).toEqual({ at: new Date(5) });
  await expect(ask(5)).rejects.toThrow(ValidationError);
});

test('sendAndReceive takes and gives messages, and leaves the request as it was', async ({ start }) => {
  const rabbit = await start();
  await rabbit.listen({ queue, type: Buffer }, (bytes) => new Message(bytes.reverse(), { headers: { by: 'me' } }));
  const request = new Message(Buffer.from('abc'), { correlationId: 'mine' });

  const reply = await rabbit.template.sendAndReceive('', 'q', request);

  expect(reply.body.toString()).toBe('cba');
  expect(reply.properties).toMatchObject({ correlationId: 'mine', headers: { by: 'me' } });
  expect(request.properties).toEqual({ correlationId: 'mine', headers: {} });
});

test('nothing, null and other falsy results reach the caller as they are', async ({ start }) => {
  const results = [undefined, null, 0, false, ''];
  const rabbit = await start();
  await rabbit.listen({ queue }, (index) => results[Number(index)]);

  const replies = range(results.length).map((index) => rabbit.template.convertSendAndReceive('', 'q', index));

  expect(await Promise.all(replies)).toStrictEqual(results);
});

test.for([
  ['SOLD_OUT', 'SOLD_OUT'],
  [409, 'REMOTE'],
  [undefined, 'REMOTE'],
])(
  'a failure with the code %s is a RemoteError, and is not retried or parked',
  async ([given, code], { start, vhost }) => {
    const rabbit = await start();
    const inbox = new Inbox(function secretFrame() {
      throw Object.assign(new RangeError('None left'), { code: given });
    });
    await rabbit.listen({ queue }, inbox.handler);

    const error = await rejection(rabbit.template.convertSendAndReceive('', 'q', 1));

    expect(error).toBeInstanceOf(RemoteError);
    expect(error).toMatchObject({
      message: expect.not.stringContaining('None left'),
      remoteName: 'RangeError',
      remoteCode: given,
      code,
    });
    expect(error.stack + JSON.stringify(error.cause)).not.toContain('secretFrame');
    await rabbit.stop();
    expect(inbox.payloads).toEqual([1]);
    expect(await vhost.queueNames()).toEqual(['q', 'q.dlq']);
    for (const name of ['q', 'q.dlq']) await vhost.empties(name);
  },
);

test('an invalid request, an unwritable result, a timeout and a nack are each answered', async ({ start }) => {
  const rabbit = await start();
  await rabbit.listen({ queue, type: z.string(), timeout: 300, concurrency: 4 }, (what, delivery) => {
    if (what === 'nack') return delivery.nack();
    if (what === 'hang') return new Promise((resolve) => delivery.signal.addEventListener('abort', resolve));
    const loop = {};
    return Object.assign(loop, { loop });
  });

  const asked = [1, 'loop', 'hang', 'nack'].map((what) => rabbit.template.convertSendAndReceive('', 'q', what));
  const errors = await Promise.all(asked.map(rejection));

  expect(errors.map(({ code }) => code)).toEqual(['VALIDATION', 'CONVERSION', 'HANDLER_TIMEOUT', 'NON_RETRYABLE']);
  for (const error of errors) expect(error).toBeInstanceOf(RemoteError);
});

test("a recoverer's value is the reply; without one the caller gets the error", async ({ start, peer }) => {
  const rabbit = await start();
  const recoverer = (error, { message }) => {
    const what = JSON.parse(message.body);
    if (what === 'throw') throw error;
    return what === 'value' ? 'fallback' : undefined;
  };
  await rabbit.listen({ queue, recoverer, exposeErrors: true }, () => Promise.reject(new Error('Broken')));
  const ask = (what: string) => rabbit.template.convertSendAndReceive('', 'q', what);

  expect(await ask('value')).toBe('fallback');
  await expect(ask('nothing')).rejects.toThrow('Broken');
  await expect(ask('throw')).rejects.toThrow('Broken');
  expect(json(await peer.take('q.dlq'))).toBe('throw');
});

test('an interceptor may change the reply', async ({ start }) => {
  const rabbit = await start({ interceptors: [async (_, next) => ({ data: await next() })] });
  await rabbit.listen({ queue }, (n) => n);

  expect(await rabbit.template.convertSendAndReceive('', 'q', 1)).toEqual({ data: 1 });
});

test('a request that leads nowhere rejects at once, and spoils no other', async ({ start }) => {
  const rabbit = await start({ template: { replyTimeout: '1h' } });
  const inbox = new HeldInbox((n) => n);
  await rabbit.listen({ queue }, inbox.handler);
  const waiting = rabbit.template.convertSendAndReceive('', 'q', 1);
  await inbox.received(1);

  await expect(rabbit.template.convertSendAndReceive('', 'nobody', 2)).rejects.toThrow(UnroutableError);
  await expect(rabbit.template.convertSendAndReceive('missing', 'q', 3)).rejects.toMatchObject({ outcome: 'refused' });

  inbox.releaseAll();
  expect(await waiting).toBe(1);
});

test('a request that times out in its queue is never worked on', async ({ start, vhost }) => {
  const rabbit = await start({ queues });
  const error = await rejection(rabbit.template.convertSendAndReceive('', 'q', 'late', { timeout: 500 }));
  expect(error).toBeInstanceOf(ReplyTimeoutError);
  expect(error.message).toMatch(/"q".*500ms/);
  await vhost.empties('q');

  const inbox = new Inbox();
  await rabbit.listen({ queue }, inbox.handler);
  await rabbit.template.convertSendAndReceive('', 'q', 'next');

  expect(inbox.payloads).toEqual(['next']);
});

test('a request that times out in the prefetch window is never worked on', async ({ start, vhost, log }) => {
  const rabbit = await start();
  const inbox = new HeldInbox();
  await rabbit.listen({ queue }, inbox.handler);
  const first = rabbit.template.convertSendAndReceive('', 'q', 'first');
  await inbox.received(1);
  const late = rabbit.template.convertSendAndReceive('', 'q', 'late', { timeout: '2s' });
  await expect(late).rejects.toThrow(ReplyTimeoutError);
  await vhost.reaches('q', { ready: 0, unacked: 2 });

  inbox.releaseAll();
  await Promise.all([first, rabbit.template.convertSendAndReceive('', 'q', 'next')]);

  expect(inbox.payloads).toEqual(['first', 'next']);
  expect(log.complaints).toEqual([expect.stringContaining('a request whose caller had stopped waiting')]);
  await vhost.empties('q');
});

test('a signal gives a request up, and its late reply goes to no other', async ({ start }) => {
  const rabbit = await start();
  const inbox = new HeldInbox((n) => n);
  await rabbit.listen({ queue }, inbox.handler);
  const controller = new AbortController();
  const aborted = rejection(rabbit.template.convertSendAndReceive('', 'q', 1, { signal: controller.signal }));
  await inbox.received(1);

  controller.abort('enough');
  expect((await aborted).cause).toBe('enough');
  const next = rabbit.template.convertSendAndReceive('', 'q', 2);
  inbox.releaseAll();

  expect(await next).toBe(2);
});

test('a disconnect rejects an open request at once, and it is not sent again', async ({ start, proxy, peer }) => {
  const rabbit = await start({ url: proxy.url, queues, template: { replyTimeout: '1h' } });
  const open = rejection(rabbit.template.convertSendAndReceive('', 'q', 'open'));
  await peer.take('q');

  proxy.down();
  expect((await open).message).toContain('"q"');
  await eventually(() => expect(rabbit.health().status).toBe('down'));
  const next = rabbit.template.convertSendAndReceive('', 'q', 'next');
  proxy.resume();

  const request = await peer.take('q');
  expect(json(request)).toBe('next');
  const { replyTo, correlationId } = request.properties;
  await peer.publish('', replyTo, 'answer', { correlationId });
  expect(await next).toBe('answer');
});

test('a request whose confirm is lost is not sent again', async ({ start, proxy, peer }) => {
  const rabbit = await start({ url: proxy.url, queues });
  await expect(rabbit.template.convertSendAndReceive('', 'nobody', 0)).rejects.toThrow(UnroutableError);
  proxy.link('publishing').dropAnswers();
  const open = rejection(rabbit.template.convertSendAndReceive('', 'q', 'once'));
  await peer.take('q');

  proxy.cut();

  expect(await open).toMatchObject({ outcome: 'unknown' });
  await expect(rabbit.template.convertSendAndReceive('', 'nobody', 0)).rejects.toThrow(UnroutableError);
  expect(await peer.payloads('q')).toEqual([]);
});

test('stop() rejects an open request at once', async ({ start, peer }) => {
  const rabbit = await start({ queues, template: { replyTimeout: '1h' } });
  const open = rejection(rabbit.template.convertSendAndReceive('', 'q', 1));
  await peer.take('q');

  await rabbit.stop({ timeout: '1h' });

  expect(await open).toBeInstanceOf(ConnectionError);
  expect((await open).message).toMatch(/"q".*stopped/);
});

test('a handler that finishes during stop() still replies', async ({ start }) => {
  const [server, client] = await Promise.all([start(), start()]);
  const inbox = new HeldInbox((n) => n);
  await server.listen({ queue }, inbox.handler);
  const reply = client.template.convertSendAndReceive('', 'q', 1);
  await inbox.received(1);

  const stopped = server.stop();
  inbox.releaseAll();
  await stopped;

  expect(await reply).toBe(1);
});

test('options that a request cannot have, and a correlation id in use, are refused', async ({ start, peer }) => {
  const { template } = await start({ queues });
  const ask = (options: object) => rejection(template.convertSendAndReceive('', 'q', 1, options));
  void ask({ correlationId: 'taken' });
  await peer.take('q');

  for (const options of [{ replyTo: 'x' }, { delay: 100 }, { expiration: 100 }, { correlationId: 'taken' }]) {
    const message = expect.stringContaining(Object.keys(options)[0]!);
    expect(await ask(options)).toMatchObject({ outcome: 'not-sent', message });
  }
});

test('a late reply does not answer the next request with the same correlationId', async ({ start }) => {
  const [rabbit, seen] = [await start(), [] as unknown[]];
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await rabbit.listen({ queue }, async (n, { message }) => {
    seen.push(message.properties.correlationId);
    await released;
    return { of: n };
  });
  const ask = (n: number, signal?: AbortSignal) =>
    rabbit.template.convertSendAndReceive('', 'q', n, { correlationId: 'order-1', signal });
  const giveUp = new AbortController();
  const first = rejection(ask(1, giveUp.signal));
  await eventually(() => expect(seen).toHaveLength(1));
  giveUp.abort();
  await first;

  const second = ask(2);
  release();

  expect(await second).toEqual({ of: 2 });
  expect(seen).toEqual(['order-1', 'order-1']);
});
