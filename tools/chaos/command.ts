// What the chaos runs share as commands.
import { type ParseArgsConfig, parseArgs } from 'node:util';

const COMMON = { seed: { type: 'string', default: '1' }, seconds: { type: 'string', default: '600' } } as const;

export const log = (line: string) => console.log(`${(performance.now() / 1000).toFixed(1).padStart(6)} s  ${line}`);

/** `--seed`, `--seconds`, and what `read` makes of the other `options`. A mistake ends the process. */
export function readFlags<T>(
  usage: string,
  options: ParseArgsConfig['options'],
  read: (values: Record<string, unknown>) => T,
) {
  try {
    const { values } = parseArgs({ options: { ...COMMON, ...options } });
    return {
      seed: integer(values, 'seed', 0, 2 ** 32 - 1),
      seconds: integer(values, 'seconds', 1, 86_400),
      ...read(values),
    };
  } catch (error) {
    console.error(`${(error as Error).message}\nUsage: ${usage}`);
    return process.exit(2);
  }
}

export function integer(values: Record<string, unknown>, flag: string, min: number, max: number) {
  const value = Number(values[flag]);
  if (/^\d+$/.test(String(values[flag])) && value >= min && value <= max) return value;
  throw new Error(`--${flag} must be an integer from ${min} to ${max}, not ${JSON.stringify(values[flag])}.`);
}
