import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository, run } from '../package/run.js';
import { rejection } from '../support/index.js';

function chaos(...flags: string[]) {
  const args = ['--import', 'tsx', 'chaos-outage/main.ts', '--seconds', '150'];
  return run(process.execPath, [...args, ...flags], { cwd: join(repository, 'tools') });
}

test.concurrent('a short outage parks only the poison', async () => {
  const output = await chaos('--messages', '2000', '--outage', '12', '--only', 'ordered,batches,reconnect');

  expect(output.match(/│ 20 +│ 0 +│ 0 +│/g)).toHaveLength(3);
});

test.concurrent('with no circuit breaker, the run fails', async () => {
  // Retries go to the back of the queue, so none is parked until the outage has outlasted two rounds of the backlog.
  const failed = rejection(chaos('--messages', '1000', '--outage', '30', '--only', 'classic', '--no-breaker'));

  expect((await failed).message).toMatch(/classic: \d+ good parked/);
});
