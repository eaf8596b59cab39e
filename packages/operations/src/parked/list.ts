import type { ParkedMessage } from '#internal';
import { bodyTextOf } from './body-text.js';
import type { DeadLetters, SweepOptions } from './dead-letters.js';
import { ErrorTally } from './error-tally.js';

const BODY_BYTES = 64 * 1024;

/** Counts parked messages by error, and describes the first `shown`. It removes none. */
export async function listParked(letters: DeadLetters, shown: number, options: Omit<SweepOptions, 'limit'>) {
  const tally = new ErrorTally();
  const messages: ReturnType<typeof describe>[] = [];
  const note = (message: ParkedMessage) => {
    tally.add(message.error);
    if (messages.length < shown) messages.push(describe(message));
    return 'keep' as const;
  };
  const swept = await letters.sweep(note, options);
  return { ...swept, errors: tally.errors, messages };
}

function describe({ wire, message, exchange, routingKey, error, failedAt, attempts }: ParkedMessage) {
  const { body: content, properties } = message;
  const { kind, text, isCut } = bodyTextOf(wire, BODY_BYTES);
  const { headers, messageId = null, ...rest } = properties;

  const facts = { messageId, exchange, routingKey, error, failedAt: failedAt ?? null, attempts: attempts ?? null };
  return {
    ...facts,
    properties: rest,
    headers,
    bytes: content.length,
    ...(kind === 'text'
      ? { encoding: 'utf8', body: text, truncated: isCut }
      : {
          encoding: 'base64',
          body: content.toString('base64', 0, BODY_BYTES),
          truncated: content.length > BODY_BYTES,
        }),
  };
}
