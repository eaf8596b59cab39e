import { readFileSync, statSync } from 'node:fs';
import { ConfigError } from '../support/errors';
import { clip, messageOf, printable } from '../support/text';

const MAX_BYTES = 1024 * 1024;
const GIVE_A_FILE = 'Pass the path of a YAML, JSON or .properties file.';

/** Throws a ConfigError, whose cause is Node's error if there was one. */
export function readBytes(path: string): Buffer {
  let reason: string;
  try {
    const stats = statSync(path);
    if (stats.isFile() && stats.size <= MAX_BYTES) return readFileSync(path);
    reason = stats.isFile()
      ? `it has ${stats.size} bytes, and the limit is 1 MiB. Shorten it.`
      : `it is not a regular file. ${GIVE_A_FILE}`;
  } catch (cause) {
    throw unreadable(path, `${clip(messageOf(cause), 300)}. ${GIVE_A_FILE}`, { cause });
  }
  throw unreadable(path, reason);
}

export function readText(path: string): string {
  const bytes = readBytes(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw unreadable(path, 'it is in another encoding. A YAML or JSON file must be saved as UTF-8.', { cause });
  }
}

function unreadable(path: string, reason: string, options?: { cause: unknown }): ConfigError {
  return new ConfigError(printable(`${clip(path, 300)} cannot be read: ${reason}`), options);
}
