import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Header, loadConfig, Payload, RabbitApplication, RabbitListener } from 'leveret';
import { expect } from 'vitest';
import { eventually, HeldInbox, Inbox, json, range, rejection, test } from '../../support/index.js';
import { configFiles, lines } from '../support.js';

const { load, write } = configFiles();

function billing(inbox: Inbox, options = {}) {
  class Billing {
    @RabbitListener({ id: 'billing', queue: 'work', type: Object, ...options })
    charge(payload, delivery) {
      return inbox.handler(payload, delivery);
    }
  }
  return new Billing();
}

const withListener = (settings: string) =>
  load(`rabbitmq: { queues: [{ name: work }], listeners.billing: { ${settings} } }`);

test.for([
  { prefetch: 3, concurrency: 1 },
  { prefetch: 7, concurrency: 4 },
])(
  'the file sets prefetch $prefetch and concurrency $concurrency',
  async ({ prefetch, concurrency }, { start, peer, vhost }) => {
    const inbox = new HeldInbox();
    await start({
      config: withListener(`prefetch: ${prefetch}, concurrency: ${concurrency}`),
      services: [billing(inbox, { prefetch: 9, concurrency: 2 })],
    });
    await peer.put('work', ...range(10));
    await vhost.reaches('work', { ready: 10 - prefetch, unacked: prefetch });
    expect(await inbox.received(concurrency)).toHaveLength(concurrency);
    inbox.releaseAll();
  },
);

test.for([
  { mode: 'auto', unacked: 0 },
  { mode: 'manual', unacked: 2 },
])('the file sets the acknowledge mode $mode', async ({ mode, unacked }, { start, peer, vhost }) => {
  const inbox = new Inbox();
  await start({ config: withListener(`acknowledge-mode: ${mode}`), services: [billing(inbox)] });
  await peer.put('work', 1, 2);
  await inbox.received(2);
  await vhost.reaches('work', { ready: 0, unacked });
});

test.for([
  { attempts: 2, delay: 30 },
  { attempts: 4, delay: 10 },
])('the file sets $attempts attempts, $delay ms apart', async ({ attempts, delay }, { start, peer, vhost }) => {
  const inbox = new Inbox(() => Promise.reject(new Error('No')));
  await start({
    config: withListener(`retry: { attempts: ${attempts}, delay: ${delay}ms, multiplier: 1 }`),
    services: [billing(inbox)],
  });
  await peer.put('work', 1);
  await peer.take('work.dlq');
  expect(inbox.payloads).toHaveLength(attempts);
  expect(await vhost.queueNames()).toEqual(['work', 'work.dlq', `work.retry.${delay}`]);
});

test.for([
  { ttl: 20, key: 'late' },
  { ttl: 50, key: 'lost' },
])('the file sets a TTL of $ttl ms and dead-letters to $key', async ({ ttl, key }, { start, peer, vhost }) => {
  await start({
    config: load(
      `rabbitmq.queues: [{ name: ${key} }, { name: work, message-ttl: ${ttl}ms, dead-letter: { exchange: "", key: ${key} } }]`,
    ),
  });
  expect((await vhost.queue('work')).arguments).toMatchObject({
    'x-message-ttl': ttl,
    'x-dead-letter-routing-key': key,
  });
  await peer.put('work', 1);
  expect(json(await peer.take(key))).toBe(1);
});

test('a Spring Boot file works as it stands', async ({ peer, vhost, log }) => {
  const { hostname, port, username, password } = new URL(vhost.url);
  const config = load(`
server:
  port: \${LEVERET_UNSET_PORT}
spring:
  datasource:
    url: jdbc:postgresql://\${LEVERET_UNSET_HOST}/shop
    password: \${LEVERET_UNSET_PASSWORD}
  rabbitmq:
    host: ${hostname}
    port: \${LEVERET_UNSET_PORT:${port}}
    username: ${username}
    password: ${password}
    virtual-host: ${vhost.name}
    cache.channel.size: 25
    listener:
      simple:
        acknowledge-mode: manual
        prefetch: 1000
`);
  expect(config).toMatchObject({ host: hostname, port: Number(port) });
  const inbox = new Inbox();
  const rabbit = new RabbitApplication({ config, logger: log, queues: [{ name: 'work' }], services: [billing(inbox)] });
  try {
    await rabbit.start();
    await peer.put('work', ...range(1005));
    await vhost.reaches('work', { ready: 5, unacked: 1000 });
    expect(log.complaints).toEqual([
      expect.stringMatching(/app.yml:14, spring.rabbitmq.cache.channel.size: .*ignored/),
    ]);
  } finally {
    await rabbit.stop({ timeout: 200 });
  }
});

