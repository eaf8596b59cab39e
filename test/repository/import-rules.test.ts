import { expect, test } from 'vitest';
import { breachesIn } from '../../scripts/checks/import-rules.mjs';

const check = (files: Record<string, string>) =>
  breachesIn({
    sources: new Map(Object.entries(files).map(([path, text]) => [`packages/${path.replace('/', '/src/')}.ts`, text])),
    layers: ['support', 'listener/settling', 'listener/consuming'],
    entryPoints: new Map([
      ['#internal', 'packages/core/src/internal.ts'],
      ['leveret/outbox', 'packages/outbox/src/index.ts'],
      ['leveret/testing', 'packages/testing/src/index.ts'],
    ]),
  });
const exporting = (length: number) =>
  `export { type T, ${Array.from({ length }, (_, n) => `v${n}`).join()} } from 'x';`;

test('imports that run one way pass', () => {
  const files = {
    'core/support/a': '',
    'core/listener/settling/b': "import '../../support/a';",
    'core/listener/consuming/c': "import '../settling/b'; import '../../support/a';",
    'core/internal': exporting(40),
    'outbox/index': "import { v1 } from '#internal';",
  };
  expect(check(files)).toEqual([]);
});

test.each([
  [/only from those above/, { 'core/listener/settling/a': "import '../consuming/b'", 'core/listener/consuming/b': '' }],
  [/circle.*a\.ts > .*b\.ts > .*a\.ts/, { 'core/support/a': "import './b'", 'core/support/b': "import './a'" }],
  [/circle/, { 'outbox/a': "import type { B } from './b.js'", 'outbox/b': "type A = import('./a.js').A" }],
  [/circle/, { 'outbox/index': "import 'leveret/testing'", 'testing/index': "export * from 'leveret/outbox'" }],
  [/add its folder/, { 'core/listener/a': '' }],
  [/only core's connection/, { 'core/support/a': "import 'amqplib'" }],
  [/outside its package/, { 'outbox/a': "import '../../core/src/support/a.js'", 'core/support/a': '' }],
  [/public API alone/, { 'otel/a': "import type { T } from '#internal'" }],
  [/41 values/, { 'core/internal': exporting(41) }],
  [/list each name/, { 'core/internal': "export * from 'x'" }],
])('a breach is named: %s', (breach, files) => {
  expect(check(files)).toEqual([expect.stringMatching(breach)]);
});
