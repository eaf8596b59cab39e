// Installs and builds, so that any command works in a fresh clone. It runs first, so it imports only Node's modules.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

// Only `npm run bench` installs the libraries that it compares.
const withBench = process.argv.includes('--bench');
const installedLocks = ['.', ...(withBench ? ['tools/bench/compare'] : [])].map(
  (folder) => `${folder}/node_modules/.installed-lock.yaml`,
);
if (!installedLocks.every((lock) => existsSync(lock) && readFileSync(lock).equals(readFileSync('pnpm-lock.yaml')))) {
  const flags = ['--frozen-lockfile', '--ignore-scripts', '--prod=false', '--config.confirm-modules-purge=false'];
  if (!withBench) flags.push('--filter=!leveret-bench');
  run('npx', '-y', 'pnpm@10.34.10', 'install', ...flags);
  for (const lock of installedLocks) copyFileSync('pnpm-lock.yaml', lock);
}
run('node_modules/.bin/tsc', '-b');
run(process.execPath, 'scripts/build-core.mjs');
run(process.execPath, 'scripts/build-console.mjs');
if (process.argv.includes('--sqlite')) run(process.execPath, 'scripts/build-sqlite.mjs');

function run(command, ...args) {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit' });
  if (status === 0) return;
  console.error(`Set-up failed at: ${command} ${args.join(' ')}${error ? ` (${error.message})` : ''}`);
  process.exit(status ?? 1);
}
