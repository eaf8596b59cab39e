import { isDeepStrictEqual } from 'node:util';
import { isNever, type Schema, type SchemaNode, targets, uncheckedIn } from './schema-node.js';

const MAX_STEPS = 200_000;
const TYPES = ['null', 'boolean', 'number', 'string', 'array', 'object'];

/** Values of one type, with no alternatives left in it. It has a `const` if it is one value. */
export interface Shape extends SchemaNode {
  type: string;
}

/** Splits a schema into shapes that together cover at least its values. `step` may throw, to end a split that does not. */
export function shapesOf(schema: Schema, step: () => void): Shape[] {
  return alternativesOf(schema, step).flatMap((node) => {
    const types = [node.type ?? TYPES].flat();
    const values = 'const' in node ? [node.const] : node.enum;
    const only = (value: unknown) => shapeOfValue(value, node);
    if (values) return values.map(only).filter(({ type }) => isAmong(type, types));
    return types.flatMap((type) => {
      if (type === 'null') return [only(null)];
      return type === 'boolean' ? [only(true), only(false)] : [{ ...node, type }];
    });
  });
}

/** Gives a `step` that throws a RangeError once it has been called too often. */
export function stepCounter(): () => void {
  let steps = 0;
  return () => {
    if (++steps > MAX_STEPS) throw new RangeError('Too many steps.');
  };
}

export function typeOf(value: unknown): string {
  if (Number.isInteger(value)) return 'integer';
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

export function isAmong(type: string, types: readonly string[]): boolean {
  return types.includes(type) || (type === 'integer' && types.includes('number'));
}

function shapeOfValue(value: unknown, { 'x-leveret-unchecked': unchecked }: SchemaNode): Shape {
  const known = { const: value, type: typeOf(value), 'x-leveret-unchecked': unchecked };
  if (typeof value === 'number') return { ...known, minimum: value, maximum: value };
  if (typeof value === 'string') return { ...known, minLength: Array.from(value).length, maxLength: value.length };
  return known;
}

function alternativesOf(schema: Schema, step: () => void): SchemaNode[] {
  step();
  if (isNever(schema)) return [];
  const node = typeof schema === 'boolean' ? {} : schema;
  const { $ref: _ref, allOf = [], anyOf, oneOf, ...own } = node;
  const choices = [anyOf, oneOf, ...[...allOf, targets.get(node)].map((each) => (each === undefined ? each : [each]))];
  let alternatives: SchemaNode[] = [{ ...own, 'x-leveret-unchecked': uncheckedIn(own) }];
  for (const choice of choices) {
    const options = choice?.flatMap((each) => alternativesOf(each, step));
    if (options) alternatives = alternatives.flatMap((first) => options.map((second) => (step(), both(first, second))));
  }
  return alternatives;
}

/** Where both have a keyword, either one alone covers the values that they share. */
function both(a: SchemaNode, b: SchemaNode): SchemaNode {
  const all = (keyword: 'required' | 'x-leveret-unchecked' | 'x-leveret-rules') => [
    ...(a[keyword] ?? []),
    ...(b[keyword] ?? []),
  ];
  const merged = {
    ...b,
    ...a,
    required: all('required'),
    'x-leveret-unchecked': all('x-leveret-unchecked'),
    'x-leveret-rules': all('x-leveret-rules'),
  };
  if (a.items !== undefined) merged.additionalItems = a.additionalItems;
  if (!a.properties || !b.properties) return merged;
  const properties = new Map(Object.entries(a.properties));
  for (const [name, schema] of Object.entries(b.properties)) {
    const first = properties.get(name);
    properties.set(name, first === undefined || isDeepStrictEqual(first, schema) ? schema : { allOf: [first, schema] });
  }
  return { ...merged, properties: Object.fromEntries(properties) };
}
