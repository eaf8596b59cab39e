import type { getMetadataStorage } from 'class-validator';
import { type MemberType, readingOf, toInstance } from './transformer-internals';
import { type JsonSchema, withUnchecked } from './json-schema-node';
import { keywordsOf, needsValue } from './rule-keywords';
import { classValidator } from './validator-internals';

type Metadata = ReturnType<ReturnType<typeof getMetadataStorage>['getTargetValidationMetadatas']>[number];

/**
 * The JSON Schema of a class, from the rules that are really run on it. class-validator-jsonschema cannot serve, since a
 * comparison must be able to trust the result: it drops `null` from `@IsOptional`, takes every enum for strings, and leaves
 * out the rules that it does not know.
 */
export function classSchemaOf(type: Function): JsonSchema {
  return new ClassReader().schemaOf(type, '#');
}

class ClassReader {
  /** The classes that are being read, each with where it stands. One that holds itself is referred to. */
  readonly #open = new Map<Function, string>();

  schemaOf(type: Function, pointer: string): JsonSchema {
    const $ref = this.#open.get(type);
    if ($ref) return { $ref };
    this.#open.set(type, pointer);
    const all = classValidator().getMetadataStorage().getTargetValidationMetadatas(type, '', false, false);
    const defaults = defaultsOf(type);
    const required: string[] = [];
    const properties = [...new Set(all.map(({ propertyName }) => propertyName))].map((member) => {
      const rules = all.filter(({ propertyName }) => propertyName === member);
      const reading = readingOf(type, member);
      const at = `${pointer}/properties/${encodeURIComponent(reading.wireName.replaceAll('~', '~0').replaceAll('/', '~1'))}`;
      const hidden = hiddenIn(rules, reading);
      if (hidden) return [reading.wireName, withUnchecked({}, hidden)];
      const isOptional = rules.some(isOptionalRule);
      if (!isOptional && rules.some(needsValue) && defaults[member] === undefined) required.push(reading.wireName);
      const value = this.#valueOf(
        rules,
        reading.memberType,
        isOptional ? `${at}/anyOf/0` : at,
        declaredTypeOf(type, member),
      );
      return [reading.wireName, isOptional ? { anyOf: [value, { type: 'null' }] } : value];
    });
    this.#open.delete(type);
    return {
      type: 'object',
      ...(properties.length > 0 && { properties: Object.fromEntries(properties) as object }),
      ...(required.length > 0 && { required }),
    };
  }

  #valueOf(
    rules: readonly Metadata[],
    memberType: MemberType | undefined,
    pointer: string,
    declared: unknown,
  ): JsonSchema {
    const checks = rules.filter(
      ({ type }) =>
        type === classValidator().ValidationTypes.CUSTOM_VALIDATION ||
        type === classValidator().ValidationTypes.IS_DEFINED,
    );
    const nested = rules.find(({ type }) => type === classValidator().ValidationTypes.NESTED_VALIDATION);
    const own = keywordsOf(checks.filter(({ each }) => !each));
    const isList = own.type ? own.type === 'array' : declared === Array || rules.some(({ each }) => each);
    // On a value that is no list, `each` means nothing.
    const value = keywordsOf(checks.filter(({ each }) => each || !isList));
    const target = memberType?.typeFunction?.({} as never);
    const wantsDate = checks.some(({ name }) => name === 'isDate');
    if (target === String || target === Number || target === Boolean || (target === Date && !wantsDate))
      withUnchecked(value, 'a coercion');
    if (wantsDate && target !== Date) withUnchecked(value, '@IsDate without @Type(() => Date), which no JSON passes');
    let whole = value;
    if (nested && (typeof target !== 'function' || memberType?.options?.discriminator))
      withUnchecked(value, 'a nested class that is not known in advance');
    else if (nested) whole = both(this.schemaOf(target as Function, isList ? `${pointer}/items` : pointer), value);
    if (declared === Map) return withUnchecked({ type: 'object' }, 'a Map');
    return isList ? { ...own, type: 'array', ...(Object.keys(whole).length > 0 && { items: whole }) } : whole;
  }
}

/** Beside a `$ref`, draft 7 ignores every keyword. */
function both(nested: JsonSchema, { type: _type, 'x-leveret-rules': rules = [], ...rest }: JsonSchema): JsonSchema {
  const named = rules.filter((rule) => rule !== 'isDefined' && rule !== 'isNotEmpty');
  const others = { ...rest, ...(named.length > 0 && { 'x-leveret-rules': named }) };
  return nested.$ref && Object.keys(others).length > 0 ? { allOf: [nested], ...others } : { ...nested, ...others };
}

function isOptionalRule({ type, name }: Metadata): boolean {
  return type === classValidator().ValidationTypes.CONDITIONAL_VALIDATION && name === 'isOptional';
}

/** What keeps the rules of a member from saying anything about the bytes. */
function hiddenIn(
  rules: readonly Metadata[],
  { isTransformed, isExcluded }: ReturnType<typeof readingOf>,
): string | undefined {
  if (isTransformed || isExcluded) return 'a transform';
  const isConditional = (rule: Metadata) =>
    ('validateIf' in rule && rule.validateIf) ||
    (rule.type === classValidator().ValidationTypes.CONDITIONAL_VALIDATION && !isOptionalRule(rule));
  return rules.some(isConditional) ? 'a condition' : undefined;
}

function declaredTypeOf(type: Function, member: string): unknown {
  return Reflect.getMetadata('design:type', type.prototype as object, member);
}

/** A member with an initial value may be left out of the payload. */
function defaultsOf(type: Function): Record<string, unknown> {
  try {
    return toInstance(type, {}) as Record<string, unknown>;
  } catch {
    return {};
  }
}
