import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';

const main = join(dirname(createRequire(import.meta.url).resolve('leveret/package.json')), 'packages/cli/dist/main.js');

/** Starts the `leveret` command. Its report is thrown away, and `onLine` gets each line of its standard error. */
export function startCommand(
  args: readonly string[],
  onLine: (line: string) => void = () => {},
  nodeFlags: readonly string[] = [],
) {
  const child = spawn(process.execPath, [...nodeFlags, main, ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
  const lines: string[] = [];
  child.stdout.resume();
  createInterface({ input: child.stderr }).on('line', (line) => (lines.push(line), onLine(line)));
  const ended = once(child, 'close').then(([code, signal]) => ({
    code: (code ?? signal) as number | string,
    said: lines.join('\n'),
  }));
  return { child, ended };
}
