import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { repository } from '../package/run.js';

type Modules = typeof import('leveret') &
  typeof import('leveret/testing') &
  typeof import('leveret/nestjs') & {
    nest: typeof import('@nestjs/common') & typeof import('@nestjs/core') & typeof import('@nestjs/testing');
    FastifyAdapter: typeof import('@nestjs/platform-fastify').FastifyAdapter;
    version: string;
  };

/** Nest 12 is the repository's own. Leveret finds its peers from where it lies, so Nest 11 gets a copy beside it. */
export function loadNest(major: number): Modules {
  let home = repository;
  if (major === 11) {
    home = mkdtempSync(join(import.meta.dirname, 'nest-11/node_modules/.leveret-'));
    afterAll(() => rmSync(home, { recursive: true }));
    for (const path of [
      'package.json',
      ...['core', 'nestjs', 'outbox', 'testing'].map((name) => `packages/${name}/dist`),
    ])
      cpSync(join(repository, path), join(home, path), { recursive: true });
  }
  const require = createRequire(join(home, 'package.json'));
  return {
    ...require('leveret'),
    ...require('leveret/nestjs'),
    ...require('leveret/testing'),
    nest: { ...require('@nestjs/common'), ...require('@nestjs/core'), ...require('@nestjs/testing') },
    FastifyAdapter: require('@nestjs/platform-fastify').FastifyAdapter,
    version: require(join(require.resolve('@nestjs/core'), '../package.json')).version,
  };
}
