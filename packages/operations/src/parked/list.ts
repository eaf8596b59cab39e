import type { Bodies } from '#internal';
import { bodyTextOf } from './body-text.js';
import { type DeadLetters, type SweepOptions, type Parked } from './dead-letters.js';
import { ErrorTally } from './error-tally.js';

const BODY_BYTES = 64 * 1024;

/** Counts parked messages by error, and describes the first `shown`. It removes none. */
export async function listParked(letters: DeadLetters, shown: number, options: Omit<SweepOptions, 'limit'>) {
  const tally = new ErrorTally();
  const described: ReturnType<typeof describe>[] = [];
  const note = async (message: Parked) => {
    tally.add(message.failure.error);
    // One after the other, since each may fetch a large body.
    if (described.length < shown)
      await described[
        described.push(Promise.resolve(described.at(-1)).then(() => describe(message, letters.bodies))) - 1
      ];
    return 'keep' as const;
  };
  const swept = await letters.sweep(note, options);
  return { ...swept, errors: tally.errors, messages: await Promise.all(described) };
}

async function describe({ message, exchange, routingKey, failure, failedAt, attempts }: Parked, bodies: Bodies) {
  const { error, causes } = failure;
  const { body: content, properties } = message;
  const { kind, text, isCut, isEncrypted, isStored } = await bodyTextOf(message, {
    bodies,
    maxBytes: BODY_BYTES,
    fetches: true,
  });
  const { headers, messageId = null, ...rest } = properties;

  const facts = { messageId, exchange, routingKey, error, failedAt: failedAt ?? null, attempts: attempts ?? null };
  return {
    ...facts,
    properties: rest,
    headers,
    bytes: content.length,
    causes,
    ...(isEncrypted && { encrypted: true }),
    ...(isStored && { stored: true }),
    ...(kind === 'sealed' && { unreadable: text }),
    ...(kind === 'text'
      ? { encoding: 'utf8', body: text, truncated: isCut }
      : {
          encoding: 'base64',
          body: content.toString('base64', 0, BODY_BYTES),
          truncated: content.length > BODY_BYTES,
        }),
  };
}
