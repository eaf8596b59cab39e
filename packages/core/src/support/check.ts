import { formatDuration, toMillis } from './duration';
import { isDate } from './kinds';
import { OptionPath } from './option-path';
import { isTable, type ObjectSchema, type Schema } from './schema';
import { suggest } from './suggest';
import { quote, show } from './text';

/** Fills in the placeholders of a name, or reports why it cannot. */
export type ResolveName = (name: string, place: OptionPath) => string;

/** Replaces a value that could not be read, so that it is reported with the other mistakes. */
export class Unusable {
  readonly [Symbol.toStringTag] = 'Unusable';
  readonly problem: string;

  constructor(problem: string) {
    this.problem = problem;
  }
}

/** Throws a ConfigError with all that is wrong with the arguments of a call. */
export function checkArguments(call: string, ...args: (readonly [Schema, unknown])[]): void {
  const place = new OptionPath(call);
  for (const [schema, value] of args) check(schema, value, place);
  place.throwIfWrong();
}

export function isValid(schema: Schema, value: unknown): boolean {
  return check(schema, value, new OptionPath('')) !== undefined;
}

/**
 * Reports every way in which `value` breaks `schema`. Returns a copy with its names resolved and its `undefined` fields
 * left out, or `undefined` if anything was wrong.
 */
export function check<T>(schema: Schema, value: T, place: OptionPath, resolve?: ResolveName): T | undefined {
  const before = place.problems.length;
  const checked = visit(schema, value, place, resolve);
  return place.problems.length === before ? (checked as T) : undefined;
}

function visit(declared: Schema, given: unknown, place: OptionPath, resolve: ResolveName | undefined): unknown {
  if (given instanceof Unusable) return place.report(given.problem);
  const schema = declared.kind === 'either' ? declared.options.find((each) => hasShape(each, given)) : declared;
  if (!schema || !hasShape(schema, given)) return mismatch(declared, given, place);
  switch (schema.kind) {
    case 'object':
      return visitObject(schema, given as Record<string, unknown>, place, resolve);
    case 'list':
      if ((given as unknown[]).length < schema.min)
        place.report('the list is empty. Add an item, or remove the option.');
      return Array.from(given as unknown[], (item, index) => visit(schema.item, item, place.at(index), resolve));
    case 'map':
      return Object.fromEntries(
        Object.entries(given as object).map(([key, item]) => [key, visit(schema.value, item, place.at(key), resolve)]),
      );
    default: {
      const value = schema.kind === 'text' && schema.name && resolve ? resolve(given as string, place) : given;
      return isInRange(schema, value) ? value : mismatch(declared, value, place);
    }
  }
}

function visitObject(schema: ObjectSchema, given: Record<string, unknown>, place: OptionPath, resolve?: ResolveName) {
  const before = place.problems.length;
  const result: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(given)) {
    if (value instanceof Unusable) {
      place.at(key).report(value.problem);
    } else if (!Object.hasOwn(schema.fields, key)) {
      place.at(key).report(`there is no such option. ${suggest(key, Object.keys(schema.fields))}`);
    } else if (value !== undefined) {
      result[key] = visit(schema.fields[key]!, value, place.at(key), resolve);
    }
  }
  for (const key of schema.required) {
    if (given[key] === undefined)
      place.at(key).report(`this is required. Expected ${expectation(schema.fields[key]!)}.`);
  }
  if (place.problems.length === before) schema.rule?.(result as never, place);
  return result;
}

/** Whether the value is of the right sort, which is what picks one of several alternatives. */
export function hasShape(schema: Schema, value: unknown): boolean {
  switch (schema.kind) {
    case 'text':
      return typeof value === 'string';
    case 'number':
    case 'boolean':
      return typeof value === schema.kind;
    case 'duration':
      return typeof value === 'number' || typeof value === 'string';
    case 'date':
      return isDate(value);
    case 'choice':
      return schema.values.includes(value as string);
    case 'list':
      return Array.isArray(value);
    case 'map':
    case 'table':
    case 'object':
      return isTable(value);
    case 'either':
      return schema.options.some((option) => hasShape(option, value));
    case 'code':
      return schema.accepts(value);
  }
}

function isInRange(schema: Schema, value: unknown): boolean {
  switch (schema.kind) {
    case 'text':
      // The broker strips line breaks from a name when it declares, but not when it routes.
      if (schema.name && /[\r\n]/.test(value as string)) return false;
      return value === '' ? !!schema.empty : Buffer.byteLength(value as string) <= (schema.maxBytes ?? Infinity);
    case 'number':
      if (schema.integer && !Number.isInteger(value)) return false;
      return (value as number) >= schema.min && (value as number) <= schema.max;
    case 'duration':
      return toMillis(value as string) >= schema.min && toMillis(value as string) <= schema.max;
    case 'date':
      return (value as Date).getTime() >= 0;
    default:
      return true;
  }
}

function mismatch(schema: Schema, value: unknown, place: OptionPath): undefined {
  // A URL under the wrong key holds a password anyway.
  const hidden =
    isSecret(schema) ||
    (schema.kind === 'table' && typeof value === 'string') ||
    (typeof value === 'string' && /:.*@/s.test(value));
  const shown = hidden && value !== '' ? `(the ${typeof value} is not shown)` : showInvalid(value);
  place.report(`Invalid value ${shown}. Expected ${expectation(schema)}.`);
}

/** An object or a function is described rather than quoted, so it goes in parentheses. */
function showInvalid(value: unknown): string {
  return Object(value) === value ? `(${show(value)})` : show(value);
}

function isSecret(schema: Schema): boolean {
  if (schema.kind === 'either') return schema.options.some(isSecret);
  if (schema.kind === 'map') return isSecret(schema.value);
  if (schema.kind === 'object') return Object.values(schema.fields).some(isSecret);
  return schema.kind === 'text' && !!schema.secret;
}

export function expectation(schema: Schema): string {
  switch (schema.kind) {
    case 'text':
      return `a ${schema.empty ? '' : 'non-empty '}string${schema.maxBytes ? ` of at most ${schema.maxBytes} bytes` : ''}${schema.name ? ', on one line' : ''}`;
    case 'number': {
      const range = schema.max < Number.MAX_SAFE_INTEGER ? `to ${schema.max}` : 'up';
      return `a ${schema.integer ? 'whole ' : ''}number from ${schema.min} ${range}`;
    }
    case 'duration':
      return `a duration from ${formatDuration(schema.min)} to ${formatDuration(schema.max)}, in milliseconds or like "30s" (ms, s, m, h, d)`;
    case 'boolean':
      return 'true or false';
    case 'date':
      return 'a Date from 1970 on (in a file: 2026-03-01, or 2026-03-01T12:00:00Z)';
    case 'choice':
      return schema.values.map((value) => (typeof value === 'string' ? quote(value) : value)).join(' or ');
    case 'list':
      return 'a list';
    case 'map':
    case 'table':
      return 'a plain object';
    case 'object':
      return 'an object of options';
    case 'either':
      return schema.options.map(expectation).join(', or ');
    case 'code':
      return schema.expected;
  }
}
