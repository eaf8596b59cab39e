import { RabbitListener, SendTo } from 'leveret';
import { expect } from 'vitest';
import { eventually, rejection } from '../support/index.js';
import { withEachClient } from './foreign-tests.js';
import { Order, order, replies, work } from './shop.js';

const DIRECT = 'amq.rabbitmq.reply-to';

withEachClient((test) => {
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

    await eventually(() => expect(targets).toEqual([{ exchange: '', routingKey: `${DIRECT}.g1h2/AA==` }]));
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
});
