import { ConfigError, Exchange, RabbitApplication, RabbitListener } from 'leveret';
import { expect, test, vi } from 'vitest';

@Exchange({ name: '${app}.orders', type: 'topic' })
class Billing {
  @RabbitListener({
    id: 'billing',
    queue: { name: '${app}.billing', type: 'quorum', bindings: [{ exchange: '${app}.orders', key: 'order.*' }] },
    concurrency: 2,
    timeout: '2s',
  })
  charge() {}
}

const options = { services: [new Billing()], properties: { app: 'shop' } };

test('it gives plain data with the settings in effect, and connects to nothing', async () => {
  const credentials = vi.fn();
  const rabbit = new RabbitApplication({ ...options, credentials, listeners: { billing: { concurrency: 20 } } });
  await rabbit.listen({ id: 'audit', queue: 'theirs', retry: false, orderBy: () => 1 }, () => {});

  const description = await rabbit.describe();

  expect(description).toMatchObject({
    exchanges: [{ name: 'shop.orders', type: 'topic' }],
    queues: [{ name: 'shop.billing', type: 'quorum', bindings: [{ exchange: 'shop.orders', key: 'order.*' }] }],
    listeners: [
      { id: 'audit', queues: ['theirs'], ordered: true, orderScope: 'queue', retry: { attempts: 1, mode: 'local' } },
      { id: 'billing', queues: ['shop.billing'], concurrency: 20, prefetch: 40, timeout: 2000, recoverer: 'park' },
    ],
  });
  expect(JSON.parse(JSON.stringify(description))).toStrictEqual(description);
  expect(await rabbit.describe()).toEqual(description);
  expect(credentials).not.toHaveBeenCalled();
});

test('its definitions describe the same topology again', async () => {
  const { exchanges, queues } = await new RabbitApplication(options).describe();

  expect(await new RabbitApplication({ exchanges, queues }).describe()).toEqual({ exchanges, queues, listeners: [] });
});

test('it rejects with all the mistakes that start() finds offline', async () => {
  const rabbit = new RabbitApplication({ ...options, listeners: { biling: {} }, listener: { prefetch: -1 } });

  const error = await rabbit.describe().catch((reason: unknown) => reason);

  expect(error).toBeInstanceOf(ConfigError);
  expect(String(error)).toMatch(/prefetch[^]*biling/);
  await expect(rabbit.start()).rejects.toEqual(error);
});
