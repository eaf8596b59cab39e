import { afterEach, expect, test, vi } from 'vitest';
import { configFiles, lines } from '../support.js';

const { load, problems } = configFiles();
afterEach(() => void vi.unstubAllEnvs());

const retry = { attempts: 3, delay: 1000, multiplier: 1, maxDelay: 10_000, mode: 'local' };

test.each<[string, object]>([
  [
    'host: a, port: 1, username: b, virtual-host: c, dynamic: false',
    { host: 'a', port: 1, username: 'b', virtualHost: 'c', declare: false },
  ],
  ['host: ignored, addresses: "a:1, b:2"', { url: ['amqp://a:1', 'amqp://b:2'] }],
  ['addresses: ["amqps://me:pw@a/shop", b]', { url: ['amqps://me:pw@a/shop', 'amqps://me:pw@b/shop'] }],
  ['password: ', { password: '' }],
  ['requested-heartbeat: 30, connection-timeout: PT1M30S', { heartbeat: '30s', connectTimeout: 90_000 }],
  ['requested-heartbeat: 0, connection-timeout: 0, template.reply-timeout: -1', {}],
  ['ssl.enabled: true', { tls: true }],
  ['ssl.bundle: shop', { tls: true }],
  ['publisher-confirm-type: CORRELATED, publisher-returns: true, cache.channel.size: 5, listener.type: stream', {}],
  [
    'template: { exchange: a, routing-key: b, mandatory: false, reply-timeout: 2s, receive-timeout: 0 }',
    { template: { exchange: 'a', routingKey: 'b', mandatory: false, replyTimeout: '2s', receiveTimeout: 0 } },
  ],
  [
    'listener.simple: { concurrency: 2, max-concurrency: 5, prefetch: 10 }',
    { listener: { concurrency: 5, prefetch: 50 } },
  ],
  [
    'listener: { type: direct, simple.prefetch: 1, direct: { consumers-per-queue: 3, auto-startup: false } }',
    { listener: { concurrency: 3, autoStartup: false } },
  ],
  [
    'listener.simple: { consumer-batch-enabled: true, batch-size: 20, prefetch: 5 }',
    { listener: { prefetch: 20, batch: { size: 20, timeout: 1000 } } },
  ],
  ['listener.simple.retry.enabled: true', { listener: { retry } }],
  [
    'listener.simple.retry: { enabled: true, max-attempts: 5, multiplier: 2 }',
    { listener: { retry: { ...retry, attempts: 5, multiplier: 2 } } },
  ],
  ['listener.simple.retry: { enabled: true, max-retries: 5 }', { listener: { retry: { ...retry, attempts: 6 } } }],
  ['listener.simple.default-requeue-rejected: false', { listener: { retry: false } }],
  ['listener.simple.default-requeue-rejected: true', {}],
])('translates %s', (keys, options) => expect(load(`spring.rabbitmq: { ${keys} }`)).toEqual(options));

test('variables beat the file, and the rabbitmq section beats both', () => {
  vi.stubEnv('SPRING_RABBITMQ_HOST', 'variable');
  vi.stubEnv('SPRING_RABBITMQ_PORT', '2');
  vi.stubEnv('SPRING_RABBITMQ_PASSWORD', 'a${b}');
  vi.stubEnv('SPRING_RABBITMQ_VIRTUALHOST', 'shop');
  vi.stubEnv('SPRING_RABBITMQ_LISTENER_SIMPLE_ACKNOWLEDGE_MODE', 'NONE');
  expect(load('spring.rabbitmq: { host: "${LEVERET_UNSET}", port: 1 }\nrabbitmq.port: 3')).toEqual({
    host: 'variable',
    port: 3,
    password: 'a${b}',
    virtualHost: 'shop',
    listener: { acknowledgeMode: 'none' },
  });
});

test('a mistake names its line or its variable', () => {
  vi.stubEnv('SPRING_RABBITMQ_PORT', '70000');
  expect(problems(lines('spring.rabbitmq:', '  listener.simple:', '    prefech: 1'))).toEqual([
    expect.stringMatching(
      /^app.yml:3, spring.rabbitmq.listener.simple.prefech: .*Did you mean "listener.simple.prefetch"/,
    ),
    expect.stringMatching(/^The environment variable SPRING_RABBITMQ_PORT: .*from 1 to 65535/),
  ]);
});
