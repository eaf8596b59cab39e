import { readFile } from 'node:fs/promises';
import { ParkedMessage } from '../listener/settling/parked-message';
import { importWire } from '../message/exported';
import { ConfigError } from '../support/errors';
import { clip, messageOf, printable } from '../support/text';

/** The messages in a file that `leveret dlq export` wrote. Throws a ConfigError that names the line which is wrong. */
export async function readExportedFile(path: string | URL): Promise<ParkedMessage[]> {
  const wrong = (place: string, problem: string, cause: unknown) =>
    new ConfigError(printable(`${clip(String(path), 300)}${place} ${problem}`), { cause });
  const bytes = await readFile(path).catch((cause: unknown) => {
    throw wrong('', `cannot be read: ${messageOf(cause)}.`, cause);
  });
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw wrong('', 'is not UTF-8. Windows PowerShell writes UTF-16 after ">": save the file as UTF-8.', cause);
  }
  return text.split('\n').flatMap((line, index) => {
    try {
      return line.trim() === '' ? [] : [new ParkedMessage(importWire(JSON.parse(line)))];
    } catch (cause) {
      const problem = `is not a message from "leveret dlq export", which writes one per line: ${clip(messageOf(cause), 300)}.`;
      throw wrong(`:${index + 1}`, problem, cause);
    }
  });
}
