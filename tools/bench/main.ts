// Runs the benchmarks one after the other, and ends with one table of all their results. It fails if a target is missed.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cellsOf, COLUMNS, printTable, type Result } from './results.js';

const fromSource = (name: string) => ['--expose-gc', '--import', 'tsx', join(import.meta.dirname, name, 'main.ts')];

/** The arguments of Node for each. The first is compiled, so that no loader is in the processes that it measures. */
const SUITES: Record<string, string[]> = {
  compare: [join(import.meta.dirname, 'compare/dist/bench/compare/main.js')],
  outbox: fromSource('outbox'),
  sagas: fromSource('sagas'),
  partitions: fromSource('partitions'),
  bodies: fromSource('bodies'),
};

const USAGE = `npm run bench                     every row
npm run bench -- --quick          the headline rows
npm run bench -- --scaling        each path at ten times its usual size
npm run bench -- SUITE [options]  one of ${Object.keys(SUITES).join(', ')}. Other options go to compare.
`;

/** The suites to run, and their options. */
function choose(args: string[]): [string[], string[]] {
  const [first, ...rest] = args;
  if (first === undefined) return [Object.keys(SUITES), []];
  if (Object.hasOwn(SUITES, first)) return [[first], rest];
  if (first === '--help') console.log(USAGE);
  return [rest.length === 0 && ['--quick', '--scaling'].includes(first) ? ['compare', 'outbox'] : ['compare'], args];
}

const [suites, options] = choose(process.argv.slice(2));
const folder = mkdtempSync(join(tmpdir(), 'leveret-bench-'));
const file = join(folder, 'results');
writeFileSync(file, '');
for (const suite of suites) {
  const env = { ...process.env, LEVERET_BENCH_RESULTS: file };
  const { status } = spawnSync(process.execPath, [...SUITES[suite]!, ...options], { stdio: 'inherit', env });
  if (status !== 0) process.exitCode = status ?? 1;
}
const lines = readFileSync(file, 'utf8').split('\n').filter(Boolean);
rmSync(folder, { recursive: true });
if (lines.length > 0)
  printTable(
    COLUMNS,
    lines.map((line) => cellsOf(JSON.parse(line) as Result)),
  );
