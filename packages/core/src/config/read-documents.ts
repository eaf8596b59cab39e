import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import type { ConfigNode } from './config-node';
import { readProperties } from './read-properties';
import { readYaml } from './read-yaml';

/** A later one wins. The last three are in Spring Boot's order. */
const EXTENSIONS = ['.json', '.yaml', '.yml', '.properties'];

/** The documents of a file, in the format that its extension names. Throws a ConfigError. */
export function readDocuments(path: string): ConfigNode[] {
  return extname(path).toLowerCase() === '.properties' ? readProperties(path) : readYaml(path);
}

/** The files beside `path` that have its name and then `suffix`, with any extension. A later one wins. */
export function filesBeside(path: string, suffix: string): string[] {
  const own = extname(path);
  const extensions = EXTENSIONS.includes(own) ? EXTENSIONS : [own, ...EXTENSIONS];
  return extensions.map((extension) => path.slice(0, path.length - own.length) + suffix + extension).filter(existsSync);
}

/** Whether any profile has a file beside `path`. */
export function hasProfileFiles(path: string): boolean {
  const start = `${basename(path, extname(path))}-`;
  const extensions = [extname(path), ...EXTENSIONS];
  return readdirSync(dirname(path)).some((name) => name.startsWith(start) && extensions.includes(extname(name)));
}
