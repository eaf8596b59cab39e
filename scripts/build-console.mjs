// Bundles the console's page, with the licences of the libraries in it, into one JSON file beside the console's server.
import { build } from 'esbuild';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { writeAtomically } from './write-file.mjs';

process.chdir(fileURLToPath(new URL('../packages/console', import.meta.url)));
const read = (path) => readFileSync(path, 'utf8');

const { outputFiles, metafile } = await build({
  entryPoints: ['page/main.tsx', 'page/style.css'],
  absWorkingDir: process.cwd(),
  outdir: 'dist',
  bundle: true,
  minify: true,
  target: 'es2022',
  legalComments: 'none',
  metafile: true,
  write: false,
});
const libraries = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const licences = [...libraries].map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `/*! ${JSON.parse(read(`${folder}/package.json`)).name}\n${read(`${folder}/${file}`)}*/\n`;
});
const textOf = (extension) => outputFiles.find(({ path }) => path.endsWith(extension)).text;

writeAtomically(
  'dist/page.json',
  JSON.stringify({ js: licences.join('') + textOf('.js'), css: textOf('.css'), svg: read('page/icon.svg') }),
);
