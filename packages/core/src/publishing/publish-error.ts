import type { Message } from '../message/message';
import { fromWire } from '../message/wire';
import { RabbitError } from '../support/errors';
import { quote } from '../support/text';
import type { Outgoing } from './outgoing';

/**
 * The outcome of a failed send.
 *
 * - `not-sent`: the message never left the process, and never will.
 * - `refused`: the broker refused the message.
 * - `unknown`: the message may have arrived, or may still arrive.
 */
export type PublishOutcome = 'not-sent' | 'refused' | 'unknown';

/** A send failed. */
export class PublishError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'PublishError';
  /** What is known about the message. It tells you whether sending it again could create a duplicate. */
  readonly outcome: PublishOutcome;
  /** Why the send failed. This is the broker's own text if the broker gave a reason. */
  readonly reason: string;

  constructor(message: string, details: { outcome: PublishOutcome; reason: string; cause?: unknown }) {
    super('PUBLISH', message, details);
    this.outcome = details.outcome;
    this.reason = details.reason;
  }
}

/** The broker returned a message, because it could not route the message to any queue. */
export class UnroutableError extends PublishError {
  /** @internal */
  static override readonly errorName: string = 'UnroutableError';
  /** Always `UNROUTABLE`. */
  override readonly code: string = 'UNROUTABLE';
  /** The exchange that the message was sent to. */
  readonly exchange: string;
  /** The routing key that matched no binding. */
  readonly routingKey: string;
  /** The message that the broker returned. */
  declare readonly returned: Message;

  constructor(details: {
    exchange: string;
    routingKey: string;
    returned: Message;
    reason: string;
    outcome?: PublishOutcome;
  }) {
    const { exchange, routingKey, reason, outcome = 'refused' } = details;
    const advice = exchange === '' ? 'Declare that queue' : 'Bind a queue for that key';
    super(
      `The message to ${describeDestination(exchange, routingKey)} reached no queue (${reason}). ${advice}, or send ` +
        'with mandatory: false if nobody has to be listening.',
      { outcome, reason },
    );
    this.exchange = exchange;
    this.routingKey = routingKey;
    // Not enumerable, so that a logged error shows no payload.
    Object.defineProperty(this, 'returned', { value: details.returned });
  }
}

export function unroutable(sent: Outgoing, reason: string, outcome: PublishOutcome): UnroutableError {
  const { exchange, routingKey, body, properties } = sent;
  const returned = fromWire(body, properties, properties.headers);
  return new UnroutableError({ exchange, routingKey, returned, reason, outcome });
}

export function describeDestination(exchange: string, routingKey: string): string {
  return exchange === ''
    ? `the queue ${quote(routingKey)}`
    : `the exchange ${quote(exchange)} with the key ${quote(routingKey)}`;
}

/** The `reason` for a send that the broker has answered with a nack. */
export const NACKED = 'a queue did not take it (basic.nack). It may be full, or down';

const VERDICTS: Record<PublishOutcome, string> = {
  'not-sent': 'was not sent',
  refused: 'was refused',
  unknown: 'was not confirmed, and may or may not arrive',
};

export function publishError(
  { exchange, routingKey }: { exchange: string; routingKey: string },
  outcome: PublishOutcome,
  reason: string,
  cause?: unknown,
): PublishError {
  const sentence = `The message to ${describeDestination(exchange, routingKey)} ${VERDICTS[outcome]}: ${reason}`;
  return new PublishError(sentence.endsWith('.') ? sentence : `${sentence}.`, { outcome, reason, cause });
}
