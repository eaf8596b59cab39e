import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository, run } from '../package/run.js';

test('four processes keep a shared limit through kills, deploys and restarts of the broker', async () => {
  // How much of the limit they use depends on the machine's load, so only the full run judges that.
  const args = ['--import', 'tsx', 'chaos-limit/main.ts', '--rates', '20', '--calm', '1', '--least-use', '0'];
  const output = await run(process.execPath, args, { cwd: join(repository, 'tools') });

  expect(output).toMatch(/at most (20|21|22) in one second, .* all 520 messages handled/);
});
