import { decompress } from '../conversion/compression';
import { HeaderNames } from '../message/header-names';
import type { Message } from '../message/message';
import { RemoteError } from '../support/errors';

const MAX_ERROR_REPLY_BYTES = 64 * 1024;

/** Returns the reply, unless it tells of a failure. */
export function throwIfRemoteError(reply: Message): Message {
  if (reply.properties.headers[HeaderNames.reply] !== 'error') return reply;
  let remote: { name?: unknown; message?: unknown; code?: unknown };
  try {
    remote = { ...JSON.parse(decompress(reply, MAX_ERROR_REPLY_BYTES).body.toString()) };
  } catch {
    remote = {};
  }
  const { name, message, code } = remote;
  throw new RemoteError({
    name: typeof name === 'string' ? name : 'Error',
    message: typeof message === 'string' ? message : 'The handler failed, and its error cannot be read.',
    code: typeof code === 'string' || typeof code === 'number' ? code : undefined,
  });
}

export function isEmptyReply(reply: Message): boolean {
  return reply.properties.headers[HeaderNames.reply] === 'empty';
}
