import { deflate, gzip, RabbitHandler, RabbitListener } from 'leveret';
import { expect } from 'vitest';
import { Inbox } from '../support/index.js';
import { withEachClient } from './foreign-tests.js';
import { NO_ENCODING, Order, order, Refund, replies, work } from './shop.js';

withEachClient((test) => {
  test('an event goes out as persistent JSON with its type id, and a string is quoted', async ({ start, foreign }) => {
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
    await (await start()).listen({ queue: work, type: Order, unknownProperties: 'keep' }, inbox.handler);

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
});
