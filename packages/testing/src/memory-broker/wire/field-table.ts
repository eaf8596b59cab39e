import type { PublishProperties, WireMessage, WireProperties } from '#internal';
import type { Delivered } from '../model/deliveries.js';
import type { Table } from '../model/stored-message.js';

/** amqplib encodes a table in a buffer of this size. */
const MAX_TABLE_BYTES = 65_536;

/** A copy of a table, as its reader would get it after amqplib has written it. Throws if amqplib could not write it. */
export function acrossTheWire(table: Table): Record<string, unknown> {
  let bytes = 0;
  const copyTable = (from: Table): Record<string, unknown> => {
    bytes += 4;
    const entries = Object.entries(from).filter(([, value]) => value !== undefined);
    for (const [name] of entries) bytes += 1 + Buffer.byteLength(shortText(name));
    return Object.fromEntries(entries.map(([name, value]) => [name, copyValue(value)]));
  };
  const copyValue = (value: unknown): unknown => {
    bytes += 1 + sizeOf(value);
    if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.toWellFormed() : value;
    if (Buffer.isBuffer(value)) return Buffer.from(value);
    if (Array.isArray(value)) return value.map(copyValue);
    if (!Object.hasOwn(value, '!')) return copyTable(value as Table);
    const { '!': type, value: inner } = value as { '!': string; value: unknown };
    if (type === 'table') return { '!': type, value: copyTable(inner as Table) };
    bytes += 8;
    if (type === 'timestamp' || type === 'decimal')
      return { '!': type, value: type === 'decimal' ? inner : Number(inner) };
    // A number keeps its type only if it would lose digits without it.
    return Math.abs(Number(inner)) > Number.MAX_SAFE_INTEGER ? { '!': type, value: inner } : Number(inner);
  };
  const copy = copyTable(table);
  if (bytes > MAX_TABLE_BYTES) throw new RangeError('The headers do not fit into the 64 KiB that amqplib has for them');
  return copy;
}

export function shortText(text: string): string {
  if (Buffer.byteLength(text) > 255) throw new TypeError('a name or a property has over 255 bytes');
  return text;
}

export function copyProperties<Properties extends PublishProperties>(properties: Properties): Properties {
  for (const value of Object.values(properties)) if (typeof value === 'string') shortText(value);
  return { ...properties, headers: properties.headers && acrossTheWire(properties.headers) };
}

/** Each delivery gets its own body and headers, so that a handler cannot change what the broker holds. */
export function toWireMessage(
  { message, ...fields }: Pick<Delivered, 'message'> & Partial<Delivered>,
  more: object = {},
): WireMessage {
  const { exchange, keys, body } = message;
  const properties: WireProperties = Object.fromEntries(Object.entries(message.properties));
  if (properties.headers) properties.headers = clone(properties.headers) as Record<string, unknown>;
  const all = { ...fields, exchange, routingKey: keys[0]!, ...more } as WireMessage['fields'];
  return { fields: all, properties, content: Buffer.from(body) };
}

function clone(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Buffer.isBuffer(value)) return Buffer.from(value);
  if (Array.isArray(value)) return value.map(clone);
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, clone(each)]));
}

function sizeOf(value: unknown): number {
  if (typeof value === 'string' || Buffer.isBuffer(value)) return 4 + Buffer.byteLength(value);
  return typeof value === 'number' ? 8 : Array.isArray(value) ? 4 : Number(typeof value === 'boolean');
}
