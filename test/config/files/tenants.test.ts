import { RabbitApplication } from 'leveret';
import { expect, test } from 'vitest';
import { configFiles, lines } from '../support.js';

const { load, problems } = configFiles();
const properties = configFiles('app.properties');

async function settingsOf(config, ...ids: string[]) {
  const rabbit = new RabbitApplication({ config });
  for (const id of ids) await rabbit.listen({ queue: id }, () => {});
  return (await rabbit.describe()).listeners.map(({ concurrency, prefetch }) => [concurrency, prefetch]);
}

test('an id with * tunes the listeners that it matches, and the most exact one wins', async () => {
  const config = load(
    lines(
      'rabbitmq.listeners:',
      '  tenant.big*: { concurrency: 8 }',
      '  tenant.*: { concurrency: 2, prefetch: 50 }',
      '  tenant.biggest: { concurrency: 9 }',
      '  "*.never.*": { concurrency: 3 }',
    ),
  );

  expect(await settingsOf(config, 'tenant.a.b', 'tenant.bigger', 'tenant.biggest', 'tenants')).toEqual([
    [2, 50],
    [8, 50],
    [9, 50],
    [1, 32],
  ]);
});

test('a pattern works in a properties file', async () => {
  expect(await settingsOf(properties.load('rabbitmq.listeners.tenant.*.concurrency=2'), 'tenant.a')).toEqual([[2, 32]]);
});

test('a misspelt id is still an error, and a pattern cannot define a listener', async () => {
  await expect(settingsOf(load('rabbitmq.listeners: { tenant.b: { concurrency: 2 } }'), 'tenant.a')).rejects.toThrow(
    'no listener has the id',
  );
  await expect(settingsOf(load('rabbitmq.listeners: { tenant.*: { queue: q } }'))).rejects.toThrow(
    'an id with * tunes many',
  );
});

test('an empty stream section counts as the stream option', async () => {
  const rabbit = new RabbitApplication({ config: load('rabbitmq.listeners: { events: { stream: {} } }') });

  await rabbit.listen({ queue: { name: 'events', type: 'stream' } }, () => {});

  expect((await rabbit.describe()).listeners[0]!.stream).toMatchObject({ from: 'next' });
});

test.each([
  'rabbitmq.queues: [{ name: e, type: stream, max-age: 1M }]',
  'rabbitmq.listener.timeout: " 6 M"',
  'rabbitmq.listener.retry.delays: [1s, "${MISSING:2M}"]',
  'spring.rabbitmq.connection-timeout: 1M',
])('the unit M is refused in %s', (text) => {
  expect(problems(text)).toEqual([expect.stringContaining('the unit M is ambiguous')]);
});

test.each([
  ['PT5M', 300_000],
  ['5m', '5m'],
  ['5MS', '5ms'],
])('%s is a duration', (text, timeout) => {
  expect(load(`rabbitmq.listener.timeout: ${text}`)).toEqual({ listener: { timeout } });
});

test('a wrong managementUrl is refused, and not shown', async () => {
  const error = await new RabbitApplication({ managementUrl: 'amqp://me:secret@host' }).describe().catch(String);

  expect(error).toContain('managementUrl: Invalid URL');
  expect(error).not.toContain('secret');
});
