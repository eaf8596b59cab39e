import { ConfigError, Exchange, Queue, RabbitListener } from 'leveret';
import { expect } from 'vitest';
import { rejection, baseTest } from '../support/index.js';

/** The message that start() fails with. The broker is out of reach: these mistakes are found without it. */
const test = baseTest.extend('mistake', ({ create, proxy }) => async (options) => {
  proxy.refuse();
  const error = await rejection(create({ url: proxy.url, startTimeout: '1s', ...options }).start());
  expect(error).toBeInstanceOf(ConfigError);
  return error.message as string;
}).concurrent;

function billing(options) {
  class Billing {
    @RabbitListener({ queue: 'q', type: Object, ...options })
    charge(_order) {}
  }
  return new Billing();
}

function expectParts(message: string, parts: readonly string[]) {
  for (const part of parts) expect(message).toContain(part);
}

const applicationMistakes = [
  [{ hearbeat: '5s' }, 'hearbeat', 'heartbeat'],
  [{ heartbeat: 10 }, 'heartbeat', 'from 1s'],
  [{ startTimeout: 'soon' }, 'startTimeout', 'soon'],
  [{ template: { mandatroy: true } }, 'template', 'mandatroy', 'mandatory'],
  [{ listener: { prefech: 1 } }, 'listener', 'prefech', 'prefetch'],
  [{ listeners: { nobody: { prefetch: 1 } } }, 'listeners', 'nobody'],
  [{ exchanges: [{ type: 'topic' }] }, 'exchanges[0]', 'name'],
  [{ exchanges: [{ name: 'orders', type: 'topik' }] }, 'topik', 'topic'],
  [{ queues: [{ name: 'q', messageTTL: 5 }] }, 'messageTTL', 'messageTtl'],
  [{ queues: [{ name: 'q', messageTtl: '5 minutes' }] }, 'messageTtl', '5 minutes'],
  [{ queues: [{ name: 'q', maxLength: -1 }] }, 'maxLength', '-1'],
  [{ queues: [{ name: 'q', type: 'quorum', maxPriority: 5 }] }, 'quorum', 'maxPriority'],
  [{ queues: [{ name: 'q', type: 'quorum', exclusive: true }] }, 'quorum', 'exclusive'],
  [{ queues: [{ name: 'q', bindings: [{ exchange: 'e', routingKey: 'a' }] }] }, 'bindings[0]', 'routingKey', 'key'],
  [{ queues: [{ name: 'twice' }, { name: 'twice', maxLength: 1 }] }, 'twice', 'queues[0]', 'queues[1]'],
  [{ queues: [{ name: '${LEVERET_UNSET}' }] }, 'queues[0]', 'LEVERET_UNSET', 'properties'],
] as const;

for (const [options, ...parts] of applicationMistakes) {
  test(`the application refuses ${JSON.stringify(options)}`, async ({ mistake }) => {
    expectParts(await mistake(options), parts);
  });
}

const listenerMistakes = [
  [{ concurency: 2 }, 'concurency', 'concurrency'],
  [{ concurrency: 0 }, 'concurrency', '0'],
  [{ concurrency: 10, prefetch: 5 }, 'prefetch', 'concurrency'],
  [{ prefetch: 70_000 }, 'prefetch', '65535'],
  [{ acknowledgeMode: 'client' }, 'acknowledgeMode', 'client', 'manual'],
  [{ retry: { atempts: 2 } }, 'atempts', 'attempts'],
  [{ recoverer: 'drop' }, 'recoverer', 'park'],
  [{ queue: { name: 'q' }, recoverer: 'dead-letter' }, 'deadLetter'],
  [{ queue: [] }, 'queue'],
  [{ queue: undefined }, 'queue'],
  [{ queue: '${LEVERET_UNSET}' }, 'LEVERET_UNSET', 'properties'],
  [{ type: 'Order' }, 'type'],
] as const;

for (const [options, ...parts] of listenerMistakes) {
  test(`a listener refuses ${JSON.stringify(options)}`, async ({ mistake }) => {
    expectParts(await mistake({ services: [billing(options)] }), ['Billing.charge', ...parts]);
  });
}

test('every mistake is reported at once, each with its place', async ({ mistake }) => {
  @Exchange({ name: 'orders', durabel: true } as never)
  @Queue({ name: 'q', overflow: 'spill' } as never)
  class Topology {}

  const message = await mistake({ services: [new Topology(), billing({ prefetch: 'many' })] });

  expect(message).toMatch(/Topology.*durabel/);
  expect(message).toMatch(/Topology.*overflow/);
  expect(message).toMatch(/Billing\.charge.*prefetch/);
});

test('a repeated id is refused', async ({ mistake }) => {
  expect(await mistake({ services: [billing({ id: 'twin' }), billing({ id: 'twin' })] })).toContain('twin');
});

test('a class without resolve, and a service without decorators, are not skipped in silence', async ({ mistake }) => {
  class Plain {}

  expectParts(await mistake({ services: [billing({}).constructor] }), ['Billing', 'resolve']);
  expectParts(await mistake({ services: [new Plain()] }), ['Plain']);
});

test.for([
  { via: 'the default exchange', queue: { deadLetter: { exchange: '', key: 'loop' } } },
  {
    via: 'a binding',
    queue: { deadLetter: { exchange: 'orders', key: 'a.b' }, bindings: [{ exchange: 'orders', key: 'a.*' }] },
  },
])('a deadLetter that leads back to its queue through $via is refused', async ({ queue }, { mistake }) => {
  const services = [billing({ queue: { name: 'loop', ...queue } })];

  expectParts(await mistake({ services, exchanges: [{ name: 'orders', type: 'topic' }] }), ['loop', 'deadLetter']);
});

test('two listeners that bind one queue differently are refused', async ({ mistake }) => {
  const bound = (key) => billing({ queue: { name: 'q', bindings: [{ exchange: 'amq.topic', key }] } });

  expect(await mistake({ services: [bound('placed'), bound('paid')] })).toMatch(/"q".*bind|bind.*"q"/s);
});

test('a URL that is not AMQP is refused without its password', async ({ mistake, proxy }) => {
  const message = await mistake({ url: `http://me:hunter2@${new URL(proxy.url).host}` });

  expect(message).toContain('amqp://');
  expect(message).not.toContain('hunter2');
});

test('after start, listen() rejects a mistake and leaves nothing behind', async ({ start, vhost, proxy }) => {
  const rabbit = await start({ url: proxy.url });
  const queue = { name: 'q' };

  await expect(rabbit.listen({ queue, prefetch: -1 }, () => {})).rejects.toThrow(ConfigError);
  await expect(rabbit.listen({ queue }, undefined as never)).rejects.toThrow(/handler/);
  await expect(rabbit.listen({ queue: 'missing' }, () => {})).rejects.toThrow('missing');

  expect(rabbit.health()).toMatchObject({ status: 'up', listeners: [] });
  expect(await vhost.queueNames()).toEqual([]);
});

test('TLS options that Node cannot use are refused without the passphrase', async ({ start }) => {
  const { message } = await rejection(start({ tls: { key: 'key.pem', passphrase: 73519 } }));

  expect(message).toMatch(/tls: Node cannot use these options/);
  expect(message).not.toContain('73519');
});

test('two URLs in one string are refused', async ({ start }) => {
  await expect(start({ url: 'amqp://127.0.0.1,amqp://127.0.0.1' })).rejects.toThrow('Write them as a list');
});
