import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { record } from '../results.js';
import { interleave } from './harness.js';

const RUNS = 15;

/** The time that `require()` takes in a new process. Leveret's includes amqplib's. */
export async function compareLoading(): Promise<void> {
  const results = await interleave(['amqplib', 'leveret'], RUNS, async (name) => {
    const program = `const since = performance.now(); require('${name}'); performance.now() - since`;
    const cwd = fileURLToPath(new URL('.', import.meta.url));
    return Number(execFileSync(process.execPath, ['-p', program], { cwd, encoding: 'utf8' }));
  });
  const [bare, leveret] = results;
  const ratios = leveret!.map((millis, round) => millis / bare![round]!);
  record({ work: 'Load the package: time', against: 'amqplib', ratios, atMost: 2 });
}
