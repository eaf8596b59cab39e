import { Message } from '../message/message';
import { ConversionError, ValidationError } from '../support/errors';
import { isDate } from '../support/kinds';
import { andThen, isPromise, type MaybePromise } from '../support/maybe-async';
import { printable } from '../support/text';
import { buildInstance } from './build-instance';
import { decompress } from '../body/compression';
import { withoutPayload } from './concealing';
import { type OnUndeclared, removeUndeclared } from './declared-properties';
import { JsonMessageConverter } from './json-message-converter';
import type { MessageConverter } from './message-converter';
import { aboutThisPayload } from './other-payloads';
import { passesRules } from './passes-rules';
import { checkBodySize, checkDepth, type PayloadLimits } from '../body/payload-limits';
import { isSchema, type PayloadClass, type PayloadType } from './payload-type';
import { concealingRejection, validateBySchema, validateInstance, wrongKind } from './validate-payload';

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
  onUndeclared?: OnUndeclared,
): MaybePromise<unknown> {
  return andThen(decodePayload(message, type, converter, limits), (value) => conform(value, type, onUndeclared));
}

/** The first half of `readPayload`. */
export function decodePayload(
  message: Message,
  type: PayloadType | undefined,
  converter: MessageConverter,
  limits: PayloadLimits,
): MaybePromise<unknown> {
  checkBodySize(message.body, limits.maxBodyBytes);
  if (type === Buffer) return message.body;
  if (type === Message) return message;
  return andThen(decompress(message, limits.maxDecompressedBytes), (plain) =>
    decode(plain, type, converter, limits.maxDepth),
  );
}

/**
 * A short cut through `decodePayload`, for the usual message and the built-in converter. It leaves the body as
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

export function isBuiltIn(converter: MessageConverter): converter is JsonMessageConverter {
  return converter.fromMessage === JsonMessageConverter.prototype.fromMessage;
}

function decode(
  message: Message,
  type: PayloadType | undefined,
  converter: MessageConverter,
  maxDepth: number,
): MaybePromise<unknown> {
  const fail = (cause: unknown): never => {
    throw asConversionError('The converter cannot read the body', cause, message.body);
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
export function conform(
  value: unknown,
  type: PayloadType | undefined,
  onUndeclared?: OnUndeclared,
): MaybePromise<unknown> {
  if (type === undefined || type === Object || type === Buffer || type === Message) return value;
  if (isSchema(type)) return validateBySchema(value, type);
  const scalar = SCALARS.get(type);
  if (!scalar) return readInstance(value, type, onUndeclared);
  if (typeof value !== scalar) throw wrongKind('payload', `a ${scalar}`, value);
  return value;
}

/** An instance that is not validated yet. */
export function instanceOf(value: unknown, type: PayloadClass, onUndeclared: OnUndeclared | undefined): object {
  // Transforming a converter's instance would apply each @Transform a second time.
  if (value instanceof type) {
    if (onUndeclared) removeUndeclared(value, onUndeclared);
    return value as object;
  }
  if (!isRecord(value)) throw wrongKind(nameOf(type), 'an object', value);
  try {
    return buildInstance(type, value, onUndeclared) as object;
  } catch (cause) {
    throw asConversionError(`The payload cannot be turned into ${nameOf(type)}`, cause, value);
  }
}

function readInstance(
  value: unknown,
  type: PayloadClass,
  onUndeclared: OnUndeclared | undefined,
): MaybePromise<unknown> {
  const instance = instanceOf(value, type, onUndeclared);
  if (instance === value) return validateInstance(instance, nameOf(type));
  const verdict = passesRules(instance);
  return verdict === true
    ? instance
    : andThen(concealingRejection(verdict, instance), (isValid) =>
        isValid ? instance : validateInstance(instance, nameOf(type)),
      );
}

function nameOf(type: PayloadClass): string {
  return type.name || 'payload';
}

function isRecord(value: unknown): value is object {
  if (typeof value !== 'object' || value === null || Symbol.iterator in value) return false;
  return Object.getPrototypeOf(value) === Object.prototype || !isDate(value);
}

function asConversionError(what: string, thrown: unknown, payload: unknown): Error {
  if (thrown instanceof ConversionError || thrown instanceof ValidationError) return aboutThisPayload(thrown);
  const cause = withoutPayload(thrown, payload);
  return new ConversionError(`${what}: ${printable(cause.message)}`, { cause });
}
