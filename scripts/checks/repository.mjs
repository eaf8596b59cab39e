import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

export const read = (path) => readFileSync(path, 'utf8');

/** What a user can import, and the file that has its types. */
export const entryPoints = Object.entries(JSON.parse(read('package.json')).exports)
  .filter(([, target]) => target.types)
  .map(([path, { types }]) => ({ name: `leveret${path.slice(1)}`, types }));

export function fail(problem) {
  console.error(problem);
  process.exitCode = 1;
}
