import { andThen, type MaybePromise } from '../support/maybe-async';
import { ConfigError } from '../support/errors';
import { kindOf } from '../support/text';
import { Message } from './message';

/**
 * Changes a message before it is sent or read. It returns the same message or a new one, and runs in the caller's async
 * context.
 */
export type MessagePostProcessor = (message: Message) => Message | Promise<Message>;

export function postProcess(message: Message, processors: readonly MessagePostProcessor[]): MaybePromise<Message> {
  let result: MaybePromise<Message> = message;
  for (const processor of processors) {
    result = andThen(result, (current) => andThen(processor(current), expectMessage));
  }
  return result;
}

function expectMessage(result: unknown): Message {
  if (result instanceof Message) return result;
  throw new ConfigError(`A post-processor returned ${kindOf(result)}. Return the Message, changed or not.`);
}
