import { execFile, type ExecFileOptions } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('../..', import.meta.url));

// npm hands its settings down to scripts, the project's folder among them. A user's shell has none of them.
export const shellEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')));

/** Runs a program to its end and gives its standard output. A failure carries all that it printed. */
export function run(
  command: string,
  args: string[],
  { cwd = repository, env, timeout = 170_000 }: ExecFileOptions = {},
) {
  return new Promise<string>((resolve, reject) => {
    execFile(command, args, { cwd, env: { ...shellEnv, ...env }, timeout }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}
