// How the tests come by a database server that is not installed.
import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { chmod, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { cachedDownload } from '../../packages/testing/src/broker/cached-download.js';

export const run = promisify(execFile);
export const isRoot = process.getuid?.() === 0;

/** Where a server's programs are, and the libraries that the system lacks. */
export interface Programs {
  readonly bin: string;
  readonly libraries?: string;
}

/** `undefined` if there is no conda. */
export async function fromConda(name: string, title: string, spec: string): Promise<Programs | undefined> {
  const conda = which('micromamba') ?? which('mamba') ?? which('conda');
  if (!conda) return undefined;
  const flags = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
  const folder = await download(`${name}-conda`, `${title} from conda-forge`, (target) =>
    run(conda, ['create', ...flags, '--prefix', join(target, 'env'), spec]),
  );
  return { bin: join(folder, 'env/bin') };
}

/** Unpacks a package and the libraries that it needs into a folder, and installs nothing. */
export async function fromApt(name: string, title: string, findPackage: () => Promise<string>) {
  if (!which('apt-get'))
    throw new Error(`Found no ${title} and no way to download one. Install it, or install micromamba.`);
  const folder = await download(`${name}-debian`, `${title} from the system's apt sources`, async (cwd) => {
    const server = await findPackage();
    const plan = await run('apt-get', ['install', '--simulate', '--no-install-recommends', server]);
    // LLVM and Z3 are large, and serve only PostgreSQL's JIT compiler.
    const missing = plan.stdout.match(/(?<=^Inst )lib(?!llvm|z3)\S+/gm) ?? [];
    await run('apt-get', ['download', server, ...missing], { cwd });
    for (const archive of readdirSync(cwd)) {
      await run('dpkg', ['--extract', archive, '.'], { cwd });
      await rm(join(cwd, archive));
    }
  });
  const lib = join(folder, 'usr/lib');
  const libraries = existsSync(lib) ? readdirSync(lib).map((each) => join(lib, each)) : [];
  return { folder, libraries: libraries.join(delimiter) };
}

export function which(program: string) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
}

function download(name: string, title: string, fill: (folder: string) => Promise<unknown>) {
  const given = process.env.XDG_CACHE_HOME;
  // The servers refuse to run as root, and the user that they run as instead cannot look into root's home.
  if (isRoot) process.env.XDG_CACHE_HOME = '/var/cache';
  const folder = cachedDownload(name, title, (target) => fill(target).then(() => chmod(target, 0o755)));
  if (given === undefined) delete process.env.XDG_CACHE_HOME;
  else process.env.XDG_CACHE_HOME = given;
  return folder;
}
