import { readFileSync, statSync } from 'node:fs';
import { clip, messageOf, quote } from '#internal';
import { UsageError } from '../usage-error.js';
import {
  isObject,
  isText,
  isTexts,
  malformedKeyword,
  nodesOf,
  type Schema,
  type SchemaNode,
  targets,
} from './schema-node.js';
import { type Addressing, FORMAT, type Use } from './use.js';

const MAX_BYTES = 16 * 1024 * 1024;

/** Throws a UsageError unless the file is what `leveret asyncapi` prints. */
export function readAsyncApiFile(path: string): Use[] {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > MAX_BYTES) throw new Error(`it has ${stats.size} bytes, and the limit is 16 MiB`);
    return usesIn(textOf(readFileSync(path)));
  } catch (cause) {
    throw new UsageError(
      `Cannot compare with ${quote(path)}: ${clip(messageOf(cause), 300)}. Pass a file with the JSON that "leveret asyncapi" printed.`,
      { cause },
    );
  }
}

function textOf(bytes: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error('it is not UTF-8 (Windows PowerShell writes UTF-16, unless it is told otherwise)', { cause });
  }
}

export function usesIn(json: string): Use[] {
  if (json.trim() === '') throw new Error('it is empty');
  const document = parse(json);
  if (!isObject(document) || !isText(document.asyncapi)) throw new Error('it is not an AsyncAPI document');
  const format = document['x-leveret-format'];
  if (format === undefined) throw new Error('it has no x-leveret-format, so Leveret did not write it');
  if (format !== FORMAT) throw new Error('its x-leveret-format is from a later release of Leveret');
  if (!isObject(document.operations)) throw new Error('it has no operations');
  return Object.entries(document.operations).map(([id, operation]) => {
    try {
      return useOf(operation, document);
    } catch (cause) {
      throw new Error(`its operation ${quote(id)} is damaged: ${messageOf(cause)}`, { cause });
    }
  });
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new Error(`it is not JSON (${messageOf(cause)})`, { cause });
  }
}

function useOf(operation: unknown, document: object): Use {
  const { action, reply, 'x-leveret': addressing } = isObject(operation) ? operation : ({} as Record<string, unknown>);
  if (action !== 'send' && action !== 'receive') throw new Error('it has no action');
  if (!isAddressing(addressing)) throw new Error('its x-leveret is missing or wrong');
  const message = messageIn(operation, document);
  return {
    ...addressing,
    action,
    ...message,
    reply: reply === undefined ? undefined : messageIn(reply, document).payload,
  };
}

function isAddressing(value: unknown): value is Addressing {
  if (!isObject(value)) return false;
  const { routes, bindings = [], typeIds, queue = '', keyTemplate = '', keys = [], stream = {} } = value;
  const isRoute = (each: unknown) => isObject(each) && isTexts([each.exchange, each.key, each.exchangeType ?? '']);
  return (
    [routes, bindings].every((all) => Array.isArray(all) && all.every(isRoute)) &&
    isTexts(typeIds) &&
    isObject(stream) &&
    isTexts([queue, keyTemplate, stream.reader ?? '']) &&
    isTexts(keys)
  );
}

function messageIn(place: unknown, document: object): { name: string; payload: Schema } {
  const follow = (node: unknown) => (isObject(node) && isText(node.$ref) ? at(node.$ref, document) : node);
  const message = follow(follow(isObject(place) && Array.isArray(place.messages) ? place.messages[0] : undefined));
  if (!isObject(message) || !isText(message.name) || !isObject(message.payload)) throw new Error('it has no message');
  for (const node of nodesOf(message.payload, (each) => targets.get(each))) {
    const keyword = malformedKeyword(node);
    if (keyword) throw new Error(`a schema has a wrong ${keyword}`);
    if (node.$ref !== undefined) targets.set(node, at(node.$ref, document));
  }
  return { name: message.name, payload: message.payload };
}

/** It follows no reference out of the document. */
function at(pointer: string, document: object): SchemaNode {
  const [start, ...steps] = pointer.split('/');
  let node: unknown = start === '#' ? document : undefined;
  for (const step of steps) {
    const name = decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~');
    node = typeof node === 'object' && node !== null && Object.hasOwn(node, name) ? Reflect.get(node, name) : undefined;
  }
  if (!isObject(node)) throw new Error(`the reference ${quote(pointer)} leads nowhere`);
  return node;
}
