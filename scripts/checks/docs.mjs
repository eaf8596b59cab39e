// Compiles the TypeScript samples of the manual against the build, each as a module of its own.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { entryPoints, fail, read } from './repository.mjs';

const project = 'scripts/checks/samples';
const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter(
  // The tutorial's files import each other. test/package/getting-started.test.ts compiles and runs them.
  (page) => page.endsWith('.md') && page !== 'docs/getting-started.md',
);

/** A sample gets these, but for the modules that it imports from itself. */
const automatic = {
  ...Object.fromEntries(entryPoints.map(({ name, types }) => [name, exportsOf(types)])),
  '@nestjs/common': 'Inject, Injectable, Module',
  '@nestjs/testing': 'Test',
  'class-transformer': 'Type',
  'class-validator': 'IsArray, IsUUID, ValidateNested',
  pg: 'default as pg',
  tsyringe: 'container',
  vitest: 'expect, test',
  yaml: 'default as YAML',
};

function exportsOf(types) {
  const lists = [...read(types).matchAll(/^export (?:type )?\{(.+?),? \}/gm)];
  return lists.map(([, names]) => names).join(',');
}

rmSync(`${project}/dist`, { recursive: true, force: true });
mkdirSync(`${project}/dist`);
const pageOf = [];
for (const page of pages) {
  const text = read(page);
  for (const { 1: code, index } of text.matchAll(/^ *```(?:ts|typescript)\b.*\n([^]*?)^ *```/gm)) {
    const imports = Object.entries(automatic)
      .filter(([module]) => !code.includes(`from '${module}'`))
      .map(([module, names]) => `import { ${names} } from '${module}';`);
    // Each line keeps the number that it has in the page.
    const padding = '\n'.repeat(text.slice(0, index).split('\n').length);
    writeFileSync(`${project}/dist/${pageOf.push(page) - 1}.ts`, imports.join(' ') + padding + code);
  }
}

const { status, stdout, stderr, error } = spawnSync('node_modules/.bin/tsc', ['-p', project], { encoding: 'utf8' });
if (error) throw error;
if (status === 0) console.log(`${pageOf.length} samples compile.`);
else fail(stdout.replace(/^\S+\/samples\/dist\/(\d+)\.ts/gm, (_, number) => pageOf[number]) + stderr);
