import { expect } from 'vitest';
import { Inbox } from '../support/index.js';
import { withEachClient } from './foreign-tests.js';
import { NO_ENCODING, Order, order, work } from './shop.js';

withEachClient((test) => {
  test('a bomb, a Java object and a malformed producer batch are parked by name, and the next message is handled', async ({
    start,
    foreign,
  }) => {
    const inbox = new Inbox();
    await (await start()).listen({ queue: work, type: Order }, inbox.handler);

    const bomb = { repeat: 101 * 1024, compress: 'gzip', contentEncoding: 'gzip, UTF-8' };
    await foreign.publish('work', ' '.repeat(1024), bomb);
    await foreign.publish('work', '{}', { contentType: 'application/x-java-serialized-object', ...NO_ENCODING });
    await foreign.publish('work', '{}', { headers: { springBatchFormat: 'lengthHeader4' } });
    await foreign.publish('work', '{"quantity":1}');

    const parked = [await foreign.take('work.dlq'), await foreign.take('work.dlq'), await foreign.take('work.dlq')];
    expect(parked.map(({ headers }) => headers['x-exception-message'])).toEqual([
      expect.stringMatching(/over 104857600 bytes.*limits\.maxDecompressedBytes/),
      expect.stringMatching(/serialized Java object.*JacksonJsonMessageConverter/),
      expect.stringMatching(/producer batch that cannot be split/),
    ]);
    expect(parked[0].contentEncoding).toBe('gzip, UTF-8');
    expect(await inbox.received(1)).toEqual([order(1)]);
  });

  test("a failed message is parked with Spring's headers, capped in bytes", async ({ start, foreign }) => {
    const inbox = new Inbox(() => Promise.reject(new Error('野'.repeat(2000))));
    const queue = { ...work, bindings: [{ exchange: 'shop', key: 'order.placed' }] };
    const rabbit = await start({ exchanges: [{ name: 'shop' }] });
    await rabbit.listen({ queue, type: Order, retry: { attempts: 3, delay: 10 } }, inbox.handler);

    // The sender's own count is not one of this listener's attempts.
    await foreign.publish('order.placed', '{"quantity":1}', { exchange: 'shop', headers: { 'retry-count': 1 } });

    const { text, headers } = await foreign.take('work.dlq');
    expect(text).toBe('{"quantity":1}');
    expect(inbox.deliveries.map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
    expect(headers).toMatchObject({
      'x-exception-message': expect.stringMatching(/^野野野/),
      'x-exception-stacktrace': expect.stringMatching(/^Error: 野/),
      'x-original-exchange': 'shop',
      'x-original-routingKey': 'order.placed',
      'retry-count': 2,
    });
    expect(Buffer.byteLength(headers['x-exception-message'])).toBeLessThanOrEqual(4096);
    expect(Buffer.byteLength(headers['x-exception-stacktrace'])).toBeLessThanOrEqual(4096);
    expect(headers).not.toHaveProperty('x-death');
  });

  test('a delayed message arrives under its own key, with x-death and no x-delay', async ({ start, foreign }) => {
    const { template } = await start({ queues: [work] });
    await template.convertAndSend('', 'work', order(1), { delay: 100 });

    const { text, key, headers } = await foreign.take('work');
    expect({ text, key }).toEqual({ text: '{"quantity":1}', key: 'work' });
    expect(headers).not.toHaveProperty('x-delay');
    expect(headers).toHaveProperty('x-death');
  });
});
