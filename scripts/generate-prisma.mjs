// Generates the Prisma clients that the outbox's tests and the manual's sample are compiled against.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const cwd = fileURLToPath(new URL('../test', import.meta.url));
// Generating needs no schema engine, but Prisma downloads one unless it is given a program.
const env = { ...process.env, CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };

await Promise.all(
  ['postgres', 'mysql'].map((name) =>
    promisify(execFile)('node_modules/.bin/prisma', ['generate', `--schema=outbox/prisma/${name}.prisma`], {
      cwd,
      env,
    }),
  ),
);
