import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

/** The commit of each release. What any of them stored must open in this build. */
export const RELEASES = {
  '0.1': 'aebd051e11b30bf9d5b824ab97427da36e55841b',
  '0.2': 'c50dbbe02f1a1c0ad4767b2978e3cac8e5dc85a3',
} as const;

/** The commit of the latest release. */
export const RELEASE_COMMIT: string = RELEASES['0.2'];

// Not relative to this file, which also runs from a benchmark's `dist`.
const repository = dirname(createRequire(import.meta.url).resolve('leveret/package.json'));
// Under the root's node_modules, a build resolves the same dependencies as the working tree.
const cache = join(repository, 'node_modules/.cache/leveret-releases');

/**
 * A folder in which `commit` is built, with this checkout's compiler and dependencies. The first call builds it.
 *
 * @example
 * const released = createRequire(join(await releaseFolder(), 'package.json'))('leveret');
 */
export async function releaseFolder(commit = RELEASE_COMMIT): Promise<string> {
  const hash = await resolveCommit(commit);
  const folder = join(cache, hash);
  if (existsSync(folder)) return folder;

  await mkdir(cache, { recursive: true });
  const staging = await mkdtemp(`${folder}-`);
  try {
    await build(hash, staging);
    // The rename is atomic, so a folder that exists is complete. It fails if another process finished first.
    await rename(staging, folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error;
    });
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
  return folder;
}

async function resolveCommit(commit: string) {
  const isShallow = (await run('git', 'rev-parse', '--is-shallow-repository')) === 'true';
  try {
    return await run('git', 'rev-parse', '--verify', '--end-of-options', `${commit}^{commit}`);
  } catch (cause) {
    const advice = isShallow
      ? 'This is a shallow clone. Run "git fetch --unshallow" to get the full history.'
      : 'Check the hash, or run "git fetch".';
    throw new Error(`Commit ${commit} is not in the repository at ${repository}. ${advice}`, { cause });
  }
}

async function build(hash: string, folder: string) {
  const archive = join(folder, 'source.tar');
  await run('git', 'archive', '--output', archive, hash);
  await run('tar', '-xf', archive, '-C', folder);
  await rm(archive);
  await run('npm', 'run', 'build', '--prefix', folder);
}

async function run(command: string, ...args: string[]) {
  try {
    return (await promisify(execFile)(command, args, { cwd: repository })).stdout.trim();
  } catch (cause) {
    // tsc prints its errors to standard output, which Node leaves out of the message.
    const { message, stdout = '' } = cause as Error & { stdout?: string };
    throw new Error(`${message}${stdout}`.trim(), { cause });
  }
}
