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
    for (const what of hiddenIn(zodSchema._zod.def)) withUnchecked(jsonSchema, what);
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
