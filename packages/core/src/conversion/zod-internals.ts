// The only file that reads zod's definitions. Its JSON Schema leaves out refinements and transforms without a word.
import { type JsonSchema, withUnchecked } from './json-schema-node';

interface Definition {
  readonly type?: string;
  readonly check?: string;
  readonly checks?: readonly { readonly _zod: { readonly def: Definition } }[];
  readonly coerce?: boolean;
  readonly pattern?: RegExp;
  readonly inclusive?: boolean;
  readonly discriminator?: string;
  readonly fn?: unknown;
  readonly hostname?: unknown;
  readonly protocol?: unknown;
  readonly alg?: unknown;
  readonly in?: { readonly _zod: { readonly def: Definition } };
  readonly innerType?: { readonly _zod: { readonly optin?: string } };
  readonly keyType?: { readonly _zod: { readonly def: Definition } };
}

const PLAIN_TYPES = new Set(
  (
    'any array boolean default enum intersection lazy literal never nonoptional null nullable number object optional ' +
    'prefault readonly record string template_literal tuple union unknown'
  ).split(' '),
);
const PLAIN_CHECKS = new Set(
  'describe greater_than length_equals less_than max_length meta min_length multiple_of number_format string_format'.split(
    ' ',
  ),
);
const PHRASES: Record<string, string> = {
  custom: 'a custom validator',
  overwrite: 'a transform',
  pipe: 'a transform',
  transform: 'a transform',
  catch: 'a fallback for invalid values',
};

export const zodOptions = {
  unrepresentable: 'any',
  override({ zodSchema, jsonSchema }: { zodSchema: { _zod: { def: Definition } }; jsonSchema: JsonSchema }): void {
    const { def } = zodSchema._zod;
    for (const what of hiddenIn(def)) withUnchecked(jsonSchema, what);
    // The node has inherited the keywords of the schema that it wraps. One with `optin`, such as a default, sees a missing value.
    delete jsonSchema['x-leveret-optional'];
    if (
      jsonSchema['x-leveret-unchecked'] &&
      def.type === 'optional' &&
      !def.checks?.length &&
      !def.innerType?._zod.optin
    )
      jsonSchema['x-leveret-optional'] = true;
  },
};

/** zod describes the input of `z.preprocess()` by the schema that follows it, although the function may read any field. */
export const zodListingOptions = {
  unrepresentable: 'any',
  override({ zodSchema, jsonSchema }: Parameters<typeof zodOptions.override>[0]): void {
    if (zodSchema._zod.def.in?._zod.def.type === 'transform') jsonSchema['x-leveret-unlisted'] = true;
  },
};

function* hiddenIn(definition: Definition): Iterable<string> {
  const { type, check, checks = [], coerce, pattern, fn, hostname, protocol, alg } = definition;
  if (type !== undefined && !PLAIN_TYPES.has(type)) yield PHRASES[type] ?? `the zod type ${type}`;
  if (check !== undefined && !PLAIN_CHECKS.has(check)) yield PHRASES[check] ?? `the zod check ${check}`;
  if (coerce) yield 'a coercion';
  if (pattern && /[ims]/.test(pattern.flags)) yield 'a pattern with flags';
  if (check === 'string_format' && ((fn && !pattern) || hostname || protocol || alg)) yield 'a custom format';
  if (type === 'union' && definition.inclusive === false && !definition.discriminator) yield 'an exclusive union';
  if (definition.keyType?._zod.def.type === 'number') yield 'keys that are numbers';
  for (const each of checks) yield* hiddenIn(each._zod.def);
}

const SYNCHRONOUS_TYPES = new Set([...PLAIN_TYPES, 'bigint', 'catch', 'date', 'pipe', 'undefined']);
const MEMBERS = 'catchall element in innerType items keyType left options out rest right valueType'.split(' ');
const synchronous = new WeakMap<object, boolean>();

/** Whether a zod 4 schema surely has no asynchronous part. Any refinement or transform may be one. */
export function isSurelySynchronous(schema: object): boolean {
  let verdict = synchronous.get(schema);
  if (verdict === undefined) synchronous.set(schema, (verdict = hasOnlyBuiltInParts(schema, new Set())));
  return verdict;
}

function hasOnlyBuiltInParts(schema: object, seen: Set<object>): boolean {
  if (seen.has(schema)) return true;
  // A getter may make a new schema each time that it is read.
  if (seen.add(schema).size > 1000) return false;
  const definition = (schema as { _zod?: { def: Definition & Record<string, object | undefined> } })._zod?.def;
  const { type = '', checks = [], shape = {}, transform } = definition ?? {};
  // A lazy schema may turn out otherwise at each parse, and a codec is a pipe with a transform.
  if (!SYNCHRONOUS_TYPES.has(type) || type === 'lazy' || transform) return false;
  const kinds = [definition!.check, ...checks.map(({ _zod }) => _zod.def.check)];
  if (!kinds.every((kind) => kind === undefined || kind === 'overwrite' || PLAIN_CHECKS.has(kind))) return false;
  const parts = [...Object.values(shape), ...MEMBERS.flatMap((name) => definition![name] ?? [])] as object[];
  return parts.every((part) => hasOnlyBuiltInParts(part, seen));
}
