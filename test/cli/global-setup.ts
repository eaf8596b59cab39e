import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { copyProject } from '../package/install.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** A user's project, with the package installed and the fixtures in it. */
    installedIn: string;
  }
}

export default async function setup(project: TestProject) {
  const cwd = mkdtempSync(join(tmpdir(), 'leveret-test-'));
  await copyProject(project.getProvidedContext().packedInstall, cwd);
  cpSync(new URL('fixtures', import.meta.url), cwd, { recursive: true });
  // With no "type", as most projects have it.
  writeFileSync(join(cwd, 'package.json'), '{}');
  writeFileSync(join(cwd, 'tsconfig.json'), '{ "compilerOptions": { "experimentalDecorators": true } }');
  project.provide('installedIn', cwd);
  return () => rmSync(cwd, { recursive: true });
}
