import type { Clock } from '../support/clock';
import { NonRetryableError, RetryAfterError, ValidationError } from '../support/errors';
import { clip, messageOf } from '../support/text';
import { HeaderNames } from './header-names';
import { Message } from './message';

/**
 * As `replyTo`, routes the reply to the channel that sent the request. The broker turns it into a name with this
 * prefix.
 */
export const DIRECT_REPLY_TO = 'amq.rabbitmq.reply-to';

const MAX_ERROR_BYTES = 4096;
const WITHHELD = "The request failed. The reason is in its listener's log.";

/**
 * For a Leveret request: when its caller stops waiting, by the clock's `date()`. A dead-lettered message is no longer a
 * request.
 */
export function deadlineOf(properties: {
  readonly replyTo?: string;
  readonly expiration?: unknown;
  readonly headers?: Record<string, unknown>;
}): number | undefined {
  if (!properties.replyTo || properties.expiration === undefined) return undefined;
  const deadline = properties.headers?.[HeaderNames.deadline];
  return typeof deadline === 'number' ? deadline : undefined;
}

/**
 * The deadline by this host's clock. The broker expires a request at its caller's deadline, so if a first delivery
 * seems to be late, the caller's clock is slow. Its time then counts from now.
 */
export function deadlineOnArrival(
  properties: Parameters<typeof deadlineOf>[0],
  isRedelivered: boolean,
  clock: Clock,
): number | undefined {
  const deadline = deadlineOf(properties);
  if (deadline === undefined) return undefined;
  const now = clock.date();
  const latest = now + Number(properties.expiration);
  return deadline <= now && !isRedelivered ? latest : Math.min(deadline, latest);
}

/** Reads `replyTo` as Spring does: `queue`, `/queue`, `exchange/key` or `direct://exchange/key`. */
export function parseReplyTo(replyTo: string): { exchange: string; key: string } {
  const isQueue = replyTo.startsWith(DIRECT_REPLY_TO) || !replyTo.includes('/');
  const [, exchange = '', key = replyTo] = (!isQueue && /^(?:\w+:\/\/)?([^/]*)\/?(.*)$/s.exec(replyTo)) || [];
  return { exchange, key };
}

/** Tells the caller that the handler is done, and returned nothing. */
export function emptyReply(): Message {
  return markedReply('empty', null);
}

/** Never with the stack. The text may hold SQL or another tenant's data, so it goes only to a caller that it is meant for. */
export function errorReply(error: unknown, showsText: boolean): Message {
  const { name, code } = (error ?? {}) as { name?: unknown; code?: unknown };
  return markedReply('error', {
    name: typeof name === 'string' ? clip(name, 255) : 'Error',
    message: showsText ? clip(messageOf(error), MAX_ERROR_BYTES) : WITHHELD,
    code: typeof code === 'string' ? clip(code, 255) : typeof code === 'number' ? code : undefined,
  });
}

export function isMeantForCaller(error: unknown): boolean {
  const { expose, getStatus, getResponse } = (error ?? {}) as Record<string, unknown>;
  if (typeof expose === 'boolean') return expose;
  if (error instanceof NonRetryableError || error instanceof RetryAfterError || error instanceof ValidationError)
    return true;
  // Nest's HttpException, by shape, since core does not load Nest.
  return typeof getStatus === 'function' && typeof getResponse === 'function' && getStatus.call(error) < 500;
}

function markedReply(kind: 'empty' | 'error', body: unknown): Message {
  const headers = { [HeaderNames.reply]: kind };
  return new Message(Buffer.from(JSON.stringify(body)), { contentType: 'application/json', headers });
}
