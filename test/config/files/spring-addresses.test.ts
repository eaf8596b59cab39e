import { afterEach, describe, expect, test, vi } from 'vitest';
import { toEndpoints } from '../../../packages/core/src/connection/connection-options';
import { OptionPath } from '../../../packages/core/src/support/option-path';
import { configFiles, lines } from '../support.js';

const { load, problems, warnings } = configFiles();
afterEach(() => void vi.unstubAllEnvs());

const nodesOf = (keys: string) =>
  toEndpoints(load(`spring.rabbitmq: { ${keys} }`), new OptionPath('')).map(({ credentials, tls, ...endpoint }) => ({
    ...endpoint,
    ...(credentials() as object),
    isSecure: tls !== undefined,
  }));

test.each(['50%off', 'a%40b', 'up/down', 'a#b?c', 'a:b', 'a b', 'p@ss', 'grün', ''])(
  'the password "%s" in an address is literal',
  (password) => {
    const keys = `addresses: "amqp://me:${password}@a:1/shop", password: other`;
    expect(nodesOf(keys)).toMatchObject([{ address: 'a:1', username: 'me', password, virtualHost: 'shop' }]);
  },
);

test.each<[string, object[]]>([
  ['addresses: ["me:a,b@c"]', [{ host: 'c', password: 'a,b' }]],
  ['addresses: me@a, password: pw', [{ username: 'me', password: 'pw' }]],
  ['addresses: a/, virtual-host: shop', [{ virtualHost: '/' }]],
  ['addresses: a, virtual-host: shop', [{ virtualHost: 'shop' }]],
  ['addresses: a//shop', [{ virtualHost: '/shop' }]],
  ['addresses: me:pw@a/x@y', [{ host: 'a', password: 'pw', virtualHost: 'x@y' }]],
  ['addresses: "a/shop?heartbeat=5"', [{ virtualHost: 'shop', heartbeat: 5000 }]],
  ['addresses: "me:1@a/x,you:2@b/y"', [{ host: 'a' }, { host: 'b', username: 'me', password: '1', virtualHost: 'x' }]],
  ['addresses: "a,you:2@b/y"', [{ host: 'a' }, { username: 'guest', virtualHost: '/' }]],
  ['addresses: "[::1]:1,[::2]"', [{ address: '[::1]:1', host: '::1' }, { address: '[::2]:5672' }]],
  ['host: "[::1]"', [{ address: '[::1]:5672', host: '::1' }]],
  ['addresses: a, ssl.enabled: true', [{ port: 5671, isSecure: true }]],

  ['addresses: "amqps://a,amqp://b", ssl.enabled: false', [{ port: 5671 }, { port: 5672, isSecure: true }]],
])('%s connects as in Spring Boot', (keys, nodes) => expect(nodesOf(keys)).toMatchObject(nodes));

test.each([
  ['addresses: a/%2F', 'not an escape'],
  ['addresses: "me:1@a,you:2@b"', 'first address only'],
])('%s is logged', (keys, text) => {
  expect(warnings(`spring.rabbitmq: { ${keys} }`)).toEqual([expect.stringContaining(text)]);
});

test.each([
  ['addresses: "amqp://a", ssl.enabled: true', 'ssl.enabled asks for it'],
  ['addresses: "amqp://a", ssl.bundle: broker', 'ssl.bundle asks for it'],
  ['addresses: "a,amqps://b"', 'would be used without it'],
  ['addresses: "amqp://a,amqps://b"', 'would be used without it'],
])('%s is refused, since it would send the password in clear text', (keys, text) => {
  expect(problems(`spring.rabbitmq: { ${keys} }`)).toEqual([expect.stringContaining(text)]);
});

test.each(['a:port', 'a:70000', 'tcp://a', '::1', 'me:a,b@c'])('the address %s is refused', (address) => {
  expect(problems(`spring.rabbitmq.addresses: "ok,${address}"`)).toEqual([
    expect.stringContaining('address 2 is invalid'),
  ]);
});

describe('indexed keys', () => {
  const base = lines('spring.rabbitmq:', '  host: fallback', '  addresses[1]: b', '  addresses[0]: a');

  test('make a list, which a later document replaces whole', () => {
    expect(load(base)).toEqual({ url: ['amqp://a', 'amqp://b'] });
    expect(load(`${base}\n---\nspring.rabbitmq.addresses[0]: c`)).toEqual({ url: ['amqp://c'] });
    expect(load(`${base}\n---\nspring.rabbitmq.addresses:`)).toEqual({ host: 'fallback' });
  });

  test('work in variables', () => {
    vi.stubEnv('SPRING_RABBITMQ_ADDRESSES_1_', 'd');
    expect(problems(base)).toEqual([expect.stringMatching(/SPRING_RABBITMQ_ADDRESSES_1_: the list has no item \[0\]/)]);
    vi.stubEnv('SPRING_RABBITMQ_ADDRESSES_0', 'c');
    expect(load(base)).toEqual({ url: ['amqp://c', 'amqp://d'] });
  });

  test("work in Leveret's section, in placeholders and in keys that are ignored", () => {
    const text = lines(
      'names: [a, b]',
      'spring.rabbitmq.template.allowed-list-patterns[0]: com.example.*',
      'rabbitmq:',
      '  queues[0].name: ${names[1]}',
      '  template.headers: { "[a.b]": 1, "c[0]": 2, d: { 0: 3 } }',
    );
    expect(load(text)).toEqual({
      queues: [{ name: 'b' }],
      template: { headers: { 'a.b': 1, 'c[0]': 2, d: { 0: 3 } } },
    });
  });
});
