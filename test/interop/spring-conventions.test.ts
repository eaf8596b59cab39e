import { IsInt } from 'class-validator';
import { deflate, gzip, MessageType, RabbitHandler, RabbitListener, SendTo } from 'leveret';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { baseTest, Inbox, rejection } from '../support/index.js';
import { ClientProcess, CLIENTS, ForeignClient } from './foreign-client.js';

const DIRECT = 'amq.rabbitmq.reply-to';
const NO_ENCODING = { contentEncoding: undefined };
const work = { name: 'work' };
const replies = { name: 'replies' };

@MessageType('order', 'com.example.Order')
class Order {
  @IsInt() quantity!: number;
}

@MessageType('refund')
class Refund {}

const order = (quantity: number) => Object.assign(new Order(), { quantity });

for (const { name, packages, isInstalled, command } of CLIENTS) {
  if (!isInstalled) {
    const cure = `On Debian or Ubuntu: apt-get install ${packages}`;
    if (process.env.LEVERET_REQUIRE_INTEROP) throw new Error(`The interop tests need ${name}. ${cure}`);
    process.stderr.write(`SKIPPED: the interop tests with ${name}, which is not installed. ${cure}\n`);
  }

  describe.skipIf(!isInstalled)(`with ${name}`, () => {
    let client: ClientProcess;
    beforeAll(() => void (client = new ClientProcess(command)));
    afterAll(() => client.stop());

    const test = baseTest.extend<{ foreign: ForeignClient }>({
      foreign: async ({ vhost }, use) => {
        const foreign = new ForeignClient(client, vhost.url);
        await use(foreign);
        await foreign.close();
      },
    }).concurrent;

    test('an event goes out as persistent JSON with its type id, and a string is quoted', async ({
      start,
      foreign,
    }) => {
      const { template } = await start({ queues: [work] });
      const { messageId } = await template.convertAndSend('', 'work', order(2));
      await template.convertAndSend('', 'work', 'Grüße, 野兔');
      await template.convertAndSend('', 'work', [order(1)], {
        typeId: 'java.util.ArrayList',
        headers: { __ContentTypeId__: 'order' },
      });

      expect(await foreign.take('work')).toMatchObject({
        text: '{"quantity":2}',
        contentType: 'application/json',
        contentEncoding: 'UTF-8',
        deliveryMode: 2,
        messageId,
        headers: { __TypeId__: 'order' },
      });
      expect((await foreign.take('work')).text).toBe('"Grüße, 野兔"');
      expect(await foreign.take('work')).toMatchObject({
        text: '[{"quantity":1}]',
        headers: { __TypeId__: 'java.util.ArrayList', __ContentTypeId__: 'order' },
      });
    });

    test('a type id or an alias selects the handler, and collections reach the default', async ({ start, foreign }) => {
      const inbox = new Inbox();
      @RabbitListener({ queue: work })
      class Shop {
        @RabbitHandler({ type: Order })
        order(payload: Order) {
          inbox.payloads.push(['order', payload]);
        }
        @RabbitHandler({ type: Refund })
        refund(payload: Refund) {
          inbox.payloads.push(['refund', payload]);
        }
        @RabbitHandler({ type: Object, default: true })
        other(payload: unknown) {
          inbox.payloads.push(['other', payload]);
        }
      }
      await start({ services: [new Shop()] });

      const send = (text, __TypeId__, more = {}) => foreign.publish('work', text, { headers: { __TypeId__, ...more } });
      await send('{"quantity":1}', 'order');
      await send('{"quantity":2}', 'com.example.Order');
      await send('{}', 'refund');
      await send('[{"quantity":3}]', 'java.util.ArrayList', { __ContentTypeId__: 'order' });
      await send('{"a":4}', 'java.util.HashMap', { __KeyTypeId__: 'java.lang.String', __ContentTypeId__: 'int' });
      await send('"text"', 'java.lang.String');

      expect(await inbox.received(6)).toStrictEqual([
        ['order', order(1)],
        ['order', order(2)],
        ['refund', new Refund()],
        ['other', [{ quantity: 3 }]],
        ['other', { a: 4 }],
        ['other', 'text'],
      ]);
    });

    test("JSON is read in each content type, charset and compression, as the listener's type", async ({
      start,
      foreign,
    }) => {
      const forms = [
        { headers: { __TypeId__: 'refund' } },
        { contentType: 'application/vnd.shop+json' },
        { contentType: 'application/octet-stream', ...NO_ENCODING },
        { contentType: undefined, ...NO_ENCODING },
        { charset: 'ISO-8859-1', contentEncoding: 'ISO-8859-1' },
        { charset: 'UTF-16BE', contentEncoding: 'UTF-16BE' },
        { charset: 'UTF-16', contentEncoding: 'UTF-16' },
        { charset: 'ISO-8859-1', contentType: 'application/json; charset=ISO-8859-1', ...NO_ENCODING },
        { contentType: 'application/json; charset=ISO-8859-1' },
        { compress: 'gzip', contentEncoding: 'gzip, UTF-8', headers: { springAutoDecompress: true } },
        { compress: 'gzip', contentEncoding: 'gzip:UTF-8' },
        { compress: 'gzip', contentEncoding: 'gzip' },
        { compress: 'deflate', contentEncoding: 'deflate, UTF-8' },
        { compress: 'deflate', contentEncoding: 'deflate, ISO-8859-1', charset: 'ISO-8859-1' },
      ];
      const inbox = new Inbox();
      await (await start()).listen({ queue: work, type: Order }, inbox.handler);

      for (const [index, form] of forms.entries()) {
        await foreign.publish('work', `{"quantity":${index},"unknown":"Grüße"}`, form);
      }

      expect(await inbox.received(forms.length)).toStrictEqual(
        forms.map((_, index) => Object.assign(order(index), { unknown: 'Grüße' })),
      );
      expect(inbox.deliveries[0]!.message.properties.messageId).toBeUndefined();
    });

    test("text and bytes pass both ways, as with Spring's default converter", async ({ start, foreign }) => {
      const { template } = await start({ queues: [work, replies] });
      await foreign.publish('work', 'Grüße', { contentType: 'text/plain' });
      await foreign.publish('work', 'abc', { contentType: 'application/octet-stream', ...NO_ENCODING });
      await template.convertAndSend('', 'replies', 'Grüße', { contentType: 'text/plain' });
      await template.convertAndSend('', 'replies', Buffer.from('abc'));

      expect(await template.receiveAndConvert('work')).toBe('Grüße');
      expect(await template.receiveAndConvert('work')).toEqual(Buffer.from('abc'));
      expect(await foreign.take('replies')).toMatchObject({ text: 'Grüße', contentType: 'text/plain' });
      expect(await foreign.take('replies')).toMatchObject({ text: 'abc', contentType: 'application/octet-stream' });
    });

    test('what gzip() and deflate() write is marked so that Spring would decompress it', async ({ start, foreign }) => {
      const { template } = await start({ queues: [work] });
      for (const [codec, postProcessor] of Object.entries({ gzip: gzip(), deflate: deflate() })) {
        await template.convertAndSend('', 'work', { text: 'Grüße' }, { postProcessor });
        expect(await foreign.take('work')).toMatchObject({
          text: '{"text":"Grüße"}',
          contentEncoding: `${codec}, UTF-8`,
          headers: { springAutoDecompress: true },
        });
      }
    });

    test('a bomb, a Java object and a producer batch are parked by name, and the next message is handled', async ({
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
        expect.stringMatching(/springBatchFormat.*BatchingRabbitTemplate/),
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

    test('a reply follows each form of replyTo', async ({ start, foreign }) => {
      const rabbit = await start({
        exchanges: [{ name: 'answers' }],
        queues: [{ ...replies, bindings: [{ exchange: 'answers', key: 'mine' }] }],
      });
      await rabbit.listen({ queue: work, type: Order }, ({ quantity }) => order(quantity * 2));

      for (const replyTo of ['replies', '/replies', 'answers/mine', 'direct://answers/mine', DIRECT]) {
        await foreign.publish('work', '{"quantity":21}', { replyTo, correlationId: replyTo, messageId: 'other' });
        expect(await foreign.take(replyTo === DIRECT ? DIRECT : 'replies')).toMatchObject({
          text: '{"quantity":42}',
          exchange: replyTo.includes('answers') ? 'answers' : '',
          correlationId: replyTo,
          headers: { __TypeId__: 'order' },
        });
      }
    });

    test('a replyTo that starts like a direct one is a queue name, even with a slash', async ({ start, foreign }) => {
      const targets: object[] = [];
      // No broker makes such a name on demand, so the reply is looked at on its way out.
      const record = async ({ exchange, routingKey }) => void targets.push({ exchange, routingKey });
      const rabbit = await start({ template: { interceptors: [record] } });
      await rabbit.listen({ queue: work }, () => 'done');

      await foreign.publish('work', '{}', { replyTo: `${DIRECT}.g1h2/AA==` });

      await expect
        .poll(() => targets, { timeout: 20_000 })
        .toEqual([{ exchange: '', routingKey: `${DIRECT}.g1h2/AA==` }]);
    });

    test('with no correlation id a reply carries the message id, and with no replyTo it goes to @SendTo', async ({
      start,
      foreign,
    }) => {
      class Shop {
        @RabbitListener({ queue: work, type: Order })
        @SendTo('', 'replies')
        count({ quantity }: Order) {
          return quantity;
        }
      }
      await start({ queues: [replies], services: [new Shop()] });

      await foreign.publish('work', '{"quantity":1}', { messageId: 'first', replyTo: DIRECT });
      await foreign.publish('work', '{"quantity":2}', { messageId: 'second' });

      expect(await foreign.take(DIRECT)).toMatchObject({ text: '1', correlationId: 'first' });
      expect(await foreign.take('replies')).toMatchObject({ text: '2', correlationId: 'second' });
    });

    test('null, no result and a failure send the caller nothing', async ({ start, foreign }) => {
      const outcomes = { null: () => null, none: () => {}, fail: () => Promise.reject(new Error('No')), ok: () => 1 };
      const rabbit = await start({ queues: [replies] });
      await rabbit.listen({ queue: work, type: String, retry: false }, (outcome) => outcomes[outcome]());
      const ask = (id: string) => foreign.publish('work', `"${id}"`, { replyTo: 'replies', correlationId: id });

      for (const id of ['null', 'none', 'fail']) await ask(id);
      expect(await foreign.take('work.dlq')).toMatchObject({ correlationId: 'fail', replyTo: 'replies' });
      await ask('ok');

      // Replies keep their order, so any earlier one would come first.
      expect(await foreign.take('replies')).toMatchObject({ correlationId: 'ok', text: '1' });
    });

    test('a request gets a foreign reply, decompressed and validated', async ({ start, foreign }) => {
      const { template } = await start({ queues: [work] });
      const ask = () => template.convertSendAndReceive('', 'work', order(1), { replyType: Order });
      const answer = async (text: string, options = {}) => {
        const { replyTo, correlationId, ...request } = await foreign.take('work');
        expect(request).toMatchObject({ text: '{"quantity":1}', headers: { __TypeId__: 'order' } });
        await foreign.publish(replyTo, text, {
          correlationId,
          headers: { __TypeId__: 'com.example.Other' },
          ...options,
        });
      };

      const [plain] = await Promise.all([ask(), answer('{"quantity":2}')]);
      const [packed] = await Promise.all([
        ask(),
        answer('{"quantity":3}', { compress: 'gzip', contentEncoding: 'gzip' }),
      ]);
      const [error] = await Promise.all([rejection(ask()), answer('{"quantity":"many"}')]);

      expect([plain, packed]).toStrictEqual([order(2), order(3)]);
      expect(error).toMatchObject({ name: 'ValidationError', message: expect.stringContaining('quantity') });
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
}
