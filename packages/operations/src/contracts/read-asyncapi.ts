import { readFileSync, statSync } from 'node:fs';
import { clip, messageOf, quote } from '#internal';
import { UsageError } from '../usage-error.js';
import { isObject, isText, isTexts, malformedKeyword, nodesOf, type SchemaNode, targets } from './schema-node.js';
import { type Addressing, type Body, type Direction, directionOf, FORMAT, type Part, type Use } from './use.js';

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
  // One message may be both sent and received, and its schema then says two different things.
  const documents = { written: document, read: parse(json) as object };
  return Object.entries(document.operations).map(([id, operation]) => {
    try {
      return useOf(id, operation, documents);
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

function useOf(id: string, operation: unknown, documents: Record<Direction, object>): Use {
  const { action, reply, 'x-leveret': addressing } = isObject(operation) ? operation : ({} as Record<string, unknown>);
  if (action !== 'send' && action !== 'receive') throw new Error('it has no action');
  if (!isAddressing(addressing)) throw new Error('its x-leveret is missing or wrong');
  const read = (place: unknown, part: Part) => {
    const direction = directionOf(action, part);
    return messageIn(place, documents[direction], direction);
  };
  const { name, body } = read(operation, 'payload');
  return {
    ...addressing,
    id,
    action,
    name,
    payload: body,
    reply: reply === undefined ? reply : read(reply, 'reply').body,
  };
}

function isAddressing(value: unknown): value is Addressing {
  if (!isObject(value)) return false;
  const { routes, bindings = [], links = [], sendTo, typeIds, queue = '', keyTemplate = '', keys = [] } = value;
  const { state, stream = {}, takes = 'all', conversion = { converter: '' } } = value;
  const isRoute = (each: unknown) =>
    isObject(each) && isTexts([each.exchange, each.key, each.exchangeType ?? '', each.to ?? '']);
  return (
    [routes, bindings, links].every((all) => Array.isArray(all) && all.every(isRoute)) &&
    (sendTo === undefined || isRoute(sendTo)) &&
    (takes === 'all' || takes === 'selected' || takes === 'rest') &&
    isObject(stream) &&
    isObject(conversion) &&
    (state === undefined ||
      (isObject(state) &&
        isText(state.listener) &&
        Number.isInteger(state.version) &&
        isObject(state.schema) &&
        isTexts(state.names ?? []))) &&
    isTexts([queue, keyTemplate, stream.reader ?? '', conversion.converter]) &&
    [typeIds, keys, conversion.unchecked ?? []].every(isTexts)
  );
}

function messageIn(place: unknown, document: object, direction: Direction): { name: string; body: Body } {
  const follow = (node: unknown) => (isObject(node) && isText(node.$ref) ? at(node.$ref, document) : node);
  const message = follow(follow(isObject(place) && Array.isArray(place.messages) ? place.messages[0] : undefined));
  if (!isObject(message) || !isText(message.name) || !isObject(message.payload)) throw new Error('it has no message');
  const { name, payload: schema, contentType } = message;
  if (contentType !== undefined && !isText(contentType)) throw new Error('its message has a wrong contentType');
  for (const node of nodesOf(schema, (each) => targets.get(each))) {
    const keyword = malformedKeyword(node);
    if (keyword) throw new Error(`a schema has a wrong ${keyword}`);
    if (node.$ref !== undefined) targets.set(node, at(node.$ref, document));
    // A Date is written as an ISO text, but is read from other texts too, and from milliseconds since 1970.
    if (direction === 'read' && node['x-leveret-rules']?.includes('isDate') && node.type === 'string') {
      node.type = ['string', 'number'];
      delete node.format;
    }
  }
  return { name, body: { schema, contentType } };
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
