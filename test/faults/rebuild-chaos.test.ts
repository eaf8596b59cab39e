import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository, run } from '../package/run.js';

test('a rebuild that is killed at each stage loses nothing, and keeps the order', async () => {
  const args = ['--import', 'tsx', 'chaos-rebuild/main.ts', '--messages', '10000', '--seconds', '165'];
  const output = await run(process.execPath, args, { cwd: join(repository, 'tools') });

  expect(output.match(/killed at/g)!.length).toBeGreaterThanOrEqual(26);
  expect(output).toMatch(/Nothing is lost, and the old messages are first and in order.\n$/);
});
