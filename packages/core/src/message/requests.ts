import { clip, messageOf } from '../support/text';
import { HeaderNames } from './header-names';
import { Message } from './message';

/**
 * As `replyTo`, routes the reply to the channel that sent the request. The broker turns it into a name with this
 * prefix.
 */
export const DIRECT_REPLY_TO = 'amq.rabbitmq.reply-to';

const MAX_ERROR_BYTES = 4096;

/**
 * For a Leveret request: when its caller stops waiting, by `Date.now()`. A dead-lettered message is no longer a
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

/** With no stack, which is the server's own business. */
export function errorReply(error: unknown): Message {
  const { name, code } = (error ?? {}) as { name?: unknown; code?: unknown };
  return markedReply('error', {
    name: typeof name === 'string' ? clip(name, 255) : 'Error',
    message: clip(messageOf(error), MAX_ERROR_BYTES),
    code: typeof code === 'string' ? clip(code, 255) : typeof code === 'number' ? code : undefined,
  });
}

function markedReply(kind: 'empty' | 'error', body: unknown): Message {
  const headers = { [HeaderNames.reply]: kind };
  return new Message(Buffer.from(JSON.stringify(body)), { contentType: 'application/json', headers });
}
