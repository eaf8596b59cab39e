import { renameSync, writeFileSync } from 'node:fs';

/** Writes a built file in one step, since another process may be loading it. */
export function writeAtomically(path, content) {
  const staged = `${path}.${process.pid}`;
  writeFileSync(staged, content);
  renameSync(staged, path);
}
