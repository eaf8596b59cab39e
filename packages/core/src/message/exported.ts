// The form in which `leveret dlq export` writes a message. Users keep such files, so it can only gain fields.
import { isUtf8 } from 'node:buffer';
import { isRecord } from '../support/schema';
import { exactly, MAX_COPIED_DEPTH } from './exact-headers';
import type { WireMessage, WireProperties } from './wire';

type Table = Record<string, unknown>;

export interface ExportedWire {
  readonly exchange: string;
  readonly routingKey: string;
  readonly properties: Omit<WireProperties, 'headers'>;
  /** What JSON lacks is `{ "!": type, "value": … }`. */
  readonly headers: Table;
  readonly encoding: 'utf8' | 'base64';
  readonly body: string;
}

const TEXTS = [
  'contentType',
  'contentEncoding',
  'correlationId',
  'replyTo',
  'expiration',
  'messageId',
  'type',
  'userId',
  'appId',
] as const;
const NUMBERS = ['deliveryMode', 'priority', 'timestamp'] as const;

export function exportWire(
  { content, properties }: WireMessage,
  leftOut: readonly string[],
): Omit<ExportedWire, 'exchange' | 'routingKey'> {
  const kept = Object.entries(exactly(properties.headers ?? {}, properties)).filter(
    ([name]) => !leftOut.includes(name),
  );
  const encoding = isUtf8(content) ? 'utf8' : 'base64';
  return {
    properties: Object.fromEntries([...TEXTS, ...NUMBERS].map((name) => [name, properties[name]])),
    headers: mapValues(Object.fromEntries(kept), write),
    encoding,
    body: content.toString(encoding),
  };
}

/** Throws an error that names the field which is wrong. */
export function importWire(exported: unknown): WireMessage {
  if (!isRecord(exported)) throw new TypeError('it is not an object');
  const { exchange, routingKey, properties = {}, headers = {}, encoding, body } = exported;
  const expect = (isRight: boolean, field: string, what: string) => {
    if (!isRight) throw new TypeError(`its ${field} is not ${what}`);
  };
  for (const [name, value] of Object.entries({ exchange, routingKey, body }))
    expect(typeof value === 'string', name, 'a string');
  expect(encoding === 'utf8' || encoding === 'base64', 'encoding', '"utf8" or "base64"');
  for (const [name, value] of Object.entries({ properties, headers })) expect(isRecord(value), name, 'an object');
  const given = properties as Table;
  for (const name of TEXTS) expect(typeof (given[name] ?? '') === 'string', `properties.${name}`, 'a string');
  for (const name of NUMBERS) expect(typeof (given[name] ?? 0) === 'number', `properties.${name}`, 'a number');
  return {
    fields: { exchange: exchange as string, routingKey: routingKey as string, redelivered: false, deliveryTag: 1 },
    properties: {
      ...Object.fromEntries([...TEXTS, ...NUMBERS].map((name) => [name, given[name] ?? undefined])),
      headers: mapValues(headers as Table, (value) => read(value, 0)),
    },
    content: Buffer.from(body as string, encoding as ExportedWire['encoding']),
  };
}

function write(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Buffer.isBuffer(value)) return { '!': 'bytes', value: value.toString('base64') };
  if (Array.isArray(value)) return value.map(write);
  const { '!': type, value: inner } = value as Table;
  if (type === undefined) return mapValues(value as Table, write);
  if (type === 'table') return { '!': type, value: mapValues(inner as Table, write) };
  if (type === 'decimal') return value;
  if (type === 'timestamp') return { '!': type, value: Number(inner) };
  if (typeof inner === 'bigint')
    return Number.isSafeInteger(Number(inner)) ? Number(inner) : { '!': 'long', value: inner.toString() };
  if (Object.is(inner, -0)) return { '!': 'double', value: '-0' };
  return Number.isFinite(inner) ? inner : { '!': 'double', value: String(inner) };
}

function read(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_COPIED_DEPTH) throw new TypeError('its headers are nested too deeply');
  const deeper = (item: unknown) => read(item, depth + 1);
  if (Array.isArray(value)) return value.map(deeper);
  const { '!': type, value: inner } = value as Table;
  if (type === undefined) return mapValues(value as Table, deeper);
  if (type === 'table' && isRecord(inner)) return { '!': type, value: mapValues(inner, deeper) };
  if (type === 'bytes' && typeof inner === 'string') return Buffer.from(inner, 'base64');
  if (type === 'long' && typeof inner === 'string') return { '!': type, value: BigInt(inner) };
  if (type === 'double' && typeof inner === 'string') return Number(inner);
  if ((type === 'timestamp' && typeof inner === 'number') || (type === 'decimal' && isRecord(inner))) return value;
  throw new TypeError(`a header holds an invalid value of the type ${JSON.stringify(type)}`);
}

function mapValues(table: Table, map: (value: unknown) => unknown): Table {
  return Object.fromEntries(Object.entries(table).map(([name, value]) => [name, map(value)]));
}
