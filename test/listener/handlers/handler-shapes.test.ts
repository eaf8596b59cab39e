import 'reflect-metadata';
import { Message, RabbitListener } from 'leveret';
import { expect } from 'vitest';
import { eventually, json, test } from '../../support/index.js';

const queue = { name: 'q' };
function* plain() {}
async function* asynchronous() {}
const batch = { size: 2, timeout: 50 };

test.for(Object.entries({ plain, asynchronous }))(
  'a handler that is a generator (%s) is refused',
  async ([, handler], { create }) => {
    class Service {
      *work() {}
    }
    const method = { ...Object.getOwnPropertyDescriptor(Service.prototype, 'work'), value: handler };
    Object.defineProperty(Service.prototype, 'work', method);
    RabbitListener({ queue, type: Object })(Service.prototype, 'work', method);

    await expect(create().listen({ queue }, handler)).rejects.toThrow(/the handler is a generator/);
    await expect(async () => create({ services: [new Service()] }).start()).rejects.toThrow(/is a generator/);
  },
);

test.for([
  ['a wrapped generator', {}, () => plain()],
  ['a generator behind a promise', {}, async () => asynchronous()],
  ['a wrapped generator with a batch', { batch }, () => asynchronous()],
  ['a wrapped generator under manual acks', { acknowledgeMode: 'manual' }, () => plain()],
  [
    'a generator whose interceptor drops the result',
    { interceptors: [(_, next) => next().then(() => {})] },
    () => plain(),
  ],
  ['an interceptor that is a generator', { interceptors: [asynchronous] }, () => {}],
  ['a recoverer that is a generator', { retry: false, recoverer: asynchronous }, () => Promise.reject(new Error('no'))],
] as const)('the message of %s is parked', async ([, options, handler], { start, peer, log }) => {
  await (await start()).listen({ queue, ...options }, handler);

  await peer.put('q', 1);

  expect(json(await peer.take('q.dlq'))).toBe(1);
  await eventually(() => expect(log.text).toContain('returned a generator, so its body has not run'));
});

test('a batch that is set away from the handler is refused, and one beside it is not', async ({ start }) => {
  const rabbit = await start({ listener: { batch } });

  await rabbit.listen({ queue: { name: 'beside' }, batch }, () => {});

  await expect(rabbit.listen({ queue }, () => {})).rejects.toThrow('batch: a file or a default sets this');
});

test.for([{}, { orderBy: () => 1 }])(
  'an interceptor may call next() again, and the payload is as it first was (%#)',
  async (options, { start, peer }) => {
    const seen: string[] = [];
    const unwrap = ({ body, properties }: Message) => new Message(body.subarray(3), properties);
    const again = (_, next) => next().catch(() => next());
    const rabbit = await start();
    await rabbit.listen(
      { queue, type: Object, postProcessors: [unwrap], interceptors: [again], ...options },
      (order) => {
        seen.push(JSON.stringify(order));
        order.lines.pop();
        if (seen.length === 1) throw new Error('a deadlock');
      },
    );

    await peer.publish('', 'q', Buffer.from('v1:{"lines":[1]}'));

    await eventually(() => expect(seen).toEqual(['{"lines":[1]}', '{"lines":[1]}']));
  },
);

test("a multiple ack in a batch leaves the members from the listener's other queue open", async ({
  start,
  peer,
  vhost,
}) => {
  const rabbit = await start();
  const options = { id: 'both', queue: [{ name: 'good' }, { name: 'bad' }], concurrency: 2, retry: false } as const;
  await rabbit.listen(
    { ...options, acknowledgeMode: 'manual', batch: { size: 2, timeout: '1m' } },
    (_, [bad, good]) => {
      good!.ack({ multiple: true });
      bad!.fail(new Error('no'));
    },
  );

  await peer.put('bad', 'first');
  await vhost.reaches('bad', { ready: 0, unacked: 1 });
  await peer.put('good', 'second');

  expect(json(await peer.take('bad.dlq'))).toBe('first');
  await vhost.empties('good');
});

test('when next() is called again, a batch lacks the members that have been settled', async ({ start, peer }) => {
  const seen: unknown[] = [];
  const again = (_, next) => next().catch(() => next());
  const options = { queue, batch: { size: 3, timeout: '1m' }, retry: false, interceptors: [again] } as const;
  await (
    await start()
  ).listen(options, (payloads, [first, second]) => {
    if (seen.push(payloads) > 1) return;
    first!.ack();
    second!.fail(new Error('no'));
    throw new Error('a deadlock');
  });

  await peer.put('q', 1, 2, 3);

  expect(json(await peer.take('q.dlq'))).toBe(2);
  await eventually(() => expect(seen).toEqual([[1, 2, 3], [3]]));
});

test('a batch of unchecked payloads for a parameter that is no array is a warning', async ({ start, log }) => {
  class Service {
    work(_order: unknown) {}
  }
  Reflect.defineMetadata('design:paramtypes', [Object], Service.prototype, 'work');
  const method = Object.getOwnPropertyDescriptor(Service.prototype, 'work')!;
  RabbitListener({ queue, type: Object, batch })(Service.prototype, 'work', method);

  await start({ services: [new Service()] });

  expect(log.text).toContain('its parameter is not declared as an array');
});
