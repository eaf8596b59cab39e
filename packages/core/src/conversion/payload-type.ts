import type { StandardSchemaV1 } from '@standard-schema/spec';
import { Message } from '../message/message';
import { ConfigError } from '../support/errors';
import { is } from '../support/schema';
import { printable } from '../support/text';
import { missingPeers } from './peers';
import { checkClassLibraries } from './transformer-internals';
import { validatedNamesOf } from './validator-rules';

/** A class that a payload is read into, and validated against. */
export type PayloadClass<T = unknown> = abstract new (...args: never[]) => T;

/**
 * The type that a payload is read as: a class, a Standard Schema, `String`, `Number`, `Boolean`, `Buffer` (always the
 * raw body), `Message` (the message itself) or `Object` (JSON without validation).
 */
export type PayloadType<T = unknown> =
  | PayloadClass<T>
  | StandardSchemaV1<unknown, T>
  | (string extends T ? StringConstructor : never)
  | (number extends T ? NumberConstructor : never)
  | (boolean extends T ? BooleanConstructor : never);

/** The type of the payload that a handler receives for a `type` option or a contract. */
export type PayloadOf<Type> = Type extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<Type>
  : Type extends { readonly '~types': { readonly payload: infer Payload } }
    ? Payload
    : Type extends StringConstructor
      ? string
      : Type extends NumberConstructor
        ? number
        : Type extends BooleanConstructor
          ? boolean
          : Type extends typeof Buffer
            ? Buffer
            : Type extends ObjectConstructor
              ? unknown
              : Type extends PayloadClass<infer Instance>
                ? Instance
                : unknown;

const BUILT_IN = new Map<unknown, string>([
  [String, 'a string'],
  [Number, 'a number'],
  [Boolean, 'a boolean'],
  [Buffer, 'the raw body'],
  [Message, 'the raw message'],
  [Object, 'unchecked JSON'],
]);

/** Ask this before asking for a class: some schemas are functions. */
export function isSchema(value: unknown): value is StandardSchemaV1 {
  return typeof (value as Partial<StandardSchemaV1> | null | undefined)?.['~standard']?.validate === 'function';
}

export function isPayloadType(value: unknown): value is PayloadType {
  if (isSchema(value) || BUILT_IN.has(value)) return true;
  if (typeof value !== 'function' || value.prototype?.constructor !== value) return false;
  const isCollection = [Array, Map, Set].some((collection) => value.prototype instanceof collection);
  return !isCollection && Reflect.get(globalThis, value.name) !== value;
}

export const payloadTypeSchema = is.code(
  'a class, a Standard Schema (which can describe an array), String, Number, Boolean, Buffer, Message or Object',
  isPayloadType,
);

/** Throws a ConfigError if payloads of this type could not be checked. */
export function checkPayloadType(type: PayloadType | undefined): void {
  if (type !== undefined && !isSchema(type) && !BUILT_IN.has(type)) {
    const missing = missingPeers();
    if (missing.length > 0) throw new ConfigError(missing);
    checkClassLibraries();
  }
}

/** Nothing unless the type is a class of the user's. */
export function className(type: PayloadType): string | undefined {
  return isSchema(type) || BUILT_IN.has(type) ? undefined : type.name;
}

/** Says how a payload is checked, for the start-up log. */
export function describePayloadType(type: PayloadType | undefined): string {
  if (type === undefined) return 'unchecked JSON';
  if (isSchema(type)) {
    const vendor = printable(type['~standard'].vendor);
    return `${/^[aeiou]/i.test(vendor) ? 'an' : 'a'} ${vendor} schema`;
  }
  const builtIn = BUILT_IN.get(type);
  if (builtIn) return builtIn;
  const name = printable(type.name) || 'an unnamed class';
  return validatedNamesOf(type).length > 0
    ? `${name}, checked by class-validator`
    : `${name}, which has no validation rules`;
}
