import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, inject } from 'vitest';
import { baseTest as test } from '../support/index.js';
import { copyProject } from './install.js';
import { temporaryFolder, writeTsconfig } from './project.js';
import { run } from './run.js';

const root = temporaryFolder();
const esm = "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";

test.for([
  { format: 'cjs', file: 'main.cjs', banner: '' },
  { format: 'esm', file: 'main.mjs', banner: esm },
] as const)(
  'a minified esbuild bundle in $format runs with no node_modules',
  async ({ format, file, banner }, { vhost }) => {
    const [project, cwd] = [join(root, `${format}-project`), join(root, format)];
    await copyProject(inject('packedInstall'), project);
    writeTsconfig(project);
    copyFileSync(new URL('fixtures/bundled.ts', import.meta.url), join(project, 'bundled.ts'));
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'bundled.properties'), 'spring.rabbitmq.listener.simple.prefetch=5\n');

    const { warnings } = await build({
      entryPoints: [join(project, 'bundled.ts')],
      outfile: join(cwd, file),
      bundle: true,
      minify: true,
      platform: 'node',
      format,
      banner: { js: banner },
    });
    rmSync(project, { recursive: true });

    expect(warnings).toEqual([]);
    const answers = JSON.parse(await run('node', [file], { cwd, env: { RABBITMQ_URL: vhost.url } }));
    expect(answers).toEqual([true, 'RemoteError ValidationError', '€']);
  },
);
