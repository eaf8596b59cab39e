// The rules for imports in packages/*/src. An import of a type counts as any other.
import { dirname, join } from 'node:path/posix';

const CORE = 'packages/core/src';
const MAX_INTERNAL_VALUES = 40;
const IMPORT = /\b(?:from |import |import\(\s*|require\(\s*)['"]([^'"]+)['"]/g;

/**
 * A line for each breach. `sources` maps paths to their text, `layers` lists core's folders in order, and
 * `entryPoints` maps each name that a package may import to the file behind it.
 */
export function breachesIn({ sources, layers, entryPoints }) {
  // The files directly in core's src are its entry points, and come after all folders.
  const layerOf = (path) =>
    dirname(path) === CORE ? layers.length : layers.indexOf(dirname(path).slice(CORE.length + 1));
  const breaches = [];
  const graph = new Map();
  for (const [file, text] of sources) {
    if (isCore(file) && layerOf(file) < 0) breaches.push(`${file}: add its folder to docs/architecture.md.`);
    graph.set(file, []);
    for (const [, specifier] of text.matchAll(IMPORT)) {
      const target = specifier.startsWith('.') ? resolve(file, specifier, sources) : entryPoints.get(specifier);
      if (target) graph.get(file).push(target);
      const why = objection(file, specifier, target, layerOf);
      if (why) breaches.push(`${file} imports ${specifier}, but ${why}.`);
    }
  }
  const circles = circlesIn(graph).map((circle) => `A circle of imports: ${circle.join(' > ')}`);
  return [...breaches, ...circles, ...excessIn(sources.get(`${CORE}/internal.ts`) ?? '')];
}

const isCore = (file) => file.startsWith(`${CORE}/`);
const packageOf = (file) => file.split('/')[1];

function resolve(file, specifier, sources) {
  const path = join(dirname(file), specifier);
  const candidates = [path.replace(/\.([cm]?)js$/, '.$1ts'), `${path}.ts`, join(path, 'index.ts')];
  return candidates.find((each) => sources.has(each)) ?? path;
}

function objection(file, specifier, target, layerOf) {
  if (/^(@types\/)?amqplib(\/|$)/.test(specifier))
    return file.startsWith(`${CORE}/connection/`) ? undefined : "only core's connection/ may";
  if (/^(#|leveret(\/|$))/.test(specifier)) {
    if (isCore(file)) return 'core imports its own files by path';
    if (specifier.startsWith('#') && packageOf(file) === 'otel') return 'leveret/otel is built on the public API alone';
    return target ? undefined : 'that is no entry point';
  }
  if (!target) return undefined;
  if (!target.startsWith(`packages/${packageOf(file)}/src/`)) return 'that is outside its package. Use an entry point';
  return isCore(file) && layerOf(target) > layerOf(file) ? 'a folder may import only from those above it' : undefined;
}

function circlesIn(graph) {
  const circles = [];
  const seen = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file]);
    if (seen.has(file)) return;
    seen.add(file);
    for (const target of new Set(graph.get(file))) visit(target, [...path, file]);
  };
  for (const file of graph.keys()) visit(file, []);
  return circles;
}

function excessIn(internal) {
  if (/^export (?!\{|type \{)/m.test(internal)) return ['internal.ts must list each name, as export { name } from.'];
  const names = [...internal.matchAll(/^export \{([^}]*)\}/gm)].flatMap(([, list]) => list.split(','));
  const { length } = names.filter((name) => name.trim() && !name.trim().startsWith('type '));
  return length > MAX_INTERNAL_VALUES
    ? [`internal.ts exports ${length} values, and may have ${MAX_INTERNAL_VALUES}.`]
    : [];
}
