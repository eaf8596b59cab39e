import { type JsonSchema, withUnchecked } from './json-schema-node';
import { classValidator } from './validator-rules';

/** One decorator of class-validator. */
export interface Rule {
  readonly name?: string;
  readonly constraints?: readonly unknown[];
}

type Keywords = (...constraints: never[]) => JsonSchema | false;

const number = (keywords: JsonSchema) => ({ type: 'number', ...keywords });
const string = (keywords: JsonSchema) => ({ type: 'string', ...keywords });
const list = (keywords: JsonSchema) => ({ type: 'array', ...keywords });

/** The rules that keywords state exactly, unless the function returns false. */
const EXACT: Record<string, Keywords> = {
  isString: () => string({}),
  isBoolean: () => ({ type: 'boolean' }),
  isInt: () => ({ type: 'integer' }),
  isNumber: (options?: { maxDecimalPlaces?: number }) => options?.maxDecimalPlaces === undefined && number({}),
  isArray: () => list({}),
  isObject: () => ({ type: 'object' }),
  isEnum: (entity: object) => ({ enum: [...new Set(Object.values(entity))] }),
  isIn: (values: unknown[]) => Array.isArray(values) && { enum: [...new Set(values)] },
  equals: (value: unknown) => ({ enum: [value] }),
  min: (minimum: number) => number({ minimum }),
  max: (maximum: number) => number({ maximum }),
  isPositive: () => number({ exclusiveMinimum: 0 }),
  isNegative: () => number({ exclusiveMaximum: 0 }),
  isDivisibleBy: (multipleOf: number) => Number.isInteger(multipleOf) && number({ multipleOf }),
  minLength: (minLength: number) => string({ minLength }),
  maxLength: (maxLength: number) => string({ maxLength }),
  isLength: (minLength: number, maxLength?: number) =>
    string({ minLength, ...(maxLength !== undefined && { maxLength }) }),
  matches: (pattern: unknown) => pattern instanceof RegExp && !pattern.flags && string({ pattern: pattern.source }),
  arrayMinSize: (minItems: number) => list({ minItems }),
  arrayMaxSize: (maxItems: number) => list({ maxItems }),
  arrayNotEmpty: () => list({ minItems: 1 }),
};

/** What is known of a value under the other rules. Those that are not listed take strings. */
const IMPLIED: Record<string, JsonSchema> = {
  isUuid: string({ format: 'uuid' }),
  isEmail: string({ format: 'email' }),
  isUrl: string({ format: 'uri' }),
  isDate: string({ format: 'date-time' }),
  isNumber: number({}),
  isDivisibleBy: number({}),
  isNotEmptyObject: { type: 'object' },
  arrayContains: list({}),
  arrayNotContains: list({}),
  arrayUnique: list({}),
  ...Object.fromEntries(
    'isDefined isEmpty isNotEmpty notEquals isIn isNotIn isInstance isLatitude isLongitude'
      .split(' ')
      .map((name) => [name, {}]),
  ),
};

/** A missing property passes these. */
const LENIENT = ['isEmpty', 'notEquals', 'isNotIn'];
/** Their bounds often come from the clock. */
const OF_DATES = ['minDate', 'maxDate'];

function isBuiltIn({ name }: Rule): boolean {
  return name !== undefined && Object.values<unknown>(classValidator()).includes(name);
}

export function needsValue(rule: Rule): boolean {
  return isBuiltIn(rule) && !LENIENT.includes(rule.name!);
}

/** The JSON type that these rules ask for, or `enum` if they only list values. */
export function typeUnder(rules: readonly Rule[]): unknown {
  const all = rules.filter((rule) => isBuiltIn(rule) && !OF_DATES.includes(rule.name!)).map(builtInKeywords);
  return (
    all.find(({ keywords }) => keywords.type)?.keywords.type ??
    (all.some(({ keywords }) => keywords.enum) ? 'enum' : undefined)
  );
}

function builtInKeywords({ name = '', constraints = [] }: Rule): { keywords: JsonSchema; isExact: boolean } {
  const exact = Object.hasOwn(EXACT, name) && EXACT[name]!(...(constraints as never[]));
  return { keywords: exact || (IMPLIED[name] ?? string({})), isExact: !!exact };
}

/** What a value must be to pass all these rules. */
export function keywordsOf(rules: readonly Rule[]): JsonSchema {
  const schema: JsonSchema = {};
  const named = new Set<string>();
  for (const rule of rules) {
    const { name = '', constraints = [] } = rule;
    if (!isBuiltIn(rule)) withUnchecked(schema, 'a custom validator');
    else if (OF_DATES.includes(name) || constraints.some((each) => typeof each === 'function'))
      withUnchecked(schema, `the rule ${name}`);
    else {
      const { keywords, isExact } = builtInKeywords(rule);
      if (!addKeywords(schema, keywords) || !isExact) named.add(textOf(name, constraints));
    }
  }
  if (schema.type !== undefined || (schema.enum as unknown[] | undefined)?.includes(null) === false)
    named.delete('isDefined');
  if (schema.type !== undefined && named.delete('isNotEmpty') && schema.type === 'string')
    schema.minLength = Math.max(1, Number(schema.minLength ?? 0));
  return named.size > 0 ? { ...schema, 'x-leveret-rules': [...named].sort() } : schema;
}

/** False if one of them clashes with a keyword that is there. */
function addKeywords(schema: JsonSchema, keywords: JsonSchema): boolean {
  return Object.entries(keywords)
    .map(([keyword, value]) => {
      const old = schema[keyword];
      if (old === undefined || (old === 'number' && value === 'integer')) schema[keyword] = value;
      else if (/^(min|max)/.test(keyword))
        schema[keyword] = Math[keyword.startsWith('min') ? 'max' : 'min'](old as number, value as number);
      else return old === value || (old === 'integer' && value === 'number');
      return true;
    })
    .every(Boolean);
}

function textOf(name: string, constraints: readonly unknown[]): string {
  const given = constraints.slice(0, constraints.findLastIndex((each) => each !== undefined) + 1);
  const text = JSON.stringify(given, (_, value: unknown) =>
    value instanceof RegExp || typeof value === 'bigint' ? String(value) : value,
  );
  return given.length === 0 ? name : `${name}(${text.slice(1, -1)})`;
}
