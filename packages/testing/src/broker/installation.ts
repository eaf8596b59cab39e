import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** RabbitMQ's files on this machine. */
export interface Installation {
  /** Holds `sbin` and `plugins`. */
  readonly home: string;
  /** Holds `erl` and `epmd`, unless they are on the PATH. */
  readonly erlangBin?: string;
  readonly version: string;
  readonly plugins: readonly string[];
}

export async function readInstallation(home: string, erlangBin?: string): Promise<Installation> {
  // Each entry is `<name>-<version>`, the broker itself among them.
  const entries = await readdir(join(home, 'plugins'));
  const version = entries.find((entry) => entry.startsWith('rabbit-'))?.replace(/^rabbit-|\.ez$/g, '');
  if (!version) throw new Error(`${home} is not a complete RabbitMQ installation. Install it again.`);
  return { home, erlangBin, version, plugins: entries.map((entry) => entry.replace(/-.*/, '')) };
}
