import { startBroker } from 'leveret/testing';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { run } from '../package/run.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** A user's project, with the package installed and the fixtures in it. */
    installedIn: string;
  }
}

export default async function setup(project: TestProject) {
  const cwd = mkdtempSync(join(tmpdir(), 'leveret-test-'));
  const [broker] = await Promise.all([startBroker({ management: true }), install(cwd)]);
  project.provide('broker', { url: broker.url, managementUrl: broker.managementUrl!, version: broker.version });
  project.provide('installedIn', cwd);
  return async () => {
    await broker.stop();
    rmSync(cwd, { recursive: true });
  };
}

async function install(cwd: string) {
  cpSync(new URL('fixtures', import.meta.url), cwd, { recursive: true });
  writeFileSync(join(cwd, 'package.json'), '{}');
  writeFileSync(join(cwd, 'tsconfig.json'), '{ "compilerOptions": { "experimentalDecorators": true } }');
  const packed = await run('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', cwd]);
  const env = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
  await run('npm', ['install', join(cwd, packed.trim())], { cwd, env });
}
