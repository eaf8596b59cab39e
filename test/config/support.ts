import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ConfigError, loadConfig, type LoadConfigOptions } from 'leveret';
import { afterAll } from 'vitest';
import { ApplicationModel } from '../../packages/core/dist/internal.js';

/** Helpers on a folder that goes when the calling file's tests are done. */
export function configFiles(name = 'app.yml') {
  const root = mkdtempSync(join(tmpdir(), 'leveret-config-'));
  afterAll(() => rmSync(root, { recursive: true }));

  /** Writes the file, and the others beside it. */
  function write(text: string | Buffer, others: Record<string, string> = {}) {
    const folder = mkdtempSync(join(root, 'case-'));
    for (const [file, each] of Object.entries({ [name]: text, ...others })) writeFileSync(join(folder, file), each);
    return join(folder, name);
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

  /** What an application on this file logs about it, without the folder's name. */
  function warnings(text: string, others?: Record<string, string>) {
    const path = write(text, others);
    return new ApplicationModel({ config: loadConfig(path) }).checked.warnings.map((each) =>
      each.replaceAll(`${dirname(path)}/`, ''),
    );
  }

  return {
    write,
    problems,
    warnings,
    load: (text: string | Buffer, options?: LoadConfigOptions) => loadConfig(write(text), options),
  };
}

export const lines = (...all: string[]) => all.join('\n');
