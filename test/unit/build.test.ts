import { createRequire } from 'node:module';
import { expect, test } from 'vitest';

const leveret = createRequire(import.meta.url)('leveret');

test('bundling leaves every public class and function its name', () => {
  const names = Object.keys(leveret).filter((name) => typeof leveret[name] === 'function');

  expect(names).toContain('RabbitTemplate');
  expect(names.map((name) => leveret[name].name)).toEqual(names);
});
