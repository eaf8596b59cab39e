import { expect, test } from 'vitest';
import { run } from '../package/run.js';

test("the types fit the drivers' own, and need none of them", { timeout: 120_000 }, async () => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--module', 'node20', '--types', 'node'];
  const tsc = (...args: string[]) => run('node_modules/.bin/tsc', [...flags, ...args]);

  expect(await tsc('test/outbox/fixtures/drivers.ts')).toBe('');
  expect(await tsc('--skipLibCheck', 'test/outbox/fixtures/libraries.ts')).toBe('');
  const files = await tsc('--listFilesOnly', 'packages/outbox/dist/index.d.ts');
  expect(files).toContain('postgres-store.d.ts');
  expect(files).not.toMatch(
    /@types\/(pg|better-sqlite3)|knex@|kysely@|drizzle-orm|typeorm@|mysql2@|@prisma|cron-parser|internal\.d\.ts|core\/src/,
  );
});
