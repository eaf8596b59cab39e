// The command `leveret dlq replay`, from the start of its process to the end.
import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Figures, MessageJob } from './job.js';

const root = dirname(createRequire(import.meta.url).resolve('leveret/package.json'));
const MEASURED = ['--expose-gc', '--require', join(root, 'tools/bench/peak-memory.cjs')];

export async function replay({ url, queue, total, measuresMemory }: MessageJob): Promise<Figures> {
  const command = [join(root, 'packages/cli/dist/main.js'), 'dlq', 'replay', queue, '--url', url, '--force'];
  const since = performance.now();
  const { stderr } = await promisify(execFile)(process.execPath, [...(measuresMemory ? MEASURED : []), ...command]);
  const rate = (1000 * total) / (performance.now() - since);
  return { rate, cpu: NaN, p50: NaN, p99: NaN, live: Number(/^peak (\d+)$/m.exec(stderr)?.[1]) };
}
