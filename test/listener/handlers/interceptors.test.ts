import { AsyncLocalStorage } from 'node:async_hooks';
import { ConversionError, Message } from 'leveret';
import { expect } from 'vitest';
import { Inbox, json, test } from '../../support/index.js';

const queue = { name: 'q' };

test("the application's interceptors wrap the listener's, and all see the result", async ({ start, peer, vhost }) => {
  const steps: string[] = [];
  const tracing = (name) => async (context, next) => {
    steps.push(`${name}: ${context.listenerId} got ${context.deliveries.map(({ message }) => message.body)}`);
    const result = await next();
    steps.push(`${name}: ${result}`);
    return result;
  };
  const rabbit = await start({ interceptors: [tracing('outer')] });
  await rabbit.listen({ id: 'billing', queue, interceptors: [tracing('inner')] }, () => 'done');

  await peer.put('q', 7);

  await vhost.empties('q');
  expect(steps).toEqual(['outer: billing got 7', 'inner: billing got 7', 'inner: done', 'outer: done']);
});

test("a handler runs in its interceptor's async context", async ({ start, peer, vhost }) => {
  const tenant = new AsyncLocalStorage();
  const seen: unknown[] = [];
  const rabbit = await start({
    interceptors: [({ deliveries }, next) => tenant.run(deliveries[0]!.headers.tenant, next)],
  });
  await rabbit.listen({ queue }, () => void seen.push(tenant.getStore()));

  await Promise.all(['a', 'b'].map((name) => peer.publish('', 'q', 1, { headers: { tenant: name } })));

  await vhost.empties('q');
  expect(seen).toEqual(['a', 'b']);
});

test('an interceptor wraps decoding, and may swallow its failure', async ({ start, peer, vhost }) => {
  const errors: unknown[] = [];
  const rabbit = await start({ interceptors: [(_, next) => next().catch((error) => void errors.push(error))] });
  await rabbit.listen({ queue }, () => {});

  await peer.publish('', 'q', Buffer.from('{'), { contentType: 'application/json' });

  await vhost.empties('q');
  expect(errors).toEqual([expect.any(ConversionError)]);
  expect(await peer.payloads('q.dlq')).toEqual([]);
});

test('an interceptor that throws fails the message before the handler', async ({ start, peer }) => {
  const inbox = new Inbox();
  const interceptors = [() => Promise.reject(new Error('denied'))];
  await (await start()).listen({ queue, retry: false, interceptors }, inbox.handler);

  await peer.put('q', 1);

  expect((await peer.take('q.dlq')).properties.headers).toMatchObject({ 'x-exception-message': 'denied' });
  expect(inbox.payloads).toEqual([]);
});

const append = (digit) => (message) => new Message(Buffer.from(`${message.body}${digit}`), message.properties);

test('post-processors run in order, before decoding', async ({ start, peer }) => {
  const inbox = new Inbox();
  const postProcessors = [async (message) => append(2)(message), append(3)];
  await (await start()).listen({ queue, postProcessors }, inbox.handler);

  await peer.put('q', 1);

  expect(await inbox.received(1)).toEqual([123]);
});

test.for(['broker', 'local'] as const)(
  'a %s retry, and the parked copy, start from the message as it came',
  async (mode, { start, peer }) => {
    const inbox = new Inbox(() => Promise.reject(new Error('no')));
    const inPlace = (message) => Object.assign(message, { body: append(2)(message).body });
    const retry = { mode, attempts: 2, delay: 10 };
    await (await start()).listen({ queue, retry, postProcessors: [inPlace] }, inbox.handler);

    await peer.put('q', 1);

    expect(json(await peer.take('q.dlq'))).toBe(1);
    expect(inbox.payloads).toEqual([12, 12]);
  },
);
