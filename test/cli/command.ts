import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';

const cwd = inject('installedIn');
export const bin = join(cwd, 'node_modules/.bin/leveret');
export const management = ['--management-url', inject('broker').managementUrl];
const shellEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('RABBITMQ_')));
// With this set, Node parses every root certificate at each launch. These tests use no TLS.
delete shellEnv.NODE_EXTRA_CA_CERTS;
// From Node 22 on, this spares each launch the compiling.
shellEnv.NODE_COMPILE_CACHE = join(cwd, 'compile-cache');

/** Starts the installed command. */
export function launch(args: string[], { env = {}, input = '', program = bin } = {}) {
  const child = spawn(program, args, { cwd, env: { ...shellEnv, ...env }, timeout: 110_000, killSignal: 'SIGKILL' });
  const output = { stdout: '', stderr: '' };
  for (const pipe of ['stdout', 'stderr'] as const)
    child[pipe].setEncoding('utf8').on('data', (text) => (output[pipe] += text));
  child.stdin.on('error', () => {}).end(input);
  const ended = once(child, 'close').then(([code, signal]) => ({ ...output, code: code ?? signal }));
  return { child, output, ended };
}

export const leveret = (...args: Parameters<typeof launch>) => launch(...args).ended;

/** What it reports with --json, and its exit code. */
export async function report(args: string[], options?: Parameters<typeof launch>[1]) {
  const { stdout, stderr, code } = await leveret([...args, '--json'], options);
  if (!stdout) throw new Error(`Exit ${code}, and no report: ${stderr}`);
  return { ...JSON.parse(stdout), code };
}

/** Writes a file into the user's project, and gives its name. */
export function file(extension: string, text: string) {
  const name = `${randomUUID()}.${extension}`;
  writeFileSync(join(cwd, name), text);
  return name;
}

export const config = (rabbitmq: object) => ['--config', file('json', JSON.stringify({ rabbitmq }))];

/** The flags for a module that exports an application with these options, and runs `rest`. */
export const moduleOf = (options: object, rest = '') => [
  '--app',
  file(
    'cjs',
    `const rabbit = new (require('leveret').RabbitApplication)(${JSON.stringify(options)});\n${rest}\nexports.rabbit = rabbit;`,
  ),
];
