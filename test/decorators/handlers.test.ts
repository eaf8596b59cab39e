import { IsInt } from 'class-validator';
import { ConfigError, Ctx, Exchange, Header, Headers, Payload, Queue, RabbitListener, type Delivery } from 'leveret';
import { expect } from 'vitest';
import { eventually, Inbox, rejection, test } from '../support/index.js';

const queue = { name: 'q' };

class Order {
  @IsInt() quantity!: number;
}

class Recorder {
  readonly inbox = new Inbox();
}

test('topology stacks on classes and methods, and the reflected parameter is the type', async ({ start, peer }) => {
  @Exchange({ name: 'orders', type: 'topic' })
  @Queue({ name: 'billing', bindings: [{ exchange: 'orders', key: 'order.*' }] })
  @Queue({ name: 'audit', bindings: [{ exchange: 'all' }] })
  class Billing extends Recorder {
    @Exchange({ name: 'all', type: 'fanout', bindings: [{ exchange: 'orders', key: '#' }] })
    @RabbitListener({ queue: 'billing' })
    charge(order: Order, delivery: Delivery) {
      this.inbox.handler(order, delivery);
    }
  }
  const billing = new Billing();
  await start({ services: [billing] });

  for (const quantity of ['two', 2]) await peer.publish('orders', 'order.placed', { quantity });

  expect((await billing.inbox.delivery()).routingKey).toBe('order.placed');
  expect(billing.inbox.payloads).toStrictEqual([Object.assign(new Order(), { quantity: 2 })]);
  expect((await peer.take('billing.dlq')).properties.headers).toMatchObject({ 'x-exception-type': 'ValidationError' });
  expect(await peer.payloads('audit')).toHaveLength(2);
});

test('parameter decorators pick, in any order', async ({ start, peer }) => {
  const calls: unknown[][] = [];
  class Billing {
    @RabbitListener({ queue })
    charge(
      @Header('tenant') tenant: string,
      @Ctx() delivery: Delivery,
      @Payload() order: Order,
      @Headers() headers: object,
      @Header('toString') absent?: string,
    ) {
      calls.push([tenant, delivery.queue, order, headers, absent]);
    }
  }
  await start({ services: [new Billing()] });

  await peer.publish('', 'q', { quantity: 2 }, { headers: { tenant: 'acme' } });

  await eventually(() => expect(calls).toEqual([['acme', 'q', expect.any(Order), { tenant: 'acme' }, undefined]]));
});

test('a listener with no queue takes the @Queue on its method, named or not', async ({ start, peer }) => {
  class News extends Recorder {
    @Queue({ name: 'archive', bindings: [{ exchange: 'amq.fanout' }] })
    @RabbitListener({})
    archive(text: string, delivery: Delivery) {
      this.inbox.handler(`archived ${text}`, delivery);
    }

    @RabbitListener({})
    @Queue({ bindings: [{ exchange: 'amq.fanout' }] })
    show(text: string, delivery: Delivery) {
      this.inbox.handler(`shown ${text}`, delivery);
    }
  }
  const news = new News();
  await start({ services: [news] });

  await peer.publish('amq.fanout', '', 'hello');

  expect(new Set(await news.inbox.received(2))).toEqual(new Set(['archived hello', 'shown hello']));
});

test('listeners stack on one method, and listeners.<id> beats the decorator', async ({ start, peer }) => {
  class Billing {
    @RabbitListener({ queue: { name: 'a' }, autoStartup: false })
    @RabbitListener({ queue: { name: 'b' }, autoStartup: false })
    charge(_order: Order) {}
  }

  await start({ services: [new Billing()], listeners: { b: { autoStartup: true } } });

  expect([await peer.consumers('a'), await peer.consumers('b')]).toEqual([0, 1]);
});

