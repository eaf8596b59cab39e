import { ConnectionError, Queue, RabbitListener, type RabbitTemplate } from 'leveret';
import { expect } from 'vitest';
import { eventually, events, Inbox, json, rejection, test } from '../support/index.js';

const queue = { name: 'q' };

test('connect() declares, and start() consumes and logs each listener', async ({ create, peer, log }) => {
  class Order {}
  const rabbit = create({ queues: [{ name: 'invoices' }] });
  await rabbit.listen({ id: 'billing', queue: 'invoices', type: Order }, () => {});
  expect(rabbit.health().status).toBe('down');

  await rabbit.connect();
  expect(await peer.consumers('invoices')).toBe(0);

  await Promise.all([rabbit.start(), rabbit.start()]);
  expect(await peer.consumers('invoices')).toBe(1);
  expect(log.lines.filter((line) => /^info: .*billing.*invoices.*Order/s.test(line))).toHaveLength(1);
  expect(log.complaints).toEqual([]);
  expect(rabbit.health()).toMatchObject({
    status: 'up',
    connections: { publishing: { status: 'up' }, consuming: { status: 'up' } },
    listeners: [{ id: 'billing', queues: ['invoices'], status: 'up' }],
  });
});

test('publishing and consuming have a named connection each', async ({ create, proxy }) => {
  const rabbit = create({ url: proxy.url, connectionName: 'billing-7' });
  const connected = events(rabbit, 'connected');

  await rabbit.start();

  expect([...proxy.links].map(({ greeting }) => greeting.includes('billing-7'))).toEqual([true, true]);
  expect(new Set(connected.map(({ connection }) => connection))).toEqual(new Set(['consuming', 'publishing']));
  expect(connected[0]!.address).toContain(new URL(proxy.url).host);
});

test('a service can be built with the template, and registered before start', async ({ create, peer }) => {
  @Queue({ name: 'in' })
  @Queue({ name: 'out' })
  class Doubler {
    constructor(readonly template: RabbitTemplate) {}

    @RabbitListener({ queue: 'in', type: Object })
    async double(n) {
      await this.template.convertAndSend('', 'out', n * 2);
    }
  }
  const rabbit = create();
  rabbit.register(new Doubler(rabbit.template));
  await rabbit.start();

  await peer.put('in', 21);

  expect(json(await peer.take('out'))).toBe(42);
  expect(() => rabbit.register(new Doubler(rabbit.template))).toThrow(/after start.*listen\(\)/);
});

test('resolve turns classes into instances', async ({ start, peer }) => {
  class Billing {
    constructor(readonly inbox: Inbox) {}

    @RabbitListener({ queue, type: Object })
    charge(payload, delivery) {
      this.inbox.handler(payload, delivery);
    }
  }
  const inbox = new Inbox();
  await start({ services: [Billing], resolve: async (type) => new (type as typeof Billing)(inbox) });

  await peer.put('q', 1);

  expect(await inbox.received(1)).toEqual([1]);
});

test('start() waits for a broker that is not there yet, and says so', async ({ create, proxy, log }) => {
  proxy.refuse();
  const rabbit = create({ url: proxy.url });

  const starting = rabbit.start();
  await eventually(() => expect(log.text).toContain(new URL(proxy.url).host));
  expect(rabbit.health().status).toBe('down');
  proxy.resume();
  await starting;

  expect(rabbit.health().status).toBe('up');
});

test.for(['refuse', 'silence'] as const)('start() gives up at startTimeout: %s', async (fault, { start, proxy }) => {
  proxy[fault]();

  const error = await rejection(start({ url: proxy.url, startTimeout: 300 }));

  expect(error).toBeInstanceOf(ConnectionError);
  expect(error.message).toContain(new URL(proxy.url).host);
  await eventually(() => expect(proxy.links.size).toBe(0));
});

test('a refused login fails at once, and shows the password nowhere', async ({ create, vhost, log }) => {
  const rabbit = create({ url: Object.assign(new URL(vhost.url), { password: 'hunter2' }).href, startTimeout: '1h' });

  const error = await rejection(rabbit.start());

  expect(error).toBeInstanceOf(ConnectionError);
  expect(error.message).toMatch(/login|password/i);
  expect([error.stack, error.cause?.stack, log.text, JSON.stringify(rabbit.health())].join()).not.toContain('hunter2');
});

test('a start() that fails leaves no consumer and no connection', async ({ create, proxy }) => {
  const rabbit = create({ url: proxy.url });
  await rabbit.listen({ queue }, () => {});
  await rabbit.listen({ queue: 'missing' }, () => {});

  await expect(rabbit.start()).rejects.toThrow('missing');

  await eventually(() => expect(proxy.links.size).toBe(0));
});

test('two applications with the same service class do not touch', async ({ start, peer }) => {
  class Billing {
    readonly inbox = new Inbox();

    @RabbitListener({ queue: { name: '${name}' }, type: Object })
    charge(payload, delivery) {
      this.inbox.handler(payload, delivery);
    }
  }
  const [a, b] = [new Billing(), new Billing()];
  const first = await start({ services: [a], properties: { name: 'a' } });
  await start({ services: [b], properties: { name: 'b' } });

  await first.stop();
  await peer.put('b', 1);

  expect([await b.inbox.received(1), a.inbox.payloads]).toEqual([[1], []]);
});

test('an event listener that throws harms no send', async ({ start, log }) => {
  const rabbit = await start({ queues: [queue] });
  rabbit.on('confirm', () => {
    throw new Error('broken metrics');
  });

  await rabbit.template.convertAndSend('', 'q', 1);

  expect(log.complaints.join()).toContain('broken metrics');
});
