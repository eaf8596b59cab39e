import { classOf } from '../conversion/classes';
import { hasTransformRules } from '../conversion/transformer-internals';
import type { MessageConverter } from '../conversion/message-converter';
import { aboutAnotherPayload } from '../conversion/other-payloads';
import type { PayloadLimits } from '../conversion/payload-limits';
import { isSchema, type PayloadType } from '../conversion/payload-type';
import { conform, decodePlainJson, readPayload } from '../conversion/read-payload';
import { Message } from '../message/message';
import { ConversionError, ValidationError } from '../support/errors';
import { type MaybePromise, observe } from '../support/maybe-async';
import { isRecord } from '../support/schema';

/** Converts a payload, and returns the message only if a consumer of that type could read it. */
export function convertChecked(
  payload: unknown,
  type: PayloadType,
  convert: (payload: unknown) => Message,
  { converter, limits }: { readonly converter: MessageConverter; readonly limits: PayloadLimits },
): MaybePromise<Message> {
  let message: Message;
  const read = () => {
    message = convert(withRulesOf(type, payload));
    const value = decodePlainJson(message.body, message.properties, type, converter, limits);
    if (value !== undefined) return conform(value, type);
    // On a copy, since a converter or a transform may change what it reads.
    return readPayload(new Message(Buffer.from(message.body), message.properties), type, converter, limits);
  };
  return observe(read, (outcome) => {
    if (!outcome.failed) return message;
    const { error } = outcome;
    const issues = error instanceof ConversionError && [{ path: '', message: error.message }];
    throw aboutAnotherPayload(issues ? new ValidationError(error.message, issues, { cause: error }) : error);
  });
}

/** Plain data is written as an instance would be, with the names that `@Expose` gives. */
export function withRulesOf(type: PayloadType, payload: unknown): unknown {
  if (isSchema(type) || !isRecord(payload) || classOf(payload) !== Object || !hasTransformRules(type)) return payload;
  const prototype = type.prototype as object;
  // A spread is many times faster, but leaves out what is not enumerable.
  return Object.getOwnPropertyNames(payload).length === Object.keys(payload).length
    ? { __proto__: prototype, ...payload }
    : Object.create(prototype, Object.getOwnPropertyDescriptors(payload));
}
