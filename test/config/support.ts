import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ConfigError, loadConfig, type LoadConfigOptions } from 'leveret';
import { afterAll } from 'vitest';

/** Helpers on a folder that goes when the calling file's tests are done. */
export function configFiles() {
  const root = mkdtempSync(join(tmpdir(), 'leveret-config-'));
  afterAll(() => rmSync(root, { recursive: true }));

  /** Writes app.yml, and the others beside it. */
  function write(text: string | Buffer, others: Record<string, string> = {}) {
    const folder = mkdtempSync(join(root, 'case-'));
    for (const [name, each] of Object.entries({ 'app.yml': text, ...others })) writeFileSync(join(folder, name), each);
    return join(folder, 'app.yml');
  }

  /** What loading throws, without the folder's name. */
  function problems(text: string | Buffer, options?: LoadConfigOptions) {
    const path = write(text);
    try {
      loadConfig(path, options);
    } catch (error) {
      if (error instanceof ConfigError) return error.problems.map((each) => each.replaceAll(`${dirname(path)}/`, ''));
      throw error;
    }
    throw new Error('Expected the file to be refused');
  }

  return { write, problems, load: (text: string, options?: LoadConfigOptions) => loadConfig(write(text), options) };
}

export const lines = (...all: string[]) => all.join('\n');
