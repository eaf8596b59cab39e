import { type Duration, LONGEST_TIMER, toMillis } from './duration';
import type { OptionPath } from './option-path';

/** What an option may hold. Plain data, so that code, files and the JSON Schema are all read by one description. */
export type Schema =
  | TextSchema
  | { readonly kind: 'number'; readonly integer: boolean; readonly min: number; readonly max: number }
  | { readonly kind: 'duration'; readonly min: number; readonly max: number; readonly bareUnit?: 's' }
  | { readonly kind: 'boolean' }
  | { readonly kind: 'date' }
  | { readonly kind: 'choice'; readonly values: readonly (string | boolean)[] }
  | { readonly kind: 'list'; readonly item: Schema; readonly min: number }
  | { readonly kind: 'map'; readonly value: Schema }
  // A file's text is read by `known` for those keys, and as YAML has it for the others.
  | { readonly kind: 'table'; readonly known?: Readonly<Record<string, Schema>> }
  | { readonly kind: 'either'; readonly options: readonly Schema[] }
  | { readonly kind: 'code'; readonly expected: string; readonly accepts: (value: unknown) => boolean }
  | ObjectSchema;

export interface TextSchema {
  readonly kind: 'text';
  readonly empty?: boolean;
  readonly maxBytes?: number;
  /** A name may hold placeholders. */
  readonly name?: boolean;
  /** A secret is never shown. */
  readonly secret?: boolean;
  /** The usual values of a lower-case word. */
  readonly words?: readonly string[];
  /** In a file, the path of a PEM file may stand for its text. */
  readonly pem?: boolean;
}

export interface ObjectSchema {
  readonly kind: 'object';
  readonly fields: Readonly<Record<string, Schema>>;
  readonly required: readonly string[];
  /** Checks between fields. It runs only once each field is right by itself. */
  readonly rule?: (value: never, place: OptionPath) => void;
}

export type Fields<T> = { readonly [K in keyof T]-?: Schema };

const name: TextSchema = { kind: 'text', name: true, maxBytes: 255 };

export const is = {
  text: { kind: 'text' },
  shortText: { kind: 'text', empty: true, maxBytes: 255 },
  secret: { kind: 'text', empty: true, secret: true },
  name,
  nameOrEmpty: { ...name, empty: true },
  boolean: { kind: 'boolean' },
  date: { kind: 'date' },
  /** AMQP headers or arguments. */
  table: { kind: 'table' },
  tableWith: (known: Record<string, Schema>): Schema => ({ kind: 'table', known }),
  function: { kind: 'code', expected: 'a function', accepts: (value: unknown) => typeof value === 'function' },
  logger: {
    kind: 'code',
    expected: 'an object with info, warn and error methods, such as console',
    accepts: (value: unknown) =>
      isRecord(value) && ['info', 'warn', 'error'].every((level) => typeof value[level] === 'function'),
  },
  integer: (min: number, max = Number.MAX_SAFE_INTEGER): Schema => ({ kind: 'number', integer: true, min, max }),
  number: (min: number, max = Number.MAX_SAFE_INTEGER): Schema => ({ kind: 'number', integer: false, min, max }),
  /** With no `max`, as long as a timer can wait. */
  duration: (min: Duration, max: Duration = LONGEST_TIMER): Schema => ({
    kind: 'duration',
    min: toMillis(min),
    max: toMillis(max),
  }),
  choice: (...values: (string | boolean)[]): Schema => ({ kind: 'choice', values }),
  list: (item: Schema, min = 0): Schema => ({ kind: 'list', item, min }),
  oneOrMore: (...items: Schema[]): Schema => {
    const item: Schema = items.length === 1 ? items[0]! : { kind: 'either', options: items };
    return { kind: 'either', options: [...items, { kind: 'list', item, min: 1 }] };
  },
  map: (value: Schema): Schema => ({ kind: 'map', value }),
  either: (...options: Schema[]): Schema => ({ kind: 'either', options }),
  code: (expected: string, accepts: (value: unknown) => boolean): Schema => ({ kind: 'code', expected, accepts }),
  object: <T>(
    fields: Fields<T>,
    { required = [], rule }: { required?: (keyof T & string)[]; rule?: (value: T, place: OptionPath) => void } = {},
  ): ObjectSchema => ({ kind: 'object', fields, required, rule }),
} as const;

export function toList<T>(value: T | readonly T[] | undefined): readonly T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? (value as readonly T[]) : [value as T];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An object whose own keys are all there is to it, which a Map, a URL or an Error is not. */
export function isTable(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}