test('a subclass inherits listeners and nothing of its siblings, and its override runs', async ({
  start,
  peer,
  vhost,
}) => {
  @Queue(queue)
  class Base extends Recorder {
    @RabbitListener({ queue: 'q' })
    charge(_order: Order, _delivery: Delivery) {}
  }
  class Derived extends Base {
    override charge(order: Order, delivery: Delivery) {
      this.inbox.handler(order, delivery);
    }
  }
  @Queue({ name: 'siblings' })
  class Sibling extends Base {}
  const derived = new Derived();
  await start({ services: [derived] });

  await peer.put('q', { quantity: 1 });

  expect(await derived.inbox.received(1)).toEqual([expect.any(Order)]);
  expect(await vhost.queueNames()).toEqual(['q', 'q.dlq']);
  await start({ services: [new Sibling()] });
  expect(await vhost.queueNames()).toContain('siblings');
});

test('placeholders come from properties, then the environment, then their default', async ({ start, peer, vhost }) => {
  Object.assign(process.env, { LEVERET_TEST_STAGE: 'beaten', LEVERET_TEST_REGION: 'eu' });
  @Exchange({ name: '${LEVERET_TEST_STAGE}.orders' })
  @Queue({
    name: '${LEVERET_TEST_STAGE}.${LEVERET_TEST_REGION}.${team:billing}',
    bindings: [{ exchange: '${LEVERET_TEST_STAGE}.orders', key: ['${order.key}'] }],
  })
  class Billing extends Recorder {
    @RabbitListener({ queue: 'prod.${LEVERET_TEST_REGION:us}.billing' })
    charge(order: Order, delivery: Delivery) {
      this.inbox.handler(order, delivery);
    }
  }
  const billing = new Billing();
  const rabbit = await start({
    services: [billing],
    queues: [{ name: '${LEVERET_TEST_STAGE}.audit' }],
    properties: { LEVERET_TEST_STAGE: 'prod', 'order.key': 'placed' },
  });
  await rabbit.listen({ queue: { name: '${order.key}', exclusive: true } }, () => {});

  await peer.publish('prod.orders', 'placed', { quantity: 1 });

  expect((await billing.inbox.delivery()).queue).toBe('prod.eu.billing');
  expect(await vhost.queueNames()).toEqual(['${order.key}', 'prod.audit', 'prod.eu.billing', 'prod.eu.billing.dlq']);
});

interface Shape {
  quantity: number;
}

class OfInterface {
  @RabbitListener({ queue })
  charge(_order: Shape) {}
}

class OfArray {
  @RabbitListener({ queue })
  charge(_orders: Order[]) {}
}

// As esbuild leaves it: decorated, with no parameter types.
class OfEsbuild {
  charge(_order: Order) {}
}
Reflect.decorate([RabbitListener({ queue }) as MethodDecorator], OfEsbuild.prototype, 'charge', {
  value: Reflect.get(OfEsbuild.prototype, 'charge'),
});

test.for([OfInterface, OfArray, OfEsbuild].map((Service) => ({ name: Service.name, Service })))(
  'with no usable parameter type, start() fails and says what to add: $name',
  async ({ Service }, { start }) => {
    const error = await rejection(start({ services: [new Service()] }));

    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toContain(`${Service.name}.charge`);
    expect(error.message).toContain('Add "type"');
  },
);

test("an overriding listener does not inherit its parent's parameter decorators", async ({ start, peer }) => {
  class Parent extends Recorder {
    @RabbitListener({ queue, type: Object })
    handle(@Header('tenant') _tenant: unknown, @Payload() _payload: unknown) {}
  }
  class Child extends Parent {
    @RabbitListener({ queue, type: Object })
    override handle(payload: unknown, delivery: Delivery) {
      this.inbox.handler(payload, delivery);
    }
  }
  const child = new Child();
  await start({ services: [child] });

  await peer.publish('', 'q', 1, { headers: { tenant: 'acme' } });

  expect(await child.inbox.received(1)).toEqual([1]);
});

test('a wrapped method with no emitted type is refused like any other', async ({ start }) => {
  class Wrapped {
    handle(..._args: unknown[]) {}
  }
  RabbitListener({ queue })(Wrapped.prototype, 'handle', Object.getOwnPropertyDescriptor(Wrapped.prototype, 'handle')!);

  await expect(start({ services: [new Wrapped()] })).rejects.toThrow('emitted no type');
});
