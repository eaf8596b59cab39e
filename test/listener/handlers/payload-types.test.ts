import { IsInt } from 'class-validator';
import { Header, MessageType, Queue, RabbitHandler, RabbitListener, SendTo, type Delivery } from 'leveret';
import { expect } from 'vitest';
import { eventually, json, rejection, test } from '../../support/index.js';

const queue = { name: 'q', bindings: [{ exchange: 'amq.topic', key: '#' }] };

@MessageType('placed', 'com.acme.Placed')
class Placed {
  @IsInt() n!: number;
}

@MessageType('paid')
class Paid {
  @IsInt() n!: number;
}

const typed = (id: string) => ({ headers: { __TypeId__: id } });

test('one consumer serves all methods: by key, by type id, then the default', async ({ start, peer }) => {
  const calls: unknown[] = [];
  @Queue(queue)
  @RabbitListener()
  class Orders {
    @RabbitHandler({ default: true, type: Object })
    other({ n }) {
      calls.push(['other', n]);
    }

    @RabbitHandler({ key: ['urgent.*', 'vip.#'] })
    urgent(paid: Paid) {
      calls.push(['urgent', paid.n, paid.constructor]);
    }

    @RabbitHandler()
    placed(@Header('__TypeId__') id: string, placed: Placed) {
      calls.push(['placed', placed.n, id]);
    }
  }
  await start({ services: [new Orders()] });

  await peer.publish('amq.topic', 'urgent.x', { n: 1 }, typed('placed'));
  await peer.publish('amq.topic', 'vip', { n: 2 });
  await peer.publish('amq.topic', 'urgent.x.y', { n: 3 }, typed('com.acme.Placed'));
  await peer.publish('amq.topic', 'x', { n: 4 }, typed('paid'));

  await eventually(() => expect(calls).toHaveLength(4));
  expect(calls).toEqual([
    ['urgent', 1, Paid],
    ['urgent', 2, Paid],
    ['placed', 3, 'com.acme.Placed'],
    ['other', 4],
  ]);
  expect(await peer.consumers('q')).toBe(1);
});

test('a retried or delayed message finds its method, and no match is parked at once', async ({ start, peer }) => {
  const calls: string[] = [];
  const record = (method: string, { attempt }: Delivery) => {
    calls.push(`${method} ${attempt}`);
    if (attempt === 1) throw new Error('Again');
  };
  @RabbitListener({ queue, retry: { delay: 20 } })
  class Orders {
    @RabbitHandler({ key: 'order.placed' })
    placed(_: Placed, delivery: Delivery) {
      record('placed', delivery);
    }

    @RabbitHandler()
    paid(_: Paid, delivery: Delivery) {
      record('paid', delivery);
    }
  }
  const { template } = await start({ services: [new Orders()] });

  await template.convertAndSend('amq.topic', 'order.placed', { n: 1 }, { delay: 100 });
  await template.convertAndSend('amq.topic', 'x', Object.assign(new Paid(), { n: 2 }), { delay: 100 });
  await template.convertAndSend('amq.topic', 'stray', { n: 3 });

  await eventually(() => expect(calls.toSorted()).toEqual(['paid 1', 'paid 2', 'placed 1', 'placed 2']));
  const parked = await peer.take('q.dlq');
  expect(json(parked)).toEqual({ n: 3 });
  expect(parked.properties.headers).toMatchObject({
    'retry-count': 0,
    'x-exception-message': expect.stringContaining('No @RabbitHandler takes the key "stray"'),
  });
});

/** A service whose class and methods get these decorators, with no compiler to object. */
function service(onClass, ...onMethods) {
  class Service {
    a() {}
    b() {}
  }
  const { prototype } = Service;
  onMethods.forEach((decorators, index) => {
    const name = 'ab'[index]!;
    for (const each of decorators) each(prototype, name, Object.getOwnPropertyDescriptor(prototype, name));
  });
  for (const each of onClass) each(Service);
  return new Service();
}

const listener = (options?: object) => RabbitListener({ queue, ...options });
const handler = (options?: object) => RabbitHandler(options);
const batch = { size: 10 };
const keyed = [handler({ key: 'k' })];
const twice = (options: object) => service([listener()], [handler(options)], [handler(options)]);
const alone = (options: object, ...more) => service([], [listener(options), ...more]);

class TakesOne {
  @RabbitListener({ queue })
  a(_placed: Placed) {}
}

test('each mistake fails start(), naming the place and the fix', async ({ start }) => {
  const mistakes: [object, RegExp, object?][] = [
    [service([listener()]), /Service.*no method has @RabbitHandler\. Add/],
    [service([], keyed), /Service\.a.*its class has no @RabbitListener\. Add/],
    [service(keyed), /Service.*goes on a method/],
    [service([listener({ type: Paid })], keyed), /Service.*type.*Move it/],
    [service([RabbitListener()], keyed), /Service.*queue/],
    [service([listener()], [handler({ type: Object })]), /Service\.a.*no message would select it\. Set/],
    [service([listener()], [handler({ keys: 'k' })]), /Service\.a.*keys.*"key"/],
    [twice({ key: 'k' }), /Service\.b.*key "k" is taken by a/],
    [twice({ type: Paid }), /Service\.b.*type id "paid" is taken by a/],
    [twice({ default: true }), /Service\.b.*default is taken by a/],
    [service([listener({ batch })], keyed), /Service.*cannot be split/],
    [service([], [SendTo('', 'x')]), /Service\.a.*nothing calls it\. Add/],
    [alone({}, SendTo('', 'x'), SendTo('', 'y')), /Service\.a.*twice\. Keep one/],
    [alone({}, SendTo('')), /Service\.a.*has no destination\. Name/],
    [alone({}, SendTo('results')), /Service\.a.*exchange "results", which does not exist\. Declare/],
    [alone({}, SendTo('${unset.exchange}')), /Service\.a.*unset\.exchange/],
    [alone({ batch }, SendTo('', 'x')), /Service\.a.*a batch has no reply/],
    [alone({ batch, orderBy: String }), /Service\.a.*cannot have orderBy/],
    [alone({ batch, concurrency: 2, prefetch: 19 }), /Service\.a.*Raise it to 20/],
    [alone({ batch: {} }), /Service\.a.*size/],
    [alone({ batch: { size: 0 } }), /Service\.a.*size/],
    [alone({ orderBy: 'id' }), /Service\.a.*orderBy.*function/],
    [alone({ rateLimit: { max: 1 } }), /Service\.a.*per/],
    [alone({ rateLimit: { max: 0, per: '1s' } }), /Service\.a.*max/],
    [new TakesOne(), /TakesOne\.a.*would receive an array\. Declare/, { listener: { batch } }],
  ];

  for (const [each, expected, options] of mistakes)
    expect((await rejection(start({ services: [each], ...options }))).message).toMatch(expected);
});