test("the decorator wins over the file's defaults", async ({ start, peer, vhost }) => {
  const config = load('rabbitmq: { queues: [{ name: work }], listener: { prefetch: 2, acknowledge-mode: manual } }');
  await start({ config, services: [billing(new Inbox(), { prefetch: 4 })] });
  await peer.put('work', ...range(10));
  await vhost.reaches('work', { ready: 6, unacked: 4 });
});

test('options beside config win key by key, and queues add up', async ({ start, peer, vhost }) => {
  const inbox = new Inbox(() => Promise.reject(new Error('No')));
  const config = load(
    lines(
      'rabbitmq:',
      '  listener.retry: { attempts: 2, delay: 1h }',
      '  queues: [{ name: work }, { name: "${stage}.audit" }]',
    ),
  );
  await start({
    config,
    listener: { retry: { delays: [10] } },
    queues: [{ name: 'more' }],
    properties: { stage: 'eu' },
    services: [billing(inbox)],
  });
  await peer.put('work', 1);
  await peer.take('work.dlq');
  expect(await vhost.queueNames()).toEqual(['eu.audit', 'more', 'work', 'work.dlq', 'work.retry.10']);
});

test('a queue that the file and the code define in two ways fails the start', async ({ start }) => {
  const config = load('rabbitmq.queues: [{ name: work, max-length: 1 }]');
  const { message } = await rejection(start({ config, queues: [{ name: 'work', maxLength: 2 }] }));
  expect(message).toContain('app.yml:1, rabbitmq.queues[0]');
});

class Audit {
  readonly seen: unknown[] = [];

  record(payload) {
    this.seen.push(payload);
  }
}

test('handler makes a listener of a method, with or without parameter decorators', async ({ start, peer }) => {
  const audit = new Audit();
  class Tenants {
    note(@Header('tenant') tenant: string, @Payload() count: number) {
      audit.seen.push([tenant, count]);
    }
  }
  const config = load(
    lines(
      'rabbitmq.listeners:',
      '  a: { queue: { name: a }, handler: Audit.record }',
      '  b: { queue: { name: b }, handler: Tenants.note }',
    ),
  );
  await start({ config, services: [audit, new Tenants()] });
  await peer.put('a', { id: 1 });
  await eventually(() => expect(audit.seen).toEqual([{ id: 1 }]));
  await peer.publish('', 'b', 2, { headers: { tenant: 'eu' } });
  await eventually(() => expect(audit.seen).toEqual([{ id: 1 }, ['eu', 2]]));
});

test('ids, handlers and names that lead nowhere fail the start together, each with its line', async ({ start }) => {
  const path = write(
    lines(
      'rabbitmq:',
      '  queues: [{ name: "${leveret.unset}" }]',
      '  listeners:',
      '    biling: { prefetch: 1 }',
      '    a: { queue: work, handler: Audit.recod }',
      '    b: { queue: work, handler: Audot.record }',
    ),
  );
  const { problems } = await rejection(
    start({ config: loadConfig(path), services: [billing(new Inbox()), new Audit()] }),
  );
  expect(problems.toSorted((a: string, b: string) => a.localeCompare(b))).toEqual([
    expect.stringMatching(/app.yml:2, rabbitmq.queues\[0\].name: .*has no value/),
    expect.stringMatching(/app.yml:4, rabbitmq.listeners.biling: .*Did you mean "billing"/),
    expect.stringMatching(/app.yml:5, rabbitmq.listeners.a.handler: .*Did you mean "record"/),
    expect.stringMatching(/app.yml:6, rabbitmq.listeners.b.handler: .*Did you mean "Audit"/),
  ]);
});

test('keys that slipped out of the section are warned of', async ({ start, log }) => {
  await start({ config: load('rabbitmq:\nheartbeat: 5s') });
  expect(log.complaints).toEqual([expect.stringMatching(/app.yml:2, heartbeat: .*indent it/)]);
});

test.for(['rabbit.yml', 'rabbit.json'])('the example runs on %s alone', async (name, { vhost, signal }) => {
  const example = (file: string) => fileURLToPath(new URL(`../../../examples/config/${file}`, import.meta.url));
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import', 'tsx', example('main.ts'), example(name)],
    {
      cwd: new URL('../..', import.meta.url),
      env: { ...process.env, RABBITMQ_URL: vhost.url },
      signal,
    },
  );
  expect(stdout).toContain('Order 1 was not paid in time');
  expect((await vhost.queue('shop.unpaid')).arguments).toMatchObject({ 'x-message-ttl': 200 });
  await vhost.empties('shop.expired');
});
