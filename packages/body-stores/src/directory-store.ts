import { open, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkArguments, is } from '#internal';
import type { BodyStore } from 'leveret';

const pathSchema = is.either(
  is.text,
  is.code('a file URL', (value) => value instanceof URL),
);
const nameSchema = is.code('the name of a stored body', (value) => typeof value === 'string' && /^[\w-]+$/.test(value));

/**
 * Keeps each large body as a file in this directory, which must exist, and which every sender and consumer must be able to reach.
 *
 * @example
 * new RabbitApplication({ largeBodies: { store: directoryStore('/mnt/shared/messages') } });
 */
export function directoryStore(path: string | URL): BodyStore {
  checkArguments('directoryStore()', [pathSchema, path]);
  const directory = resolve(typeof path === 'string' ? path : fileURLToPath(path));
  const fileOf = (name: string) => (checkArguments('directoryStore()', [nameSchema, name]), join(directory, name));
  return {
    // Nobody learns the name until this has resolved, so nobody reads a part.
    async put(name, body, signal) {
      const file = fileOf(name);

      try {
        await writeFile(file, body, { signal, flush: true });
      } catch (error) {
        await rm(file, { force: true });
        throw error;
      }
      // After a power cut, a file is there only if its directory was flushed too. Windows cannot, and need not.
      if (process.platform === 'win32') return;
      await using entries = await open(directory);
      await entries.sync();
    },

    async get(name, signal) {
      try {
        return (await open(fileOf(name))).createReadStream({ signal, highWaterMark: 1024 * 1024 });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
        // A volume that is not mounted is a store that is down, and has lost nothing.
        await stat(directory);
        return undefined;
      }
    },
  };
}
