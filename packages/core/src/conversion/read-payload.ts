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

/** Decodes, transforms and validates a body. It throws or returns immediately unless a step is async, or may be. */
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

/**
 * A short cut through the first half of `readPayload`, for the usual message and the built-in converter. It leaves the body as
 * it is. It returns the value for `conform`, or `undefined` if the message has to go the long way.
 */
export function decodePlainJson(
  body: Buffer,
  properties: Parameters<JsonMessageConverter['readPlainJson']>[1],
  type: PayloadType | undefined,
  converter: MessageConverter,
  limits: PayloadLimits,
): unknown {
  if (!isBuiltIn(converter) || type === Buffer || type === Message || body.length > limits.maxBodyBytes)
    return undefined;
  return converter.readPlainJson(body, properties, limits.maxDepth);
}

function isBuiltIn(converter: MessageConverter): converter is JsonMessageConverter {
  return converter.fromMessage === JsonMessageConverter.prototype.fromMessage;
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
    if (isBuiltIn(converter)) return converter.fromMessage(message, type, maxDepth);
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
  // Transforming a converter's instance would apply each @Transform a second time.
  if (value instanceof type) return validateInstance(value as object, nameOf(type));
  if (!isRecord(value)) throw wrongKind(nameOf(type), 'an object', value);
  let instance: object;
  try {
    instance = buildInstance(type, value) as object;
  } catch (cause) {
    throw asConversionError(`The payload cannot be turned into ${nameOf(type)}`, cause);
  }
  const verdict = passesRules(instance);
  return verdict === true
    ? instance
    : andThen(verdict, (isValid) => (isValid ? instance : validateInstance(instance, nameOf(type))));
}

function nameOf(type: PayloadClass): string {
  return type.name || 'payload';
}

function isRecord(value: unknown): value is object {
  if (typeof value !== 'object' || value === null || Symbol.iterator in value) return false;
  return Object.getPrototypeOf(value) === Object.prototype || !isDate(value);
}

function asConversionError(what: string, cause: unknown): Error {
  if (cause instanceof ConversionError || cause instanceof ValidationError) return aboutThisPayload(cause);
  return new ConversionError(`${what}: ${printable(clip(messageOf(cause), 1000))}`, { cause });
}
