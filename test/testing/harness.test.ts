import { createHook } from 'node:async_hooks';
import { once } from 'node:events';
import { IsInt } from 'class-validator';
import {
  ConversionError,
  gzip,
  Message,
  NonRetryableError,
  RabbitHandler,
  RabbitListener,
  RemoteError,
  ReplyTimeoutError,
  RetryAfterError,
  SendTo,
  ValidationError,
} from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import { expect, test } from 'vitest';
import { rejection, test as onBroker } from '../support/index.js';

const logger = { info() {}, warn() {}, error() {} };
const queue = { name: 'work' };
const boom = new Error('boom');
const throwing = (error: unknown) => () => Promise.reject(error);

class Order {
  @IsInt() quantity!: number;
}

@RabbitListener({ queue: 'orders' })
class Orders {
  @RabbitHandler({ key: 'order.placed', type: Order })
  @SendTo('billing', 'billed')
  placed(order: Order) {
    return { isOrder: order instanceof Order };
  }
}

async function listening(options: object, handler) {
  const harness = new RabbitHarness({ logger });
  await harness.listen({ id: 'work', queue, ...options }, handler);
  return harness;
}

test('dispatches, converts, validates, intercepts and replies, and opens no socket', async () => {
  const resources = new Set<string>();
  const hook = createHook({ init: (_, type) => void resources.add(type) }).enable();
  const harness = new RabbitHarness({
    logger,
    services: [Orders],
    resolve: () => new Orders(),
    interceptors: [async (_, next) => ({ wrapped: await next() })],
    template: { postProcessors: [gzip()] },
  });
  const routingKey = 'order.placed';
  const outcomes = [
    await harness.deliver('orders', { quantity: 1 }, { routingKey }),
    await harness.deliver('orders', { quantity: 'one' }, { routingKey }),
    await harness.deliver('orders', new Message(Buffer.from('{'), { contentType: 'application/json' }), { routingKey }),
    await harness.deliver('orders', { quantity: 1 }, { routingKey: 'other' }),
  ];
  hook.disable();

  const result = { wrapped: { isOrder: true } };
  expect(outcomes).toEqual([
    { status: 'handled', result },
    { status: 'parked', error: expect.any(ValidationError) },
    { status: 'parked', error: expect.any(ConversionError) },
    { status: 'parked', error: expect.objectContaining({ message: expect.stringContaining('other') }) },
  ]);
  expect(harness.sent).toMatchObject([{ exchange: 'billing', routingKey: 'billed', payload: result }]);
  expect([...resources]).toContain('PROMISE');
  expect([...resources].filter((type) => /TCP|ADDRINFO/.test(type))).toEqual([]);
});

const deadLettering = { queue: { name: 'work', deadLetter: { exchange: '', key: 'dead' } } };
const last = { attempt: 3 };

test.for([
  ['a first failure', {}, {}, { status: 'retried', delay: 1000 }],
  ['a second failure', {}, { attempt: 2 }, { status: 'retried', delay: 5000 }],
  ['a local retry', { retry: { mode: 'local', delay: '10m' } }, {}, { status: 'retried', delay: 600_000 }],
  ['the last failure', {}, last, { status: 'parked' }],
  ['a retry before dead-lettering', deadLettering, {}, { status: 'retried', delay: 1000 }],
  ['dead-lettering', deadLettering, last, { status: 'dead-lettered' }],
  ['rejecting', { recoverer: 'reject' }, last, { status: 'rejected' }],
  ['a recoverer', { recoverer: async () => {} }, last, { status: 'recovered' }],
  ['a recoverer that throws', { recoverer: throwing(new Error('too')) }, last, { status: 'parked' }],
  ['a temporary queue', { queue: {} }, last, { status: 'dropped' }],
  ['a request', { exposeErrors: true }, { request: true }, { status: 'answered' }],
] as const)('tells what becomes of a message: %s', async ([, listener, options, outcome]) => {
  const harness = await listening(listener, throwing(boom));
  expect(await harness.deliver('work', 1, options)).toEqual({ ...outcome, error: boom });
  expect(harness.sent.map(({ payload }) => payload)).toEqual(
    'request' in options ? [{ name: 'Error', message: 'boom' }] : [],
  );
});

