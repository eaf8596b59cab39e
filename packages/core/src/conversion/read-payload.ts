import { Message } from '../message/message';
import { ConversionError, ValidationError } from '../support/errors';
import { isDate } from '../support/kinds';
import { andThen, isPromise, type MaybePromise } from '../support/maybe-async';
import { clip, messageOf, printable } from '../support/text';
import { buildInstance } from './build-instance';
import { decompress } from './compression';
import { JsonMessageConverter } from './json-message-converter';
import type { MessageConverter } from './message-converter';
import { aboutThisPayload } from './other-payloads';
import { passesRules } from './passes-rules';
import { checkBodySize, checkDepth, type PayloadLimits } from './payload-limits';
import { isSchema, type PayloadClass, type PayloadType } from './payload-type';
import { validateBySchema, validateInstance, wrongKind } from './validate-payload';

const SCALARS = new Map<unknown, string>([
  [String, 'string'],
  [Number, 'number'],
  [Boolean, 'boolean'],
]);

/** Decodes, transforms and validates a body. It throws or returns at once unless a step is async, as zod always is. */
export function readPayload(
  message: Message,
  type: PayloadType | undefined,
  converter: MessageConverter,
  limits: PayloadLimits,
): MaybePromise<unknown> {
  checkBodySize(message.body, limits.maxBodyBytes);
  if (type === Buffer) return message.body;
  if (type === Message) return message;
  const plain = decompress(message, limits.maxDecompressedBytes);
  return andThen(decode(plain, type, converter, limits.maxDepth), (value) => conform(value, type));
}

function decode(
  message: Message,
  type: PayloadType | undefined,
  converter: MessageConverter,
  maxDepth: number,
): MaybePromise<unknown> {
  const fail = (cause: unknown): never => {
    throw asConversionError('The converter cannot read the body', cause);
  };
  try {
    // The built-in converter checks nesting on the text, which is sooner and cheaper.
    if (converter.fromMessage === JsonMessageConverter.prototype.fromMessage) {
      return (converter as JsonMessageConverter).fromMessage(message, type, maxDepth);
    }
    const decoded = andThen(converter.fromMessage(message, type), (value) => {
      checkDepth(value, maxDepth);
      return value;
    });
    return isPromise(decoded) ? decoded.then(undefined, fail) : decoded;
  } catch (cause) {
    return fail(cause);
  }
}

/** Checks a value that is already decoded. */
export function conform(value: unknown, type: PayloadType | undefined): MaybePromise<unknown> {
  if (type === undefined || type === Object) return value;
  if (isSchema(type)) return validateBySchema(value, type);
  const scalar = SCALARS.get(type);
  if (!scalar) return readInstance(value, type);
  if (typeof value !== scalar) throw wrongKind('payload', `a ${scalar}`, value);
  return value;
}

function readInstance(value: unknown, type: PayloadClass): MaybePromise<unknown> {
  const name = type.name || 'payload';
  // Transforming a converter's instance would apply each @Transform a second time.
  if (value instanceof type) return validateInstance(value as object, name);
  if (!isRecord(value)) throw wrongKind(name, 'an object', value);
  let instance: object;
  try {
    instance = buildInstance(type, value) as object;
  } catch (cause) {
    throw asConversionError(`The payload cannot be turned into ${name}`, cause);
  }
  return andThen(passesRules(instance), (isValid) => (isValid ? instance : validateInstance(instance, name)));
}

function isRecord(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !(Symbol.iterator in value) && !isDate(value);
}

function asConversionError(what: string, cause: unknown): Error {
  if (cause instanceof ConversionError || cause instanceof ValidationError) return aboutThisPayload(cause);
  return new ConversionError(`${what}: ${printable(clip(messageOf(cause), 1000))}`, { cause });
}
