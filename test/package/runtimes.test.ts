import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject } from 'vitest';
import { test } from '../support/index.js';
import { addPackages, copyProject } from './install.js';
import { temporaryFolder, writeTsconfig } from './project.js';
import { run } from './run.js';

/** The README names these. */
const RUNTIMES = ['node@26', 'bun@1.5', 'deno@2.9'];
const DENO = ['run', '--allow-all', '--no-lock'];

const cwd = temporaryFolder();
const runOn = (runtime: string, args: string[], url: string) =>
  run(join(cwd, 'node_modules/.bin', runtime), args, {
    cwd,
    env: { RABBITMQ_URL: url, DENO_DIR: join(cwd, '.deno'), DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' },
  });

beforeAll(async () => {
  await copyProject(inject('packedInstall'), cwd);
  await addPackages(cwd, ...RUNTIMES);
  writeTsconfig(cwd);
  cpSync(new URL('fixtures/runtime-smoke.mts', import.meta.url), join(cwd, 'smoke.mts'));
  cpSync(new URL('fixtures/first-example.ts', import.meta.url), join(cwd, 'example.mts'));
}, 600_000);

test.for([
  ['node', []],
  ['bun', []],
  ['deno', DENO],
] as const)(
  '%s runs a service from its TypeScript source, on both kinds of broker',
  async ([name, args], { vhost }) => {
    const expected = {
      handled: ['1 for acme at attempt 1', '2 for acme at attempt 2'],
      parked: 'ValidationError',
      sizes: [5_000_000, 5_000_000],
    };

    expect(JSON.parse(await runOn(name, [...args, 'smoke.mts'], vhost.url))).toEqual([expected, expected]);
  },
);

test('deno runs the first example, with its decorators', async ({ vhost }) => {
  expect(await runOn('deno', [...DENO, 'example.mts'], vhost.url)).toMatch(/billing.*OrderPlaced/);
});

test('bun erases decorated fields, so it runs the first example once unknownProperties is set', async ({ vhost }) => {
  const example = readFileSync(join(cwd, 'example.mts'), 'utf8');
  writeFileSync(join(cwd, 'bun.mts'), example.replace('concurrency: 10', "$&, unknownProperties: 'drop'"));

  await expect(runOn('bun', ['example.mts'], vhost.url)).rejects.toThrow(/unknownProperties.*on Bun/);
  expect(await runOn('bun', ['bun.mts'], vhost.url)).toMatch(/billing.*OrderPlaced/);
});
