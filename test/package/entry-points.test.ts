import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject } from 'vitest';
import { baseTest as test } from '../support/index.js';
import { addPackages, copyProject } from './install.js';
import { compilers, temporaryFolder, writeTsconfig } from './project.js';
import { run } from './run.js';

const root = temporaryFolder();

/** For each entry point that needs an optional peer, and for each end of that peer's range. */
const withPeers = [
  { entry: 'nestjs', peers: '@nestjs/common@11 @nestjs/core@11' },
  { entry: 'nestjs', peers: '@nestjs/common@12 @nestjs/core@12' },
  { entry: 'otel', peers: '@opentelemetry/api@1.9.0' },
  { entry: 'otel', peers: '@opentelemetry/api@1' },
];

describe('entry points', () => {
  test('those that need no optional peer load with none', async ({ vhost }) => {
    const cwd = await projectWith([]);
    const manifest = JSON.parse(readFileSync(join(cwd, 'node_modules/leveret/package.json'), 'utf8'));
    const optional = Object.keys(manifest.peerDependenciesMeta);
    expect(optional.filter((peer) => existsSync(join(cwd, 'node_modules', peer)))).toEqual([]);
    const imports = Object.keys(manifest.exports)
      .filter((path) => !path.endsWith('.json') && !withPeers.some(({ entry }) => path === `./${entry}`))
      .map((path, index) => `export * as entry${index} from 'leveret${path.slice(1)}';\n`);

    await expectEntryToWork(vhost.url, cwd, 'testing', imports.join(''));
  });

  test.for(withPeers)('leveret/$entry works with $peers alone', async ({ entry, peers }, { vhost }) =>
    expectEntryToWork(vhost.url, await projectWith(peers.split(' ')), entry),
  );

  test.each([
    ['leveret/internal', 'ERR_PACKAGE_PATH_NOT_EXPORTED'],
    ['leveret/packages/core/dist/internal.js', 'ERR_PACKAGE_PATH_NOT_EXPORTED'],
    ['leveret/testing/index.js', 'ERR_PACKAGE_PATH_NOT_EXPORTED'],
    ['#internal', /ERR_PACKAGE_IMPORT_NOT_DEFINED|MODULE_NOT_FOUND/],
  ])('%s cannot be imported', async (path, code) => {
    const cwd = inject('packedInstall');
    for (const load of ['require', 'import'])
      await expect(run('node', ['-e', `${load}('${path}')`], { cwd })).rejects.toThrow(code);
  });
});

/** A copy of the packed install, with these peers added. */
async function projectWith(peers: string[]) {
  const cwd = join(root, `with${peers.join().replace(/\W/g, '-')}`);
  await copyProject(inject('packedInstall'), cwd);
  writeTsconfig(cwd);
  if (peers.length > 0) await addPackages(cwd, ...peers);
  return cwd;
}

/** Compiles a program as CommonJS and as ESM, with the types of all that it imports, and runs both. */
async function expectEntryToWork(url: string, project: string, entry: string, preamble = '') {
  const cwd = join(project, entry);
  const program = preamble + readFileSync(new URL(`fixtures/entry-points/${entry}.ts`, import.meta.url), 'utf8');
  mkdirSync(cwd);
  writeFileSync(
    join(cwd, 'tsconfig.json'),
    JSON.stringify({ extends: '../tsconfig.json', files: ['main.ts', 'main.mts'], include: [] }),
  );
  for (const file of ['main.ts', 'main.mts']) writeFileSync(join(cwd, file), program);
  await run('node', [compilers[7]], { cwd });
  for (const file of ['main.js', 'main.mjs'])
    expect(await run('node', [file], { cwd, env: { RABBITMQ_URL: url } })).toBe('HELLO\n');
}
