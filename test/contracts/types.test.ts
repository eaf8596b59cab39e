import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compilers } from '../package/project.js';
import { repository } from '../package/run.js';

const fixtures = join(repository, 'test/decorators/fixtures');
const source = readFileSync(join(fixtures, 'contract-types.cts'), 'utf8');
const wrongLines = source.split('\n').flatMap((line, index) => (line.includes('@ts-expect-error') ? index + 2 : []));

test.for([
  [5, true],
  [5, false],
  [7, true],
  [7, false],
] as const)(
  'tsc %i with experimentalDecorators %s refuses each mistake, briefly',
  { timeout: 120_000 },
  async ([version, isLegacy]) => {
    const folder = join(fixtures, `dist/${version}-${isLegacy}`);
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      module: 'nodenext',
      types: ['node'],
      experimentalDecorators: isLegacy,
    };
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
    writeFileSync(join(folder, 'main.cts'), source.replaceAll('@ts-expect-error', ''));
    const output = await new Promise<string>((resolve) => {
      execFile(process.execPath, [compilers[version], '--pretty', 'false'], { cwd: folder }, (_, text) =>
        resolve(text),
      );
    });

    const errors = output.trim().split(/\n(?=\S)/);
    expect(errors.map((error) => Number(/^main.cts\((\d+)/.exec(error)?.[1] ?? 0))).toEqual(wrongLines);
    // For listen(), tsc 5 prints an error for each of the two overloads, and tsc 7 only that of the last.
    const parts = errors.flatMap((error) => error.split(/\n(?= +Overload \d)/));
    expect(parts.filter((part) => part.length > 1000)).toEqual([]);
  },
);
