import { types } from 'node:util';
import { randomUUID } from 'node:crypto';
import { ConversionError } from '../support/errors';
import { isDate, isMap, isSet } from '../support/kinds';
import { printable, quote } from '../support/text';
import { buildPlain } from './build-plain';
import { classOf, perClass, prototypesOf } from './classes';
import { withoutPayload } from './concealing';
import { hasTransformRules } from './transformer-internals';
import { aboutAnotherPayload } from './other-payloads';

const MAX_DEPTH = 1000;

/** JSON.stringify would write some properties of these, and none of their content. Each test knows another realm too. */
const OPAQUE = [
  isMap,
  isSet,
  types.isPromise,
  (value: object) => value instanceof Error || types.isNativeError(value),
  // Streams and Observables
  (value: object) => Symbol.asyncIterator in value || ('pipe' in value && ('on' in value || 'subscribe' in value)),
];

type Key = string | number | undefined;

/** `JSON.stringify` that honours class-transformer's decorators, writes a bigint as a number and loses no data. */
export function stringifyJson(payload: unknown): string {
  try {
    const preparation = new Preparation();
    const prepared = preparation.prepare(payload, undefined, 0);
    if (prepared === undefined) throw unwritable(undefined, 'undefined', 'Send null or {} for an empty message.');
    const json = JSON.stringify(prepared);
    const { marker } = preparation;
    return marker ? json.replace(new RegExp(`"${marker}([-+.e\\d]+)"`, 'g'), '$1') : json;
  } catch (cause) {
    throw aboutAnotherPayload(explain(cause, payload));
  }
}

function explain(thrown: unknown, payload: unknown): ConversionError {
  if (thrown instanceof ConversionError) return thrown;
  if (thrown instanceof RangeError && thrown.message.includes('call stack')) return circular();
  const cause = withoutPayload(thrown, payload);
  return new ConversionError(`The payload cannot be written as JSON: ${printable(cause.message)}`, { cause });
}

/** One pass over a payload, which copies only the objects in which something has to change. */
class Preparation {
  /** Starts each string that replaces a bigint or a huge number: Node 20 cannot write raw JSON. */
  marker: string | undefined;

  prepare(value: unknown, key: Key, depth: number): unknown {
    if (typeof value === 'string') return value;
    if (typeof value === 'object') return value && this.#object(value, key, depth);
    if (typeof value === 'bigint') return `${(this.marker ??= randomUUID())}${value}`;
    if (typeof value === 'number' && !Number.isFinite(value)) {
      throw unwritable(key, String(value), 'Send null or a string instead.');
    }
    // Written out, it would look like an exact integer, which a reader must refuse to round.
    if (typeof value === 'number' && !isExact(value))
      return `${(this.marker ??= randomUUID())}${value.toExponential()}`;
    // A function under a name is a method, not data.
    if (typeof value === 'symbol' || (typeof value === 'function' && typeof key !== 'string')) {
      throw unwritable(key, `a ${typeof value}`, 'Send data instead.');
    }
    return value;
  }

  #object(value: object, key: Key, depth: number): unknown {
    if (depth > MAX_DEPTH) throw circular();
    const type = classOf(value);
    const isPlain = type === Object || type === Array;
    if (!isPlain && isDate(value)) {
      if (Number.isNaN(value.getTime())) throw unwritable(key, 'an invalid Date', 'Send a valid one, or null.');
      return value;
    }
    if ('toJSON' in value && typeof value.toJSON === 'function') {
      if (Buffer.isBuffer(value)) return value;
      const json: unknown = value.toJSON(String(key ?? ''));
      if (json !== value) return this.prepare(json, key, depth + 1);
    } else if (!isPlain && hasTransformRules(type)) return this.prepare(buildPlain(value), key, depth + 1);
    // An iterator has no class of its own.
    if (
      (!isPlain || Symbol.toStringTag in value) &&
      (OPAQUE.some((isOpaque) => isOpaque(value)) || hidesItsData(value))
    )
      throw unwritable(key, isPlain ? 'an iterator' : `an instance of ${type.name}`, adviceFor(value));
    return Array.isArray(value) ? this.#list(value, depth) : this.#record(value as Record<string, unknown>, depth);
  }

  #list(list: unknown[], depth: number): unknown[] {
    let copy: unknown[] | undefined;
    for (let index = 0; index < list.length; index++) {
      const prepared = this.prepare(list[index], index, depth + 1);
      if (prepared !== list[index]) (copy ??= [...list])[index] = prepared;
    }
    return copy ?? list;
  }

  #record(record: Record<string, unknown>, depth: number): object {
    let copy: Record<string, unknown> | undefined;
    for (const key of Object.keys(record)) {
      const member = record[key];
      if (typeof member === 'string' || (typeof member === 'number' && isExact(member))) continue;
      const prepared = this.prepare(member, key, depth + 1);
      if (prepared !== member) (copy ??= { ...record })[key] = prepared;
    }
    return copy ?? record;
  }
}

/** Whether it would be written as `{}`, although its class shows that it holds something. An empty event class does not. */
function hidesItsData(value: object): boolean {
  if (Array.isArray(value) || types.isBoxedPrimitive(value) || types.isTypedArray(value)) return false;
  for (const key in value) if (Object.hasOwn(value, key)) return false;
  return Symbol.toStringTag in value || hasHiddenState(classOf(value));
}

const hasHiddenState = perClass((type) =>
  prototypesOf(type)
    .slice(0, -1)
    .some(
      (link) =>
        Object.values(Object.getOwnPropertyDescriptors(link)).some((it) => it.get !== undefined) ||
        /\bthis\.#/.test(String(link.constructor)),
    ),
);

function adviceFor(value: object): string {
  if (types.isPromise(value)) return 'Await it first.';
  if (Symbol.asyncIterator in value) return 'Read it into a Buffer first.';
  return value instanceof Blob || types.isAnyArrayBuffer(value)
    ? 'Send it as the whole payload, or as base64 text.'
    : 'Turn it into a plain object or an array first.';
}

function isExact(value: number): boolean {
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function unwritable(key: Key, what: string, advice: string): ConversionError {
  const member =
    typeof key === 'string' ? `The payload's property ${quote(key)}` : `Item ${key} of an array in the payload`;
  return new ConversionError(
    `${key === undefined ? 'The payload' : member} is ${what}, which JSON cannot hold. ${advice}`,
  );
}

function circular(): ConversionError {
  return new ConversionError(
    `The payload is circular, or nested more than ${MAX_DEPTH} levels deep. Send an id in place of the reference.`,
  );
}
