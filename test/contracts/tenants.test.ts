import { defineMessage, Queue, RabbitHandler, RabbitListener } from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import { expect } from 'vitest';
import { z } from 'zod';
import { Inbox, test } from '../support/index.js';

const exchange = { name: 'orders', type: 'topic' } as const;
const type = z.object({ tenant: z.string() });
const Placed = defineMessage({ exchange, key: 'order.{tenant}.placed', type });
const own = { name: 'acme', bindings: [{ exchange: 'orders', key: 'order.acme.placed' }] };

const keysOf = async (vhost) =>
  (await vhost.api('GET', `bindings/${vhost.name}/e/orders/q/acme`)).map(({ routing_key }) => routing_key).sort();

@Queue(own)
class Topology {}
class Billing {
  @RabbitListener({ queue: 'acme', message: Placed })
  charge() {}
}

test.for([
  ['in the listener', {}, own],
  ['in the options', { queues: [own] }, 'acme'],
  ['in a file', { listeners: { acme: { queue: own } } }, 'acme'],
  ['in a service that is read after the listener', { services: [new Topology()] }, 'acme'],
  ['in a later service', { services: [new Billing(), new Topology()] }, undefined],
] as const)('a queue with its own bindings %s gets no wildcard', async ([, options, queue], { create, vhost, log }) => {
  const rabbit = create(options);
  if (queue) await rabbit.listen({ queue, message: Placed }, () => {});

  await rabbit.start();

  expect(await keysOf(vhost)).toEqual(['order.acme.placed']);
  expect(log.complaints).toEqual([]);
});

test('the wildcard of an earlier release can be retired', async ({ start, vhost }) => {
  const wildcard = { exchange: 'orders', key: 'order.*.placed' };
  await (await start({ exchanges: [exchange], queues: [{ ...own, bindings: [...own.bindings, wildcard] }] })).stop();

  await (
    await start()
  ).listen(
    { queue: { ...own, bindings: [...own.bindings, { ...wildcard, retired: true }] }, message: Placed },
    () => {},
  );

  expect(await keysOf(vhost)).toEqual(['order.acme.placed']);
});

test("a binding to another exchange leaves the contract's binding, and one that cannot match is logged", async ({
  start,
  vhost,
  log,
}) => {
  const rabbit = await start();
  const other = { name: 'other', bindings: [{ exchange: 'orders', key: '*.acme.cancelled' }] };

  await rabbit.listen(
    { queue: { name: 'acme', bindings: [{ exchange: 'amq.topic', key: '#' }] }, message: Placed },
    () => {},
  );
  await rabbit.listen({ queue: other, message: Placed }, () => {});

  expect(await keysOf(vhost)).toEqual(['order.*.placed']);
  expect(log.complaints).toEqual([
    expect.stringContaining('"other" has its own bindings to "orders", and none matches'),
  ]);
});

test.for([
  ['v2', true, { result: 'v2' }],
  [undefined, true, { result: 'v1' }],
  ['v3', true, { result: 'default' }],
  ['v3', false, { status: 'parked' }],
] as const)('the type id %s selects among versions (with a default: %s)', async ([typeId, hasDefault, outcome]) => {
  const version = (id: string) => ({ message: defineMessage({ exchange, key: 'order', typeId: id, type: Object }) });
  @RabbitListener({ queue: { name: 'q' } })
  class Versions {
    @RabbitHandler(version('v1')) v1() {
      return 'v1';
    }
    @RabbitHandler(version('v2')) v2() {
      return 'v2';
    }
    @RabbitHandler({ key: 'other', default: hasDefault, type: Object }) other() {
      return 'default';
    }
  }
  const harness = new RabbitHarness({ services: [new Versions()] });

  expect(await harness.deliver('q', {}, { exchange: 'orders', routingKey: 'order', typeId })).toMatchObject(outcome);
});

test("a closed listener's queue is restored only if something else declares it or listens to it", async ({
  start,
  proxy,
  peer,
  vhost,
}) => {
  const bound = (name: string) => ({ name, bindings: [{ exchange: 'amq.topic', key: name }] });
  const rabbit = await start({ url: proxy.url, queues: [bound('configured')] });
  await rabbit.admin.declareQueue(bound('before'));
  const names = ['alone', 'configured', 'before', 'after', 'shared'];
  const listeners = await Promise.all(
    names.map((name) => rabbit.listen({ queue: bound(name), message: Placed }, () => {})),
  );
  await rabbit.admin.declareQueue(bound('after'));
  const inbox = new Inbox();
  await rabbit.listen({ id: 'second', queue: 'shared' }, inbox.handler);

  for (const listener of listeners) await listener.close();
  for (const name of names) await peer.channel.deleteQueue(name);
  proxy.cut();
  await rabbit.admin.queueInfo('shared');
  await rabbit.template.convertAndSend('amq.topic', 'shared', 1);

  await inbox.received(1);
  expect((await vhost.queueNames()).filter((name) => names.includes(name))).toEqual([
    'after',
    'before',
    'configured',
    'shared',
  ]);
  const bindings = await vhost.api('GET', `exchanges/${vhost.name}/orders/bindings/source`);
  expect(bindings.map(({ destination }) => destination)).toEqual(['shared']);
});

test("a queue that is bound by way of a tenant's exchange gets no wildcard", async ({ start, vhost }) => {
  const tenant = { name: 'acme', type: 'fanout', bindings: own.bindings } as const;
  const rabbit = await start({ exchanges: [exchange, tenant] });

  await rabbit.listen({ queue: { name: 'acme', bindings: [{ exchange: 'acme' }] }, message: Placed }, () => {});

  expect(await keysOf(vhost)).toEqual([]);
});

test('a queue that is defined elsewhere is not given a wildcard', async ({ start, create, vhost }) => {
  const running = await start({ exchanges: [exchange] });
  await (await running.listen({ queue: own, message: Placed }, () => {})).close();
  const starting = create();
  await starting.listen({ queue: 'acme', message: Placed }, () => {});

  for (const call of [() => starting.start(), () => running.listen({ queue: 'acme', message: Placed }, () => {})])
    await expect(call()).rejects.toThrow('does not define the queue "acme"');
  expect(await keysOf(vhost)).toEqual(['order.acme.placed']);
});