test.for([
  ['an ack', (delivery) => delivery.ack(), { status: 'handled' }],
  ['nothing', () => 7, { status: 'open', result: 7 }],
  ['a requeue', (delivery) => delivery.nack({ requeue: true }), { status: 'requeued' }],
  ['a nack', (delivery) => delivery.nack(), { status: 'parked', error: expect.any(NonRetryableError) }],
  ['a wait of its own', throwing(new RetryAfterError('7s')), { status: 'retried', delay: 7000 }],
  ['a timeout', ({ signal }) => once(signal, 'abort'), { status: 'retried', error: { code: 'HANDLER_TIMEOUT' } }],
] as const)('follows a manual handler: %s', async ([, act, outcome]) => {
  const harness = await listening({ acknowledgeMode: 'manual', timeout: 20 }, (_, delivery) => act(delivery));
  expect(await harness.deliver('work', 1)).toMatchObject(outcome);
});

test('each member of a batch has its own outcome', async () => {
  const harness = await listening({ type: Order, batch: { size: 3 } }, (orders, deliveries) => {
    deliveries[1].fail(boom);
    return orders.length;
  });
  expect(await harness.deliverBatch('work', [{ quantity: 1 }, {}, { quantity: 3 }])).toEqual([
    { status: 'handled', result: 2 },
    { status: 'parked', error: expect.any(ValidationError) },
    { status: 'retried', error: boom, delay: 1000 },
  ]);
  await expect(harness.deliverBatch('work', [1, 2, 3, 4])).rejects.toThrow('takes 3 at a time');
});

test('notes delayed sends and committed ones, and routes none', async () => {
  let calls = 0;
  const { template, sent } = await listening({}, () => calls++);
  await template.convertAndSend('', 'work', 1, { delay: '1h' });
  await template.transaction((tx) => tx.convertAndSend('', 'work', 2));
  await rejection(template.transaction((tx) => tx.convertAndSend('', 'work', 3).then(throwing(boom))));

  expect(sent.map(({ payload, delay }) => [payload, delay])).toEqual([
    [1, 3_600_000],
    [2, undefined],
  ]);
  expect(calls).toBe(0);
});

test('a request gets its canned reply, or is told that there is none', async () => {
  const harness = new RabbitHarness({ logger });
  const ask = (options?: object) =>
    harness.template.convertSendAndReceive('', 'stock', 2, { replyType: Order, ...options });
  await expect(ask()).rejects.toThrow('harness.onRequest()');
  harness.onRequest(({ payload }) => ({ quantity: payload }));
  expect(await ask()).toStrictEqual(Object.assign(new Order(), { quantity: 2 }));
  harness.onRequest(throwing(boom));
  await expect(ask()).rejects.toBeInstanceOf(RemoteError);
  harness.onRequest(() => new Promise(() => {}));
  await expect(ask({ timeout: 5 })).rejects.toBeInstanceOf(ReplyTimeoutError);
});

test('a handler that never returns has the outcome of its timeout', { timeout: 5000 }, async () => {
  const harness = await listening({ timeout: 10 }, () => new Promise(() => {}));
  expect(await harness.deliver('work', 1)).toMatchObject({ status: 'retried', error: { code: 'HANDLER_TIMEOUT' } });
  expect(await harness.deliver('work', 1, { attempt: 3 })).toMatchObject({ status: 'parked' });
});

test('a message is dropped if its recoverer throws on a temporary queue', async () => {
  const options = { queue: {}, retry: false };
  const failing = await listening({ ...options, recoverer: throwing(boom) }, throwing(boom));
  const returning = await listening({ ...options, recoverer() {} }, throwing(boom));
  expect(await failing.deliver('work', 1)).toEqual({ status: 'dropped', error: boom });
  expect(await returning.deliver('work', 1)).toEqual({ status: 'recovered', error: boom });
});

test('says what it cannot do', async () => {
  const harness = await listening({}, () => {});
  await expect(harness.template.receive('work')).rejects.toThrow('no queues to receive from');
  await expect(harness.deliver('wrok', 1)).rejects.toThrow(/no listener has the id "wrok".*"work"/);
  await expect(harness.deliver('work', 1, { queue: 'other' })).rejects.toThrow('does not consume "other"');
  await expect(harness.deliver('work', 1, { attempt: 0 })).rejects.toThrow('attempt');
});

onBroker('reports the mistakes that an application reports', async ({ create }) => {
  const options = {
    services: [new Orders()],
    listeners: { nobody: {} },
    listener: { recoverer: 'dead-letter' },
    hartbeat: 1,
  } as const;
  const real = await rejection(create(options).start());
  expect(real.problems).toHaveLength(3);
  expect((await rejection(new RabbitHarness(options).start())).problems).toEqual(real.problems);
});
