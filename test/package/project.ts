import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { repository } from './run.js';

const require = createRequire(import.meta.url);
export const compilers = {
  5: join(require.resolve('typescript-5/package.json'), '../bin/tsc'),
  7: join(repository, 'node_modules/typescript/bin/tsc'),
};
export const tsx = require.resolve('tsx/cli');

/** A folder that lasts as long as the calling file's tests. */
export function temporaryFolder() {
  const root = mkdtempSync(join(tmpdir(), 'leveret-test-'));
  afterAll(() => rmSync(root, { recursive: true }));
  return root;
}

export function writeTsconfig(cwd: string) {
  const compilerOptions = {
    target: 'es2022',
    module: 'nodenext',
    types: ['node'],
    strict: true,
    skipLibCheck: false,
    experimentalDecorators: true,
    emitDecoratorMetadata: true,
  };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['*.ts', '*.mts'] }));
}
