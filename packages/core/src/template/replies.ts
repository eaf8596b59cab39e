import { decompress } from '../body/compression';
import { decodeText } from '../body/decode-text';
import { HeaderNames } from '../message/header-names';
import type { Message } from '../message/message';
import { RemoteError } from '../support/errors';
import { type MaybePromise } from '../support/maybe-async';

const MAX_ERROR_REPLY_BYTES = 1024 * 1024;
/** The type id of the reply that a Spring listener with `returnExceptions` sends. */
const SPRING_RESULT = 'org.springframework.amqp.support.converter.RemoteInvocationResult';

/** Rejects if the reply tells of a failure. */
export function throwIfRemoteError(reply: Message): MaybePromise<void> {
  const { headers } = reply.properties;
  const isOfSpring = headers[HeaderNames.typeId] === SPRING_RESULT;
  if (!isOfSpring && headers[HeaderNames.reply] !== 'error') return undefined;
  return throwError(reply, isOfSpring);
}

async function throwError(reply: Message, isOfSpring: boolean): Promise<void> {
  let body: Record<string, unknown>;
  try {
    body = { ...JSON.parse(decodeText(await decompress(reply, MAX_ERROR_REPLY_BYTES))) };
  } catch {
    body = {};
  }
  if (isOfSpring && body.exception === null) return;
  const { name, message, code } = isOfSpring ? { ...(body.exception as typeof body) } : body;
  throw new RemoteError({
    name: typeof name === 'string' ? name : 'Error',
    message: typeof message === 'string' ? message : 'The handler failed, and its error cannot be read.',
    code: typeof code === 'string' || typeof code === 'number' ? code : undefined,
  });
}

export function isEmptyReply(reply: Message): boolean {
  return reply.properties.headers[HeaderNames.reply] === 'empty';
}
