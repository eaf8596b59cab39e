import { AsyncLocalStorage } from 'node:async_hooks';
import { Message, UnroutableError } from 'leveret';
import { expect } from 'vitest';
import { gate, rejection, test } from '../support/index.js';

const queues = [{ name: 'q' }];
const append = (digit) => (message) => new Message(Buffer.from(`${message.body}${digit}`), message.properties);

test("a call's post-processor runs first, then the template's, in order", async ({ start, peer }) => {
  const { template } = await start({ queues, template: { postProcessors: [async (m) => append(3)(m), append(4)] } });

  await template.convertAndSend('', 'q', 1, append(2));
  await template.convertAndSend('', 'q', 5, { postProcessor: append(2) });
  await template.send('', 'q', new Message(Buffer.from('6')));

  expect(await peer.payloads('q')).toEqual([1234, 5234, 634]);
});

test("a post-processor runs in its caller's async context", async ({ create, peer }) => {
  const tenant = new AsyncLocalStorage();
  const stamp = (message) => new Message(message.body, { headers: { tenant: tenant.getStore() } });
  const { template } = create({ queues, template: { postProcessors: [stamp] } });

  await Promise.all(['a', 'b'].map((name) => tenant.run(name, () => template.convertAndSend('', 'q', 1))));

  expect((await peer.drain('q')).map(({ properties }) => properties.headers!.tenant)).toEqual(['a', 'b']);
});

test('a send with an async post-processor takes its place when that finishes', async ({ start, peer }) => {
  const { template } = await start({ queues });
  const { opened, open } = gate();

  const slow = template.convertAndSend('', 'q', 'slow', (message) => opened.then(() => message));
  await template.convertAndSend('', 'q', 'quick');
  open();
  await slow;

  expect(await peer.payloads('q')).toEqual(['quick', 'slow']);
});

test('a post-processor that throws, or returns nothing, rejects the send', async ({ start, peer }) => {
  const { template } = await start({ queues });

  await expect(template.convertAndSend('', 'q', 1, () => Promise.reject(new Error('no')))).rejects.toThrow('no');
  await expect(template.convertAndSend('', 'q', 1, (() => {}) as never)).rejects.toThrow(/post-?processor/i);
  expect(await peer.payloads('q')).toEqual([]);
});

test('the deadline covers a post-processor, after which nothing is sent', async ({ start, peer }) => {
  const { template } = await start({ queues });
  const { opened, open } = gate();
  const postProcessor = (message) => opened.then(() => message);

  const error = await rejection(template.convertAndSend('', 'q', 'late', { postProcessor, timeout: 50 }));
  open();
  await template.convertAndSend('', 'q', 'marker', postProcessor);

  expect(error.outcome).toBe('not-sent');
  expect(await peer.payloads('q')).toEqual(['marker']);
});

test('convert() does all but the sending', async ({ create, proxy }) => {
  const { template } = create({ url: proxy.url, template: { headers: { a: 1 }, postProcessors: [append(2)] } });

  const { body, properties } = await template.convert(1, { correlationId: 'c' });

  expect(body.toString()).toBe('12');
  expect(properties).toMatchObject({ messageId: expect.any(String), correlationId: 'c', headers: { a: 1 } });
  expect(proxy.links.size).toBe(0);
});

test('interceptors nest around a send, may change its message, and see its outcome', async ({ start, peer }) => {
  const steps: unknown[] = [];
  const tracing = (name) => async (context, next) => {
    steps.push(`${name} ${context.exchange}/${context.routingKey}`);
    context.message.properties.headers[name] = true;
    await next().catch((error) => {
      steps.push(`${name} ${error.name}`);
      throw error;
    });
  };
  const { template } = await start({ queues, template: { interceptors: [tracing('outer'), tracing('inner')] } });

  await template.convertAndSend('', 'q', 1);
  expect((await peer.take('q')).properties.headers).toEqual({ outer: true, inner: true });
  steps.length = 0;

  await expect(template.convertAndSend('amq.topic', 'lost', 1)).rejects.toThrow(UnroutableError);
  expect(steps).toEqual([
    'outer amq.topic/lost',
    'inner amq.topic/lost',
    'inner UnroutableError',
    'outer UnroutableError',
  ]);
});
