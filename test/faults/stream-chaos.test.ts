import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository, run } from '../package/run.js';

/** How soon a standby reads depends on the machine's load, so only the full run judges it. */
const SHORT = ['--messages', '10000', '--seconds', '160', '--takeover-ms', '160000'];

async function figuresOf(...flags: string[]) {
  const args = ['--import', 'tsx', 'chaos-stream/main.ts', ...SHORT, ...flags];
  const output = await run(process.execPath, args, { cwd: join(repository, 'tools') });
  return Object.fromEntries([...output.matchAll(/^(\w.*?) +(\d+)$/gm)].map(([, name, n]) => [name, Number(n)]));
}

test('a short chaos run on a stream skips nothing', async () => {
  expect(await figuresOf()).toMatchObject({
    confirmed: 10_000,
    handled: 9990,
    parked: 10,
    lost: 0,
    'offsets skipped': 0,
  });
});

test('with lastOffset, each message of the stream has exactly one effect', async () => {
  const figures = await figuresOf('--last-offset');

  expect(figures).toMatchObject({ confirmed: 10_000, handled: 10_000, 'effects missing': 0, 'effects doubled': 0 });
  expect(figures.effects).toBe(figures['in the stream']);
  expect(figures['offsets repeated']).toBeGreaterThan(0);
});
