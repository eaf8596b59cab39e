import { types } from 'node:util';
import { isDate } from '../support/kinds';
import { isTable } from '../support/schema';
import { kindOf, quote, show } from '../support/text';
import { MAX_COPIED_DEPTH } from './exact-headers';
import { Message, type MessageProperties } from './message';

/** Properties in the protocol's own forms. */
export interface WireProperties {
  headers?: Record<string, unknown>;
  contentType?: string;
  contentEncoding?: string;
  deliveryMode?: number;
  priority?: number;
  correlationId?: string;
  replyTo?: string;
  expiration?: string;
  messageId?: string;
  timestamp?: number;
  type?: string;
  userId?: string;
  appId?: string;
}

/** A message as the broker delivered or returned it. Nothing changes it, so a copy can always be made from it. */
export interface WireMessage {
  readonly fields: {
    readonly exchange: string;
    readonly routingKey: string;
    readonly deliveryTag: number;
    readonly redelivered: boolean;
    readonly replyText?: string;
  };
  readonly properties: WireProperties;
  readonly content: Buffer;
}

const MAX_HEADER_DEPTH = 32;

export function fromWire(body: Buffer, wire: WireProperties, headers: WireProperties['headers']): Message {
  const message = new Message(body);
  const { properties } = message;
  if (headers) properties.headers = readTable(headers);
  // Each by name, here and below: a loop over the names takes several times as long.
  if (wire.contentType !== undefined) properties.contentType = wire.contentType;
  if (wire.contentEncoding !== undefined) properties.contentEncoding = wire.contentEncoding;
  if (wire.correlationId !== undefined) properties.correlationId = wire.correlationId;
  if (wire.replyTo !== undefined) properties.replyTo = wire.replyTo;
  if (wire.messageId !== undefined) properties.messageId = wire.messageId;
  if (wire.type !== undefined) properties.type = wire.type;
  if (wire.userId !== undefined) properties.userId = wire.userId;
  if (wire.appId !== undefined) properties.appId = wire.appId;
  properties.persistent = wire.deliveryMode === 2;
  if (wire.priority !== undefined) properties.priority = wire.priority;
  if (wire.expiration !== undefined) properties.expiration = Number(wire.expiration);
  if (wire.timestamp !== undefined) properties.timestamp = new Date(wire.timestamp * 1000);
  return message;
}

/** Throws a TypeError for what AMQP cannot carry, and for what would make the broker close the channel. */
export function toWire(properties: MessageProperties): WireProperties {
  const { priority, expiration, timestamp, headers } = properties;
  if (priority !== undefined) expectInteger('priority', priority, 255);
  if (expiration !== undefined) expectInteger('expiration', expiration, 2 ** 32 - 1);
  expectKeys('CC', headers?.CC);
  expectKeys('BCC', headers?.BCC);
  return {
    headers: headers && toWireTable(headers),
    contentType: shortText('contentType', properties.contentType),
    contentEncoding: shortText('contentEncoding', properties.contentEncoding),
    deliveryMode: properties.persistent === false ? 1 : 2,
    priority,
    correlationId: shortText('correlationId', properties.correlationId),
    replyTo: shortText('replyTo', properties.replyTo),
    expiration: expiration?.toString(),
    messageId: shortText('messageId', properties.messageId),
    timestamp: timestamp === undefined ? undefined : toSeconds('timestamp', timestamp),
    type: shortText('type', properties.type),
    userId: shortText('userId', properties.userId),
    appId: shortText('appId', properties.appId),
  };
}

export function readTable(table: Readonly<Record<string, unknown>>): Record<string, unknown> {
  return mapTable(table, (value) => readValue(value, 0));
}

export function toWireTable(table: Readonly<Record<string, unknown>>, depth = 0): Record<string, unknown> {
  return mapTable(table, (value, key) => {
    expectShortText('the name of a header', key);
    return writeValue(value, key, depth);
  });
}

export function expectShortText(what: string, value: unknown): void {
  if (typeof value !== 'string') throw new TypeError(`${what} must be a string, not ${show(value)}`);
  if (!value.isWellFormed()) throw new TypeError(`${what} holds half of a character, as after a careless slice()`);
  if (value.length > 85 && Buffer.byteLength(value) > 255) {
    throw new TypeError(`${what} has ${Buffer.byteLength(value)} bytes, and AMQP allows 255`);
  }
}

function shortText(what: string, value: string | undefined): string | undefined {
  if (value !== undefined) expectShortText(what, value);
  return value;
}

function expectKeys(name: string, keys: unknown): void {
  if (keys === undefined || (Array.isArray(keys) && keys.every((key) => typeof key === 'string'))) return;
  throw new TypeError(`the header ${name} must be a list of routing keys, not ${kindOf(keys)}`);
}

function expectInteger(what: string, value: number, max: number): void {
  if (!Number.isInteger(value) || value < 0 || value > max) {
    throw new TypeError(`${what} must be a whole number from 0 to ${max}, not ${show(value)}`);
  }
}

function toSeconds(what: string, date: Date): number {
  if (!(isDate(date) && date.getTime() >= 0)) throw new TypeError(`${what} must be a valid Date, from 1970 on`);
  return Math.floor(date.getTime() / 1000);
}

// amqplib writes `{ '!': type, value }` as that AMQP type, and reads timestamps and decimals into that form.
function writeValue(value: unknown, key: string, depth: number): unknown {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) {
    // amqplib would write these as integers, and they would come back as a bigint, or as 0.
    return Math.abs(value) > Number.MAX_SAFE_INTEGER || Object.is(value, -0) ? { '!': 'double', value } : value;
  }
  if (value === null || Buffer.isBuffer(value)) return value;
  if (isDate(value)) return { '!': 'timestamp', value: toSeconds(`the header ${quote(key)}`, value) };
  if (types.isUint8Array(value)) return Buffer.from(value);
  if (typeof value === 'bigint' && BigInt.asIntN(64, value) === value) return { '!': 'long', value };
  if (depth >= MAX_HEADER_DEPTH) throw new TypeError(`the header ${quote(key)} is nested too deeply, or holds itself`);
  if (Array.isArray(value)) return Array.from(value, (item) => writeValue(item ?? null, key, depth + 1));
  if (isTable(value)) {
    const table = toWireTable(value, depth + 1);
    return Object.hasOwn(table, '!') ? { '!': 'table', value: table } : table;
  }
  throw new TypeError(`the header ${quote(key)} holds ${kindOf(value)}, which AMQP cannot carry`);
}

function readValue(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null || Buffer.isBuffer(value) || depth > MAX_COPIED_DEPTH) return value;
  if (Array.isArray(value)) return value.map((item) => readValue(item, depth + 1));
  const { '!': type, value: inner } = value as { '!'?: string; value: unknown };
  if (type === undefined || type === 'table')
    return mapTable((type ? inner : value) as Record<string, unknown>, (item) => readValue(item, depth + 1));
  if (type === 'timestamp') return new Date(Number(inner) * 1000);
  if (type === 'decimal') {
    const { digits, places } = inner as { digits: number; places: number };
    return digits / 10 ** places;
  }
  return typeof inner === 'bigint' && Number.isSafeInteger(Number(inner)) ? Number(inner) : inner;
}

function mapTable(table: Readonly<Record<string, unknown>>, map: (value: unknown, key: string) => unknown) {
  // Spreading keeps a key named __proto__ an own property, and so it stays one when it is assigned.
  const result = { ...table };
  for (const key of Object.keys(result)) {
    if (result[key] === undefined) delete result[key];
    else result[key] = map(result[key], key);
  }
  return result;
}
