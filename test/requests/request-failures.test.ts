import { BadRequestException, InternalServerErrorException } from '@nestjs/common';
import { defineMessage, NonRetryableError, RemoteError, RetryAfterError, ValidationError } from 'leveret';
import { expect } from 'vitest';
import { z } from 'zod';
import { eventually, gate, Inbox, json, rejection, test } from '../support/index.js';

const queue = { name: 'q' };
const text = 'select secret';

test.for([
  ['an Error', new Error(text), {}, false],
  ['a string', text, {}, false],
  ["another library's ValidationError", Object.assign(new Error(text), { name: 'ValidationError' }), {}, false],
  ['an HttpException 500', new InternalServerErrorException(text), {}, false],
  ['an HttpException 400', new BadRequestException(text), {}, true],
  ['a NonRetryableError', new NonRetryableError(text), {}, true],
  ['a RetryAfterError', new RetryAfterError('1s', text), {}, true],
  ['a ValidationError', new ValidationError(text), {}, true],
  ['an error with expose', Object.assign(new Error(text), { expose: true }), {}, true],
  ['an Error under exposeErrors', new Error(text), { exposeErrors: true }, true],
] as const)(
  'the text of %s reaches the caller or only the log',
  async ([, thrown, options, isShown], { start, log }) => {
    const rabbit = await start();
    await rabbit.listen({ queue, ...options }, () => Promise.reject(thrown));

    const error = await rejection(rabbit.template.convertSendAndReceive('', 'q', 1));

    expect(error).toBeInstanceOf(RemoteError);
    expect(error.message.includes(text)).toBe(isShown);
    expect(log.text).toContain(text);
  },
);

test("the caller is not told why the handler's own send was invalid", async ({ start }) => {
  const Internal = defineMessage({ exchange: '', key: 'other', type: z.object({ internalField: z.int() }) });
  const rabbit = await start();
  await rabbit.listen({ queue }, () => rabbit.template.publish(Internal, {}));

  const error = await rejection(rabbit.template.convertSendAndReceive('', 'q', 1));

  expect(error).toBeInstanceOf(RemoteError);
  expect(error.message).not.toContain('internalField');
});

test('a request that fails after its deadline is parked, with no retry', async ({ start, peer }) => {
  const callerGone = gate();
  const inbox = new Inbox(() => callerGone.opened.then(() => Promise.reject(new Error('half done'))));
  const rabbit = await start();
  await rabbit.listen({ queue }, inbox.handler);

  await expect(rabbit.template.convertSendAndReceive('', 'q', 1, { timeout: 1000 })).rejects.toThrow('got no reply');
  callerGone.open();

  expect((await peer.take('q.dlq')).properties.headers).toMatchObject({
    'x-exception-message': 'half done',
    'retry-count': 0,
  });
  expect(inbox.payloads).toEqual([1]);
});

const fromSlowClock = {
  replyTo: 'replies',
  expiration: 20_000,
  headers: { 'x-leveret-deadline': Date.now() - 60_000 },
};

test("a first delivery is handled although its caller's clock is slow", async ({ start, peer }) => {
  await (await start({ queues: [{ name: 'replies' }] })).listen({ queue }, () => 'done');

  await peer.publish('', 'q', 1, fromSlowClock);

  expect(json(await peer.take('replies'))).toBe('done');
});

test('a redelivery that is past its deadline is dropped', async ({ start, peer, log }) => {
  const rabbit = await start({ queues: [queue] });
  await peer.publish('', 'q', 1, fromSlowClock);
  peer.channel.nack((await peer.channel.get('q')) as never);
  const inbox = new Inbox();

  await rabbit.listen({ queue: 'q' }, inbox.handler);

  await eventually(() => expect(log.text).toContain('a request whose caller had stopped waiting'));
  expect(inbox.payloads).toEqual([]);
});

test('an exception that a Spring listener returns is a RemoteError', async ({ start, peer }) => {
  const rabbit = await start({ queues: [queue] });
  const asking = rejection(rabbit.template.convertSendAndReceive('', 'q', 1));
  const { replyTo, correlationId } = (await peer.take('q')).properties;

  await peer.publish(
    '',
    replyTo,
    { value: null, exception: { stackTrace: [], message: 'no such product' } },
    {
      correlationId,
      headers: { __TypeId__: 'org.springframework.amqp.support.converter.RemoteInvocationResult' },
    },
  );

  expect(await asking).toMatchObject({ name: 'RemoteError', message: 'no such product' });
});
