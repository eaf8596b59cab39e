import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { interleave, medians } from './harness.js';
import { printTable, times, verdict } from './report.js';

const RUNS = 15;
const MAX_RATIO = 3;

/** The time that `require()` takes in a new process. Leveret's includes amqplib's. */
export async function compareLoading(): Promise<void> {
  const results = await interleave(['amqplib', 'leveret'], RUNS, async (name) => {
    const program = `const since = performance.now(); require('${name}');
      JSON.stringify({ millis: performance.now() - since, modules: Object.keys(require.cache).length })`;
    const cwd = fileURLToPath(new URL('.', import.meta.url));
    const output = execFileSync(process.execPath, ['-p', program], { cwd, encoding: 'utf8' });
    return JSON.parse(output) as { millis: number; modules: number };
  });
  const [bare, leveret] = results.map((each) => medians(each));
  const show = ({ millis, modules }: NonNullable<typeof bare>) => `${millis.toFixed(0)} ms, ${modules} modules`;
  const ratio = leveret!.millis / bare!.millis;
  printTable(
    ['Work', 'amqplib', 'Leveret', 'Target', 'Leveret reached', 'Result'],
    [
      [
        'Loading',
        show(bare!),
        show(leveret!),
        `at most ${MAX_RATIO} ×`,
        times(ratio, 'up'),
        verdict(ratio <= MAX_RATIO),
      ],
    ],
  );
}
