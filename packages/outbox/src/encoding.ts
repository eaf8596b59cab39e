import { types } from 'node:util';
import { Message, type MessageProperties } from 'leveret';
import type { Row } from './sql/sql.js';

/** What the column `properties` holds. */
export interface Details {
  readonly properties: MessageProperties;
  readonly mandatory: boolean;
  readonly delay?: number | undefined;
}

/** Escapes as JSON does. PostgreSQL's text type rejects NUL, and no database can store a lone surrogate. */
export function toText(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

export function fromText(column: unknown): string | null {
  return column === null ? null : (JSON.parse(`"${(column as string | Buffer).toString()}"`) as string);
}

/** For showing a row that somebody may have damaged. */
export function fromTextOrAsItIs(column: unknown): string | null {
  try {
    return fromText(column);
  } catch {
    return (column as string | Buffer).toString();
  }
}

export function readDetails(column: unknown): Details {
  return untag(JSON.parse((column as string | Buffer).toString())) as Details;
}

export function writeDetails(details: Details): string {
  return JSON.stringify(tag(details));
}

export function readRow(row: Row) {
  const { properties, mandatory, delay } = readDetails(row.properties);
  const message = new Message(row.body as Buffer, properties);
  return { exchange: fromText(row.exchange)!, routingKey: fromText(row.routing)!, message, mandatory, delay };
}

/** A value that JSON lacks becomes `[type, value]`. So does an array, so that it cannot be mistaken for such a pair. */
function tag(value: unknown): unknown {
  if (typeof value === 'bigint') return ['bigint', value.toString()];
  if (typeof value !== 'object' || value === null) return value;
  if (types.isUint8Array(value)) return ['bytes', Buffer.from(value).toString('base64')];
  if (types.isDate(value)) return ['date', value.getTime()];
  if (Array.isArray(value)) return ['list', value.map(tag)];
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, tag(item)]));
}

/** In place, since the relay does this for every row. */
function untag(stored: unknown): unknown {
  if (typeof stored !== 'object' || stored === null) return stored;
  if (!Array.isArray(stored)) {
    const table = stored as Record<string, unknown>;
    for (const key of Object.keys(table)) table[key] = untag(table[key]);
    return table;
  }
  const [type, value] = stored as [string, unknown];
  if (type === 'bigint') return BigInt(value as string);
  if (type === 'bytes') return Buffer.from(value as string, 'base64');
  return type === 'date' ? new Date(value as number) : (value as unknown[]).map(untag);
}
