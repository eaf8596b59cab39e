// Installs and builds, so that any command works in a fresh clone. It runs first, so it imports only Node's modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

if (!isInstalled()) {
  const flags = ['--frozen-lockfile', '--ignore-scripts', '--prod=false', '--config.confirm-modules-purge=false'];
  run('npx', '-y', 'pnpm@10.34.10', 'install', ...flags);
}
run('node_modules/.bin/tsc', '-b');

function isInstalled() {
  // pnpm's own record of what it last installed.
  const installed = 'node_modules/.pnpm/lock.yaml';
  return existsSync(installed) && readFileSync(installed).equals(readFileSync('pnpm-lock.yaml'));
}

function run(command, ...args) {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit' });
  if (status === 0) return;
  console.error(`Set-up failed at: ${command} ${args.join(' ')}${error ? ` (${error.message})` : ''}`);
  process.exit(status ?? 1);
}
