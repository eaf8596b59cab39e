import type { getMetadataStorage } from 'class-validator';
import { declaredPropertiesOf } from './declared-properties';
import { decoratedNamesOf, fixedTargetOf, type MemberType, readingOf, toInstance } from './transformer-internals';
import { type JsonSchema, withUnchecked } from './json-schema-node';
import { keywordsOf, needsValue } from './rule-keywords';
import { classValidator } from './validator-internals';

type Metadata = ReturnType<ReturnType<typeof getMetadataStorage>['getTargetValidationMetadatas']>[number];

/**
 * The JSON Schema of a class, from the rules that are really run on it. class-validator-jsonschema cannot serve, since a
 * comparison must be able to trust the result: it drops `null` from `@IsOptional`, takes every enum for strings, and leaves
 * out the rules that it does not know.
 */
export function classSchemaOf(type: Function, rejectsUnknown: boolean): JsonSchema {
  return new ClassReader(rejectsUnknown).schemaOf(type, '#');
}

class ClassReader {
  /** The classes that are being read, each with where it stands. One that holds itself is referred to. */
  readonly #open = new Map<Function, string>();
  readonly #rejectsUnknown: boolean;

  constructor(rejectsUnknown: boolean) {
    this.#rejectsUnknown = rejectsUnknown;
  }

  schemaOf(type: Function, pointer: string): JsonSchema {
    const $ref = this.#open.get(type);
    if ($ref) return { $ref };
    this.#open.set(type, pointer);
    const all = classValidator().getMetadataStorage().getTargetValidationMetadatas(type, '', false, false);
    const defaults = defaultsOf(type);
    const required: string[] = [];
    // With no rule too, a function of the user's may throw.
    const withCode = decoratedNamesOf(type).filter((member) => {
      const { isTransformed, memberType } = readingOf(type, member);
      return isTransformed || !fixedTargetOf(memberType);
    });
    const members = new Set([...all.map(({ propertyName }) => propertyName), ...withCode]);
    const properties = new Map<string, JsonSchema>();
    for (const member of members) {
      const rules = all.filter(({ propertyName }) => propertyName === member);
      const reading = readingOf(type, member);
      const hidden = hiddenIn(rules, reading);
      const [isOptional, hasDefault] = [rules.some(isOptionalRule), defaults?.[member] !== undefined];
      if (!hidden && !isOptional && !hasDefault && rules.some(needsValue)) required.push(reading.wireName);
      const at = `${pointer}/properties/${encodeURIComponent(reading.wireName.replaceAll('~', '~0').replaceAll('/', '~1'))}`;
      const schema = hidden ? withUnchecked({}, hidden) : this.#memberOf(type, member, rules, at);
      if (schema['x-leveret-unchecked'] && (isOptional || rules.length === 0) && !hasDefault && !reading.isExposed)
        schema['x-leveret-optional'] = true;
      properties.set(reading.wireName, schema);
    }
    const declared = this.#rejectsUnknown ? declaredPropertiesOf(type)?.names : undefined;
    for (const name of declared ?? [])
      if (!properties.has(name) && !members.has(name)) properties.set(name, this.#memberOf(type, name, [], pointer));
    this.#open.delete(type);
    const schema = {
      type: 'object',
      ...(properties.size > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
      ...(declared && { additionalProperties: false }),
    };
    return defaults ? schema : withUnchecked(schema, 'a class that cannot be made from an empty object');
  }

  #memberOf(type: Function, member: string, rules: readonly Metadata[], pointer: string): JsonSchema {
    const { memberType, isPartlyExposed } = readingOf(type, member);
    if (isPartlyExposed) return withUnchecked({}, 'a property that @Expose limits to groups or to one direction');
    const fixed = fixedTargetOf(memberType);
    if (!fixed) return withUnchecked({}, 'a type that @Type chooses by the payload');
    const { target } = fixed;
    // The names in such a class are checked, although its rules are not run.
    if (
      this.#rejectsUnknown &&
      !rules.some(isNestedRule) &&
      typeof target === 'function' &&
      declaredPropertiesOf(target)
    )
      return withUnchecked({}, 'a nested class with no @ValidateNested');
    if (rules.length === 0) return {};
    const isOptional = rules.some(isOptionalRule);
    const at = isOptional ? `${pointer}/anyOf/0` : pointer;
    const value = this.#valueOf(rules, memberType, target, at, declaredTypeOf(type, member));
    return isOptional ? { anyOf: [value, { type: 'null' }] } : value;
  }

  #valueOf(
    rules: readonly Metadata[],
    memberType: MemberType | undefined,
    target: unknown,
    pointer: string,
    declared: unknown,
  ): JsonSchema {
    const checks = rules.filter(
      ({ type }) =>
        type === classValidator().ValidationTypes.CUSTOM_VALIDATION ||
        type === classValidator().ValidationTypes.IS_DEFINED,
    );
    const nested = rules.some(isNestedRule);
    const own = keywordsOf(checks.filter(({ each }) => !each));
    const isList = own.type ? own.type === 'array' : declared === Array || rules.some(({ each }) => each);
    // On a value that is no list, `each` means nothing.
    const value = keywordsOf(checks.filter(({ each }) => each || !isList));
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

function isNestedRule({ type }: Metadata): boolean {
  return type === classValidator().ValidationTypes.NESTED_VALIDATION;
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

/** A member with an initial value may be left out of the payload. Nothing if the user's code throws. */
function defaultsOf(type: Function): Record<string, unknown> | undefined {
  try {
    return toInstance(type, {}) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}
