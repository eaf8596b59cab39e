import { isTable } from '../support/schema';
import { quote, show } from '../support/text';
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

const TEXTS = [
  'contentType',
  'contentEncoding',
  'correlationId',
  'replyTo',
  'messageId',
  'type',
  'userId',
  'appId',
] as const;
const MAX_HEADER_DEPTH = 32;

export function fromWire(body: Buffer, wire: WireProperties, headers: WireProperties['headers']): Message {
  const message = new Message(body);
  const { properties } = message;
  if (headers) properties.headers = mapTable(headers, (value) => readValue(value, 0));
  for (const key of TEXTS) if (wire[key] !== undefined) properties[key] = wire[key];
  properties.persistent = wire.deliveryMode === 2;
  if (wire.priority !== undefined) properties.priority = wire.priority;
  if (wire.expiration !== undefined) properties.expiration = Number(wire.expiration);
  if (wire.timestamp !== undefined) properties.timestamp = new Date(wire.timestamp * 1000);
  return message;
}

/** Throws a TypeError for what AMQP cannot carry, and for what would make the broker close the channel. */
export function toWire(properties: MessageProperties): WireProperties {
  const { priority, expiration, timestamp, headers } = properties;
  for (const key of TEXTS) if (properties[key] !== undefined) expectShortText(key, properties[key]);
  if (priority !== undefined) expectInteger('priority', priority, 255);
  if (expiration !== undefined) expectInteger('expiration', expiration, 2 ** 32 - 1);
  for (const name of ['CC', 'BCC']) {
    const keys = headers?.[name];
    if (keys !== undefined && !(Array.isArray(keys) && keys.every((key) => typeof key === 'string'))) {
      throw new TypeError(`the header ${name} must be a list of routing keys, not ${show(keys)}`);
    }
  }
  return {
    headers: headers && toWireTable(headers),
    contentType: properties.contentType,
    contentEncoding: properties.contentEncoding,
    deliveryMode: properties.persistent === false ? 1 : 2,
    priority,
    correlationId: properties.correlationId,
    replyTo: properties.replyTo,
    expiration: expiration?.toString(),
    messageId: properties.messageId,
    timestamp: timestamp === undefined ? undefined : toSeconds('timestamp', timestamp),
    type: properties.type,
    userId: properties.userId,
    appId: properties.appId,
  };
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

function expectInteger(what: string, value: number, max: number): void {
  if (!Number.isInteger(value) || value < 0 || value > max) {
    throw new TypeError(`${what} must be a whole number from 0 to ${max}, not ${show(value)}`);
  }
}

function toSeconds(what: string, date: Date): number {
  if (!(date instanceof Date && date.getTime() >= 0)) throw new TypeError(`${what} must be a valid Date, from 1970 on`);
  return Math.floor(date.getTime() / 1000);
}

// amqplib writes `{ '!': type, value }` as that AMQP type, and reads timestamps and decimals into that form.
function writeValue(value: unknown, key: string, depth: number): unknown {
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
  if (value === null || Buffer.isBuffer(value)) return value;
  if (value instanceof Date) return { '!': 'timestamp', value: toSeconds(`the header ${quote(key)}`, value) };
  if (value instanceof Uint8Array) return Buffer.from(value);
  if (typeof value === 'bigint' && BigInt.asIntN(64, value) === value) return { '!': 'long', value };
  if (depth >= MAX_HEADER_DEPTH) throw new TypeError(`the header ${quote(key)} is nested too deeply, or holds itself`);
  if (Array.isArray(value)) return Array.from(value, (item) => writeValue(item ?? null, key, depth + 1));
  if (isTable(value)) {
    const table = toWireTable(value, depth + 1);
    return Object.hasOwn(table, '!') ? { '!': 'table', value: table } : table;
  }
  throw new TypeError(`the header ${quote(key)} holds ${show(value)}, which AMQP cannot carry`);
}

function readValue(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null || Buffer.isBuffer(value) || depth >= MAX_HEADER_DEPTH) return value;
  if (Array.isArray(value)) return value.map((item) => readValue(item, depth + 1));
  const { '!': type, value: inner } = value as { '!'?: string; value: unknown };
  if (type === 'timestamp') return new Date((inner as number) * 1000);
  if (type === 'decimal') {
    const { digits, places } = inner as { digits: number; places: number };
    return digits / 10 ** places;
  }
  return mapTable((type === 'table' ? inner : value) as Record<string, unknown>, (item) => readValue(item, depth + 1));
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
