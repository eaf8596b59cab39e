import type { Message } from '../message/message';
import { RabbitError } from '../support/errors';
import { quote } from '../support/text';

/**
 * What became of a failed send. `not-sent`: it never left the process, and never will. `refused`: the broker said no.
 * `unknown`: it may have arrived, or may still.
 */
export type PublishOutcome = 'not-sent' | 'refused' | 'unknown';

/** A send failed. */
export class PublishError extends RabbitError {
  /** @internal */
  static override readonly errorName: string = 'PublishError';
  /** What is known of the message, and so whether sending it again could double it. */
  readonly outcome: PublishOutcome;
  /** Why, in the broker's own words where it gave any. */
  readonly reason: string;

  constructor(message: string, details: { outcome: PublishOutcome; reason: string; cause?: unknown }) {
    super('PUBLISH', message, details);
    this.outcome = details.outcome;
    this.reason = details.reason;
  }
}

/** The broker returned a message, because no queue was bound to take it. */
export class UnroutableError extends PublishError {
  /** @internal */
  static override readonly errorName: string = 'UnroutableError';
  /** Always `UNROUTABLE`. */
  override readonly code: string = 'UNROUTABLE';
  /** The exchange that it was sent to. */
  readonly exchange: string;
  /** The key that matched no binding. */
  readonly routingKey: string;
  /** The message that the broker returned. */
  readonly returned: Message;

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
    this.returned = details.returned;
  }
}

export function describeDestination(exchange: string, routingKey: string): string {
  return exchange === ''
    ? `the queue ${quote(routingKey)}`
    : `the exchange ${quote(exchange)} with the key ${quote(routingKey)}`;
}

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
