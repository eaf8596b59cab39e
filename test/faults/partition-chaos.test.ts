import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository, run } from '../package/run.js';

test('a short chaos run on partitions loses nothing and keeps the order', async () => {
  const args = ['--import', 'tsx', 'chaos-partitions/main.ts', '--messages', '20000', '--seconds', '160'];
  const output = await run(process.execPath, args, { cwd: join(repository, 'tools') });
  const figures = Object.fromEntries(
    [...output.matchAll(/^(\w.*?) +(\d+)$/gm)].map(([, name, n]) => [name, Number(n)]),
  );

  expect(figures).toMatchObject({ 'node kills': 1, handled: 20_000, 'out of order': 0, parked: 0 });
});
