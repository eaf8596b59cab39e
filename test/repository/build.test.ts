import { createRequire } from 'node:module';
import { RabbitHarness } from 'leveret/testing';
import { expect, test } from 'vitest';

const leveret = createRequire(import.meta.url)('leveret');

test('bundling leaves every public class and function its name', () => {
  const names = Object.keys(leveret).filter((name) => typeof leveret[name] === 'function');

  expect(names).toContain('RabbitTemplate');
  expect(names.map((name) => leveret[name].name)).toEqual(names);
});

test('the bundle is in strict mode, so a payload that cannot be assigned is parked', async () => {
  class Frozen {
    amount = 0;
    constructor() {
      Object.freeze(this);
    }
  }
  const harness = new RabbitHarness({ log() {} });
  await harness.listen({ id: 'q', queue: 'q', type: Frozen }, () => {});

  expect(await harness.deliver('q', { amount: 500 })).toMatchObject({
    status: 'parked',
    error: { code: 'CONVERSION' },
  });
});
