import { isUtf8 } from 'node:buffer';
import { Properties, type PropertiesNode, type PropertyNode } from 'properties-file/parser';
import { unescapeContent } from 'properties-file/unescape';
import { ConfigError } from '../support/errors';
import { printable } from '../support/text';
import { type Entry, type MapNode, type ScalarNode, unusableNode } from './config-node';
import { MAX_DOCUMENTS } from './read-yaml';
import { readBytes } from './read-file';

const MAX_ITEMS = 1000;
const MAX_LIST_KEY = 1000;
const NUMBER = /^[+-]?(\.\d+|\d+(\.\d*)?)(e[+-]?\d+)?$/i;
const BROKEN_ESCAPE = /(?<!\\)(\\\\)*\\u(?![\da-fA-F]{4})/;
const SAVED_AS_UTF8 =
  'this line is in UTF-8, but a .properties file is read as ISO-8859-1, as Spring Boot reads it. Write each ' +
  'character outside ASCII as an escape, such as \\u00fc for ü, or use a YAML file.';

/** The documents of a `.properties` file, as Spring Boot divides it. Throws a ConfigError. */
export function readProperties(path: string): MapNode[] {
  const locate = (line: number) => `${printable(path)}:${line}`;
  const documents = [new Map<string, Entry>()];
  let commentMark: string | undefined;
  for (const line of parse(path, locate)) {
    const document = documents.at(-1)!;
    if (line.type !== 'comment') {
      commentMark = undefined;
      if (line.type === 'blank') continue;
      for (const entry of entriesOf(line, locate(line.startingLineNumber))) {
        document.delete(entry.key);
        document.set(entry.key, entry);
      }
    } else if (/^[#!]---[ \t\f]*$/.test(line.rawLine) && line.delimiter !== commentMark) {
      if (document.size > 0 && documents.push(new Map()) > MAX_DOCUMENTS)
        throw new ConfigError(`${locate(line.lineNumber)}: the file has over ${MAX_DOCUMENTS} documents. Use fewer.`);
    } else {
      // To Boot, a separator that a comment follows was part of that comment.
      if (document.size === 0 && documents.length > 1) documents.pop();
      commentMark = line.delimiter;
    }
  }
  return documents
    .map((document) => [...document.values()])
    .map((entries) => ({ kind: 'map', at: entries[0]?.at ?? locate(1), entries }));
}

function parse(path: string, locate: (line: number) => string): readonly PropertiesNode[] {
  // A byte order mark would become part of the first key, which would then be ignored.
  const text = readBytes(path)
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '');
  if (text.includes('\0')) {
    throw new ConfigError(`${locate(1)}: the file contains NUL bytes, so it may be UTF-16. Save it as ISO-8859-1.`);
  }
  try {
    return new Properties(text).nodes;
  } catch {
    // The parser's only error names no line, and quotes the value, which may be a password.
    const index = text.split(/\r\n?|\n/).findIndex((line) => !/^\s*[#!]/.test(line) && BROKEN_ESCAPE.test(line));
    throw new ConfigError(
      `${locate(Math.max(index, 0) + 1)}: \\u must be followed by four hexadecimal digits. Write a backslash as \\\\.`,
    );
  }
}

function entriesOf({ key: written, escapedKey, escapedValue }: PropertyNode, at: string): Entry[] {
  const key = written.trim();
  const line = `${escapedKey}=${escapedValue}`;
  const problem = /[\x80-\xff]/.test(line) && isUtf8(Buffer.from(line, 'latin1')) ? SAVED_AS_UTF8 : undefined;
  const entry = (name: string, escaped: string): Entry => ({
    key: name,
    at,
    node: scalarOf(escaped, at, problem),
    isPath: true,
  });
  if (!key.endsWith('[]')) return key ? [entry(key, escapedValue)] : [];
  const items = escapedValue.split(/,(?<=(?<!\\)(?:\\\\)*,)[ \t\f]*/);
  if (items.length > 1 && items.at(-1) === '') items.pop();
  if (items.length > MAX_ITEMS || key.length > MAX_LIST_KEY) {
    const limits = `a key that ends in [] may have ${MAX_LIST_KEY} characters and ${MAX_ITEMS} items. Use indexes.`;
    return [{ key: key.slice(0, -2), at, node: unusableNode(at, limits), isPath: true }];
  }
  return items.map((item, index) => entry(`${key.slice(0, -2)}[${index}]`, item));
}

/** The format has only text. Numbers and booleans are told as in YAML, and an escape does what quotes do there. */
function scalarOf(escaped: string, at: string, problem: string | undefined): ScalarNode {
  const text = unescapeContent(escaped);
  const word = escaped.trimEnd();
  const isBoolean = /^(true|True|TRUE|false|False|FALSE)$/.test(word);
  const value = isBoolean ? /^t/i.test(word) : NUMBER.test(word) ? Number(word) : text;
  return { kind: 'scalar', at, text, value, escaped, isPlain: true, problem };
}
