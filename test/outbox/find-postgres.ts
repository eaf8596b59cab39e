import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { chmod, rm } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { cachedDownload } from '../../packages/testing/src/broker/cached-download.js';

const run = promisify(execFile);
export const isRoot = process.getuid?.() === 0;

/** Where PostgreSQL's programs are, and the libraries that the system lacks, from the first source that there is. */
export async function findPostgres(): Promise<{ bin: string; libraries?: string }> {
  const conda = which('micromamba') ?? which('mamba') ?? which('conda');
  if (conda) {
    const flags = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
    const folder = await download('postgresql-conda', 'PostgreSQL from conda-forge', (target) =>
      run(conda, ['create', ...flags, '--prefix', join(target, 'env'), 'postgresql=18']),
    );
    return { bin: join(folder, 'env/bin') };
  }
  const onPath = which('initdb');
  const installed = onPath ? dirname(onPath) : debianBin('/');
  if (installed) return { bin: installed };
  if (which('apt-get')) return fromDebian();
  throw new Error('Found no PostgreSQL and no way to download one. Install it, or install micromamba.');
}

export async function fromDebian() {
  const folder = await download('postgresql-debian', "PostgreSQL from the system's apt sources", async (cwd) => {
    const server = /postgresql-\d+/.exec((await run('apt-cache', ['depends', 'postgresql'])).stdout)?.[0];
    if (!server) throw new Error('apt knows no postgresql. Run: sudo apt-get update');
    const plan = await run('apt-get', ['install', '--simulate', '--no-install-recommends', server]);
    // LLVM and Z3 are large, and serve only the JIT compiler.
    const missing = plan.stdout.match(/(?<=^Inst )lib(?!llvm|z3)\S+/gm) ?? [];
    await run('apt-get', ['download', server, ...missing], { cwd });
    for (const archive of readdirSync(cwd)) {
      await run('dpkg', ['--extract', archive, '.'], { cwd });
      await rm(join(cwd, archive));
    }
  });
  const lib = join(folder, 'usr/lib');
  const libraries = readdirSync(lib).map((name) => join(lib, name));
  return { bin: debianBin(folder)!, libraries: libraries.join(delimiter) };
}

function download(name: string, title: string, fill: (folder: string) => Promise<unknown>) {
  const given = process.env.XDG_CACHE_HOME;
  // PostgreSQL refuses to run as root, and the user that it runs as instead cannot look into root's home.
  if (isRoot) process.env.XDG_CACHE_HOME = '/var/cache';
  const folder = cachedDownload(name, title, (target) => fill(target).then(() => chmod(target, 0o755)));
  if (given === undefined) delete process.env.XDG_CACHE_HOME;
  else process.env.XDG_CACHE_HOME = given;
  return folder;
}

function debianBin(root: string) {
  const versions = join(root, 'usr/lib/postgresql');
  const folders = existsSync(versions) ? readdirSync(versions).map((version) => join(versions, version, 'bin')) : [];
  return folders.findLast((folder) => existsSync(join(folder, 'initdb')));
}

function which(program: string) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
}
