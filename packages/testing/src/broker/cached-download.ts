import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';

/**
 * The cache's folder called `name`, which `download` fills on first use.
 *
 * Installed files hold their own path and cannot be moved, so each download gets a new folder and a link publishes it.
 * Of two processes only one can make the link, and a download that is cut short is never seen.
 */
export async function cachedDownload(
  name: string,
  title: string,
  download: (folder: string) => Promise<void>,
): Promise<string> {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'leveret');
  const link = join(cache, name);
  if (existsSync(link)) return realpath(link);

  await mkdir(cache, { recursive: true });
  const folder = await mkdtemp(`${link}_`);
  process.stderr.write(`Downloading ${title} to ${cache} (first use only) `);
  const progress = setInterval(() => process.stderr.write('.'), 1000);
  try {
    await download(folder);
    await symlink(basename(folder), link);
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    if (!existsSync(link)) {
      throw new Error(`Could not download ${title}: ${(error as Error).message}`, { cause: error });
    }
  } finally {
    clearInterval(progress);
    process.stderr.write('\n');
  }
  return realpath(link);
}
