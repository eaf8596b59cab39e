import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository, run } from '../package/run.js';

test('a rebuild that is killed at each stage loses nothing, and keeps the order', { timeout: 600_000 }, async () => {
  const args = ['--import', 'tsx', 'chaos-rebuild/main.ts', '--messages', '10000', '--seconds', '540'];
  const output = await run(process.execPath, args, { cwd: join(repository, 'tools'), timeout: 590_000 });

  expect(output.match(/killed at/g)!.length).toBeGreaterThanOrEqual(26);
  expect(output).toMatch(/Nothing is lost, and the old messages are first and in order.\n$/);
});
