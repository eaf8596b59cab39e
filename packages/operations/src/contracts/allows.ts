import { isDeepStrictEqual } from 'node:util';
import { passesFormat, regExpOf } from './formats.js';
import { passesNamedRule } from './named-rules.js';
import { isWhole } from './scalar-fit.js';
import { isNever, isObject, itemOf, type Schema, type SchemaNode, targets, uncheckedIn } from './schema-node.js';
import { isAmong, typeOf } from './schema-shapes.js';

/** `undefined` if the schema does not show enough to tell. */
type Verdict = boolean | undefined;

/** These only refuse more. Any other unchecked part may change a value before the keywords see it. */
const NARROWING = /^(a custom validator|a custom format|the rule \w+)$/;

/** Whether the type that a schema describes accepts a value. */
export function allows(schema: Schema, value: unknown): Verdict {
  if (typeof schema === 'boolean') return schema;
  if (isNever(schema)) return false;
  const unchecked = uncheckedIn(schema);
  if (!unchecked.every((what) => NARROWING.test(what))) return undefined;
  let verdict: Verdict = unchecked.length === 0 || undefined;
  for (const each of verdictsOf(schema, value)) {
    if (each === false) return false;
    verdict &&= each;
  }
  return verdict;
}

/** The unchecked parts that run for a missing field too, and so may refuse it or fill it in. */
export function uncheckedWhenMissing(schema: Schema): string[] {
  if (typeof schema === 'object' && schema['x-leveret-optional']) return [];
  const nodes = new Set([schema]);
  for (const node of nodes)
    if (typeof node === 'object')
      for (const each of [...(node.allOf ?? []), targets.get(node) ?? true]) nodes.add(each);
  return [...nodes].flatMap((node) => (typeof node === 'object' ? uncheckedIn(node) : []));
}

function* verdictsOf(node: SchemaNode, value: unknown): Iterable<Verdict> {
  if (node.type !== undefined) yield isAmong(typeOf(value), [node.type].flat());
  if (node.enum) yield node.enum.some((each) => isDeepStrictEqual(each, value));
  if ('const' in node) yield isDeepStrictEqual(node.const, value);
  if (typeof value === 'number') yield* ofNumber(node, value);
  else if (typeof value === 'string') yield* ofText(node, value);
  else if (Array.isArray(value)) yield* ofArray(node, value);
  else if (isObject(value)) yield* ofObject(node, value);
  for (const rule of node['x-leveret-rules'] ?? []) yield passesNamedRule(rule, value);
  for (const each of [...(node.allOf ?? []), targets.get(node) ?? true]) yield allows(each, value);
  for (const branches of [node.anyOf, node.oneOf]) {
    const verdicts = branches?.map((each) => allows(each, value)) ?? [true];
    yield verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
  }
}

function isBetween(size: number, least = -Infinity, most = Infinity): boolean {
  return size >= least && size <= most;
}

function* ofNumber(node: SchemaNode, value: number): Iterable<Verdict> {
  yield isBetween(value, node.minimum, node.maximum);
  yield value > (node.exclusiveMinimum ?? -Infinity) && value < (node.exclusiveMaximum ?? Infinity);
  if (node.multipleOf !== undefined) yield isWhole(value / node.multipleOf);
}

function* ofText(node: SchemaNode, value: string): Iterable<Verdict> {
  const { minLength, maxLength, pattern, format } = node;
  // Libraries disagree on whether a character outside the basic plane counts once or twice.
  const [once, twice] = [Array.from(value).length, value.length].map((each) => isBetween(each, minLength, maxLength));
  yield once === twice ? once : undefined;
  if (pattern !== undefined) yield matches(pattern, value);
  // A class's format only documents one of its rules.
  if (format !== undefined && !node['x-leveret-rules']) yield passesFormat(format, value, pattern !== undefined);
}

function matches(pattern: string, text: string): Verdict {
  try {
    return regExpOf(pattern).test(text);
  } catch {
    return undefined;
  }
}

function* ofArray(node: SchemaNode, value: readonly unknown[]): Iterable<Verdict> {
  yield isBetween(value.length, node.minItems, node.maxItems);
  if (node.uniqueItems) yield new Set(value.map((each) => JSON.stringify(each))).size === value.length;
  for (const [index, item] of value.entries()) yield allows(itemOf(node, index), item);
}

function* ofObject(node: SchemaNode, value: Record<string, unknown>): Iterable<Verdict> {
  const { properties = {}, required = [], additionalProperties = true, propertyNames = true } = node;
  yield isBetween(Object.keys(value).length, node.minProperties, node.maxProperties);
  for (const name of new Set([...required, ...Object.keys(properties), ...Object.keys(value)])) {
    const schema = Object.hasOwn(properties, name) ? properties[name]! : additionalProperties;
    if (Object.hasOwn(value, name)) yield* [allows(propertyNames, name), allows(schema, value[name])];
    else yield uncheckedWhenMissing(schema).length > 0 ? undefined : !required.includes(name);
  }
}
