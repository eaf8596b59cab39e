// Checks the direction of imports in packages/*/src, against the order of core's folders in docs/architecture.md.
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { entryPoints, fail, read } from './repository.mjs';

const layers = [...read('docs/architecture.md').matchAll(/^\| `(\w+)\/` \|/gm)].map(([, folder]) => folder);
const waysIntoCore = ['#internal', ...entryPoints.map(({ name }) => name)];
const IMPORT = /\b(?:from |import |import\(\s*|require\(\s*)['"]([^'"]+)['"]/g;

/** The files directly in core's src are its entry points, and come after all folders. */
function layerOf(path) {
  const [folder, ...rest] = path.split('/').slice(3);
  return rest.length === 0 ? layers.length : layers.indexOf(folder);
}

function objection(file, source, specifier) {
  const isCore = source === 'packages/core/src';
  if (/^(@types\/)?amqplib(\/|$)/.test(specifier))
    return file.startsWith('packages/core/src/connection/') ? undefined : "only core's connection/ may";
  if (/^(#|leveret(\/|$))/.test(specifier)) {
    if (isCore) return 'core imports its own files by path';
    return waysIntoCore.includes(specifier) ? undefined : 'that is no entry point';
  }
  if (!specifier.startsWith('.')) return undefined;
  const target = join(dirname(file), specifier);
  if (!`${target}/`.startsWith(`${source}/`)) return `that is outside ${source}. Use an entry point, or #internal`;
  return isCore && layerOf(target) > layerOf(file) ? 'a folder may import only from those above it' : undefined;
}

for (const source of readdirSync('packages').map((name) => `packages/${name}/src`)) {
  const files = readdirSync(source, { recursive: true }).filter((name) => /\.[cm]?ts$/.test(name));
  for (const file of files.map((name) => join(source, name))) {
    if (source === 'packages/core/src' && layerOf(file) < 0) fail(`${file}: add its folder to docs/architecture.md.`);
    for (const [, specifier] of read(file).matchAll(IMPORT)) {
      const why = objection(file, source, specifier);
      if (why) fail(`${file} imports ${specifier}, but ${why}.`);
    }
  }
}
