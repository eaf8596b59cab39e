import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { shared } from '../support/shared.js';
import { install } from './install.js';
import { run } from './run.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** A project with the packed package installed, and nothing else in it. Tests work in copies of it. */
    packedInstall: string;
    /** The path of the packed package. */
    tarball: string;
  }
}

export default async function setup(project: TestProject) {
  const { resource, teardown } = await shared('packed install', packAndInstall);
  project.provide('packedInstall', resource.cwd);
  project.provide('tarball', resource.tarball);
  return teardown;
}

async function packAndInstall() {
  const root = mkdtempSync(join(tmpdir(), 'leveret-test-'));
  const tarball = join(root, (await run('npm', ['pack', '--silent', '--pack-destination', root])).trim());
  const cwd = join(root, 'project');
  await install(cwd, tarball);
  return { cwd, tarball, stop: () => rmSync(root, { recursive: true }) };
}
