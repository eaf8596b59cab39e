import { isUtf8 } from 'node:buffer';
import { clip, type ParkedMessage } from '#internal';
import type { DeadLetters, SweepOptions } from './dead-letters.js';

const MAX_ERRORS = 1000;
const ERROR_BYTES = 300;
const BODY_BYTES = 64 * 1024;

/** Counts parked messages by error, and describes the first `shown`. It removes none. */
export async function listParked(letters: DeadLetters, shown: number, options: Omit<SweepOptions, 'limit'>) {
  const counts = new Map<string, number>();
  const messages: ReturnType<typeof describe>[] = [];
  const note = (message: ParkedMessage) => {
    const own = clip(message.error, ERROR_BYTES);
    // Errors that each hold an id would have no end.
    const error = counts.has(own) || counts.size < MAX_ERRORS ? own : 'other errors';
    counts.set(error, (counts.get(error) ?? 0) + 1);
    if (messages.length < shown) messages.push(describe(message));
    return 'keep' as const;
  };
  const swept = await letters.sweep(note, options);
  const errors = [...counts].map(([error, count]) => ({ error, count })).sort((a, b) => b.count - a.count);
  return { ...swept, errors, messages };
}

function describe({ message, exchange, routingKey, error, failedAt, attempts }: ParkedMessage) {
  const { body: content, properties } = message;
  const encoding = isUtf8(content) ? 'utf8' : 'base64';
  const { headers, messageId = null, ...rest } = properties;
  const body = content.toString(encoding, 0, BODY_BYTES);
  const facts = { messageId, exchange, routingKey, error, failedAt: failedAt ?? null, attempts: attempts ?? null };
  return {
    ...facts,
    properties: rest,
    headers,
    bytes: content.length,
    encoding,
    body,
    truncated: content.length > BODY_BYTES,
  };
}
