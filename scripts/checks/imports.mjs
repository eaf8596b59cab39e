// Checks the imports in packages/*/src, against the order of core's folders in docs/architecture.md.
import { readdirSync } from 'node:fs';
import { breachesIn } from './import-rules.mjs';
import { entryPoints, fail, read } from './repository.mjs';

const files = readdirSync('packages').flatMap((name) =>
  readdirSync(`packages/${name}/src`, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.[cm]?ts$/.test(path))
    .map((path) => `packages/${name}/src/${path}`),
);
const privateEntries = Object.entries(JSON.parse(read('package.json')).imports).map(([name, { types }]) => ({
  name,
  types,
}));
const sourceOf = (types) => types.replace(/^\.\/(.*)\/dist\/(.*)\.d\.ts$/, '$1/src/$2.ts');

breachesIn({
  sources: new Map(files.map((file) => [file, read(file)])),
  layers: [...read('docs/architecture.md').matchAll(/^\| `([\w/]+)\/` \|/gm)].map(([, folder]) => folder),
  entryPoints: new Map([...entryPoints, ...privateEntries].map(({ name, types }) => [name, sourceOf(types)])),
}).forEach((breach) => fail(breach));
