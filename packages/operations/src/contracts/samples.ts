import { allows, uncheckedWhenMissing } from './allows.js';
import { FORMAT_SAMPLES } from './formats.js';
import { patternSamples } from './pattern-samples.js';
import { isOpaque, itemOf, type Schema } from './schema-node.js';
import { type Shape, shapesOf, stepCounter } from './schema-shapes.js';

/** For one schema. Its fields take turns, so that each is varied before any is varied twice. */
const MAX_SAMPLES = 500;
const MAX_SIZE = 10_000;
/** Well within the limits on a body, which would otherwise refuse a sample in place of the type. */
const MAX_JSON_LENGTH = 100_000;
const NUMBERS = [1, 0, -1, 2, 0.5, -0.5, 0.125, 100, 1_000_000, 1_705_314_600_000];
const WORDS = ['text', '', 'a', 'TEXT', 'Two words', ' text ', 'a-b_c.d', 'größe', '1', '-1.5', 'true'];
const TEXTS = [...WORDS, 'a'.repeat(300), ...[...FORMAT_SAMPLES.values()].flat()];

/** Values that a schema does not refuse, always the same ones. Those that it surely allows come first. */
export function samplesOf(schema: Schema): unknown[] {
  return new Sampler().of(schema);
}

class Sampler {
  readonly #known = new Map<Schema, unknown[]>();
  readonly #step = stepCounter();

  of(schema: Schema): unknown[] {
    const known = this.#known.get(schema);
    if (known) return known;
    // A schema that holds itself has no samples inside itself.
    this.#known.set(schema, []);
    const all = inTurn(shapesOf(schema, this.#step).map((shape) => this.#candidates(shape)));
    const byJson = new Map(all.map((value) => [JSON.stringify(value), value]));
    const distinct = [...byJson].flatMap(([json, value]) => (json.length > MAX_JSON_LENGTH ? [] : [value]));
    const verdicts = distinct.map((value) => allows(schema, value));
    const samples = [true, undefined].flatMap((wanted) => distinct.filter((_, index) => verdicts[index] === wanted));
    return this.#known.set(schema, samples).get(schema)!;
  }

  #candidates(shape: Shape): unknown[] {
    if ('const' in shape) return [shape.const];
    if (shape.type === 'string') return textsOf(shape);
    if (shape.type === 'array') return this.#arrays(shape);
    return shape.type === 'object' ? this.#objects(shape) : numbersOf(shape);
  }

  #arrays(shape: Shape): unknown[][] {
    const { items, minItems = 0, maxItems = 0 } = shape;
    const itemsAt = (index: number) => (items === undefined ? [1, 'text', null] : this.of(itemOf(shape, index)));
    const listOf = (length: number) =>
      Array.from({ length }, (_, index) => itemsAt(index)[index % itemsAt(index).length]);
    const fixed = Array.isArray(items) ? items.length : 0;
    const lists = sizes(minItems, fixed, minItems + 1, minItems + 2, maxItems).map(listOf);
    const varied = Array.from({ length: fixed + 1 }, (_, index) =>
      sizes(Math.max(minItems, fixed, index + 1)).flatMap((length) =>
        itemsAt(index).map((item) => listOf(length).with(index, item)),
      ),
    );
    return [...lists, ...inTurn(varied)].filter((list) => !list.includes(undefined));
  }

  #objects({ properties = {}, required = [], additionalProperties, propertyNames }: Shape): object[] {
    const schemas = new Map(Object.entries(properties));
    const names = additionalProperties && propertyNames ? this.of(propertyNames).slice(0, 3).map(String) : ['key'];
    for (const name of [...required, ...(additionalProperties ? names : [])])
      if (!schemas.has(name)) schemas.set(name, additionalProperties ?? true);
    // A class may ignore such a field, and then would not send it.
    const listed = [...schemas].filter(([name, schema]) => required.includes(name) || !isOpaque(schema));
    const objectOf = (fields: typeof listed) =>
      Object.fromEntries(
        fields.flatMap(([name, schema]) =>
          this.of(schema)
            .slice(0, 1)
            .map((value) => [name, value]),
        ),
      );
    const least = objectOf(
      listed.filter(([name, schema]) => required.includes(name) || uncheckedWhenMissing(schema).length > 0),
    );
    const varied = listed.map(([name, schema]) => this.of(schema).map((value) => [name, value] as const));
    return [least, objectOf(listed), ...inTurn(varied).map(([name, value]) => ({ ...least, [name]: value }))];
  }
}

function numbersOf({ minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf }: Shape): number[] {
  const bounds = [minimum, exclusiveMinimum, maximum, exclusiveMaximum].filter((each) => each !== undefined);
  const near = bounds.flatMap((bound) => [0, 1, -1, 0.5, -0.5].map((offset) => bound + offset));
  const all = [...NUMBERS, ...near].map((each) => (multipleOf ? Math.ceil(each / multipleOf) * multipleOf : each));
  // Leveret refuses a larger integer whatever the type is, and JSON has no -0.
  return all.filter((each) => Math.abs(each) <= Number.MAX_SAFE_INTEGER).map((each) => each + 0);
}

function textsOf({ format = '', pattern, minLength = 0, maxLength = 0, 'x-leveret-rules': rules }: Shape): string[] {
  const ofFormat = FORMAT_SAMPLES.get(format) ?? [];
  // A Date is written in one form, although it is read from many.
  if (format === 'date-time' && rules?.includes('isDate')) return ofFormat.slice(0, 1);
  const ofPattern = pattern === undefined ? [] : patternSamples(pattern);
  const [start = ''] = ofPattern;
  const padded = sizes(minLength, maxLength).map((length) => start.padEnd(length, start.at(-1) ?? 'a'));
  return [...ofFormat, ...ofPattern, ...TEXTS, ...padded];
}

function sizes(...wanted: number[]): number[] {
  return wanted.filter((each) => Number.isInteger(each) && each >= 0 && each <= MAX_SIZE);
}

/** The first of each list, then the second of each, and so on. */
function inTurn<T>(lists: readonly (readonly T[])[]): T[] {
  const all: T[] = [];
  for (let index = 0; all.length < MAX_SAMPLES && lists.some((list) => index < list.length); index++)
    for (const list of lists) if (index < list.length) all.push(list[index]!);
  return all;
}
