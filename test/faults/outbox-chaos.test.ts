import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository, run } from '../package/run.js';

test('in a short chaos run, each committed order has exactly one effect', async () => {
  const args = ['--import', 'tsx', 'chaos-outbox/main.ts', '--orders', '2000', '--seconds', '160'];
  const output = await run(process.execPath, args, { cwd: join(repository, 'tools') });

  expect(output).toContain('kills: producer 1, relay 1, consumer 1, broker 1');
  expect(output).toMatch(/committed 2000, missing 0, doubled 0\n$/);
});
