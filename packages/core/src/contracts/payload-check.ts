import { classOf } from '../conversion/classes';
import { JsonMessageConverter } from '../conversion/json-message-converter';
import { hasTransformRules } from '../conversion/transformer-internals';
import type { MessageConverter } from '../conversion/message-converter';
import { aboutAnotherPayload } from '../conversion/other-payloads';
import type { PayloadLimits } from '../body/payload-limits';
import { isSchema, type PayloadType } from '../conversion/payload-type';
import { conform, decodePayload, decodePlainJson, instanceOf, isBuiltIn } from '../conversion/read-payload';
import { handleUndeclared, type UnknownProperties } from '../conversion/unknown-properties';
import { runSchema } from '../conversion/validate-payload';
import { Message } from '../message/message';
import { ConversionError, ValidationError } from '../support/errors';
import { andThen, drive, type MaybePromise, observe } from '../support/maybe-async';
import { isRecord } from '../support/schema';
import { ignore } from '../support/waiting';
import { type Listing, listingOf } from './listing';
import { mayHaveUnread, type Reader, UnreadFields } from './unread-fields';

export interface CheckedConversion {
  readonly type: PayloadType;
  readonly converter: MessageConverter;
  readonly limits: PayloadLimits;
  readonly unknownProperties: UnknownProperties | undefined;
}

/** It writes back every integer as it was written. */
const EXACT_JSON = new JsonMessageConverter({ bigIntegers: 'bigint' });

/**
 * Converts a payload, and returns the message only if a consumer of that type could read it. The message has only the
 * fields that the type reads.
 */
export function convertChecked(
  payload: unknown,
  convert: (payload: unknown) => Message,
  conversion: CheckedConversion,
): MaybePromise<Message> {
  const { type, unknownProperties } = conversion;
  const check = () => {
    const message = convert(withRulesOf(type, payload));
    return andThen(decode(message, conversion), (data) => {
      // Before the validation, which may change the data.
      let listing = isSchema(type) && mayHaveUnread(data, listingOf(type)) ? listingOf(type) : undefined;
      let undeclared: Set<string> | undefined;
      const note = (_: Function, name: string) => {
        (undeclared ??= new Set()).add(name);
        listing ??= suspecting(undeclared);
      };
      // A sender drops what a listener would refuse, and never keeps what it cannot tell to be declared.
      const onUndeclared = handleUndeclared(
        unknownProperties && unknownProperties !== 'keep' ? 'drop' : undefined,
        note,
      );
      return andThen(conform(data, type, Object.assign(onUndeclared!, { onExcluded: note })), (output) =>
        listing ? withoutUnread(message, listing, output, conversion) : message,
      );
    });
  };
  return observe(check, (outcome) => {
    if (!outcome.failed) return outcome.value;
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

function decode(message: Message, { type, converter, limits }: CheckedConversion): MaybePromise<unknown> {
  const data = decodePlainJson(message.body, message.properties, type, converter, limits);
  // On a copy, since a converter may change what it reads.
  return data ?? decodePayload(new Message(Buffer.from(message.body), message.properties), type, converter, limits);
}

/** The fields are removed from what was serialised. The type's output has been through transforms that a consumer repeats. */
function withoutUnread(
  message: Message,
  listing: Listing,
  output: unknown,
  conversion: CheckedConversion,
): MaybePromise<Message> {
  const { type, converter } = conversion;
  const { contentType, contentEncoding: _, headers, ...properties } = message.properties;
  const encode = (data: unknown) => {
    const { body, properties: written } = converter.toMessage(data, { ...properties, headers: { ...headers } });
    // The built-in converter would label it as plain JSON.
    return new Message(body, { ...properties, ...written, ...(isBuiltIn(converter) && { contentType }) });
  };
  // The trials start from exact integers, which the built-in converter may read in another way.
  const decoded = (data: unknown) => (isBuiltIn(converter) ? decode(encode(data), conversion) : data);
  const reader: Reader = {
    read: (data) =>
      andThen(decoded(data), (value) => (isSchema(type) ? conform(value, type) : instanceOf(value, type, ignore))),
    attempt: (data) =>
      andThen(decoded(data), (value) =>
        isSchema(type) ? runSchema(type, value) : { value: instanceOf(value, type, ignore) },
      ),
  };
  const exact = decode(message, isBuiltIn(converter) ? { ...conversion, converter: EXACT_JSON } : conversion);
  return andThen(exact, (data) =>
    andThen(drive(new UnreadFields(data, output, reader).remove(listing)), (kept) =>
      kept === data ? message : encode(kept),
    ),
  );
}

/** For a class: these names were undeclared or excluded somewhere. A `@Transform` or a `@Type` function may read them anyway. */
function suspecting(names: ReadonlySet<string>): Listing {
  const listing: Listing = {
    narrowedTo: () => listing,
    field: (name) => ({ isRead: names.has(name) ? 'unknown' : true, value: listing }),
    item: () => listing,
  };
  return listing;
}
