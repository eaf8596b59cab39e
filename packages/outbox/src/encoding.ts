import { types } from 'node:util';
import { Message, type MessageProperties } from 'leveret';
import type { Row } from './sql/row.js';

/** What the column `properties` holds. */
export interface Details {
  /** Where the message must go. It comes first and is percent-encoded, so that SQL can test for it on every database. */
  readonly virtualHost?: string | undefined;
  readonly properties: MessageProperties;
  readonly mandatory: boolean;
  readonly delay?: number | undefined;
}

/** Escapes as JSON does. PostgreSQL's text type rejects NUL, and no database can store a lone surrogate. */
export function toText(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

export function fromText<Text extends string | null>(column: Text): Text {
  return column === null ? column : (parse(`"${column}"`) as Text);
}

/** For showing a row that somebody may have damaged. */
export function fromTextOrAsItIs<Text extends string | null>(column: Text): Text {
  try {
    return fromText(column);
  } catch {
    return column;
  }
}

export function readDetails(column: string): Details {
  return untag(parse(column)) as Details;
}

export function writeDetails({ virtualHost, ...rest }: Details): string {
  return JSON.stringify(tag({ virtualHost, ...rest }));
}

/** How the details of a row for this virtual host start. With none, how those for any virtual host do. */
export function detailsStartFor(virtualHost: string | undefined): string {
  return `{"virtualHost":${virtualHost === undefined ? '' : `"${encodeURIComponent(virtualHost)}"`}`;
}

export function virtualHostOf(column: string): string {
  return decodeURIComponent(readDetails(column).virtualHost ?? '');
}

export function readRow(row: Row) {
  const { properties, mandatory, delay } = readDetails(row.text('properties'));
  const message = new Message(row.bytes('body'), properties);
  return {
    exchange: fromText(row.text('exchange')),
    routingKey: fromText(row.text('routing')),
    message,
    mandatory,
    delay,
  };
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    // V8's message quotes the text, which holds the headers.
    throw new SyntaxError('The stored row is damaged: a column is not valid JSON.');
  }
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
