import { declaredPropertiesOf } from './declared-properties';
import { type DeclaredShape, declaredShapesOf } from './declared-shapes';
import { decoratedNamesOf, fixedTargetOf, type MemberType, readingOf, toInstance } from './transformer-internals';
import { type JsonSchema, withUnchecked } from './json-schema-node';
import { keywordsOf, needsValue } from './rule-keywords';
import { classValidator, isCheck, isNestedRule, type Rule, rulesOf } from './validator-rules';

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
    const all = rulesOf(type);
    const defaults = defaultsOf(type);
    const required: string[] = [];
    // With no rule too, a function of the user's may throw.
    const withCode = decoratedNamesOf(type).filter((member) => {
      const { isTransformed, memberType } = readingOf(type, member);
      return isTransformed || !fixedTargetOf(memberType);
    });
    const members = new Set([
      ...all.map(({ propertyName }) => propertyName),
      ...withCode,
      ...declaredShapesOf(type).keys(),
    ]);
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

  #memberOf(type: Function, member: string, rules: readonly Rule[], pointer: string): JsonSchema {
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
    const shape = declaredShapesOf(type).get(member);
    if (rules.length === 0 && !shape) return {};
    const takesNull =
      rules.some(isOptionalRule) || (shape && !rules.some((rule) => needsValue(rule) || isNestedRule(rule)));
    const value = this.#valueOf(rules, memberType, target, takesNull ? `${pointer}/anyOf/0` : pointer, shape);
    return takesNull ? { anyOf: [value, { type: 'null' }] } : value;
  }

  #valueOf(
    rules: readonly Rule[],
    memberType: MemberType | undefined,
    target: unknown,
    pointer: string,
    shape: DeclaredShape | undefined,
  ): JsonSchema {
    if (shape?.form === 'map') return withUnchecked({ type: 'object' }, 'a Map');
    const checks = rules.filter(isCheck);
    const nested = rules.some(isNestedRule);
    const itemChecks = checks.filter(({ each }) => each);
    const own = keywordsOf(checks.filter(({ each }) => !each));
    const valueAt = (at: string, applied: readonly Rule[]): JsonSchema => {
      const value = keywordsOf(applied);
      const wantsDate = checks.some(({ name }) => name === 'isDate');
      if (target === String || target === Number || target === Boolean || (target === Date && !wantsDate))
        withUnchecked(value, 'a coercion');
      else if (shape?.kind) value.type ??= shape.kind;
      if (wantsDate && target !== Date) withUnchecked(value, '@IsDate without @Type(() => Date), which no JSON passes');
      if (!nested) return value;
      return typeof target !== 'function' || memberType?.options?.discriminator
        ? withUnchecked(value, 'a nested class that is not known in advance')
        : both(this.schemaOf(target, at), value);
    };
    const listOf = (keywords: JsonSchema, items: JsonSchema) => ({
      ...keywords,
      type: 'array',
      ...(Object.keys(items).length > 0 && { items }),
    });
    const listAt = (at: string) =>
      shape?.depth === 2
        ? listOf(own, listOf(keywordsOf(itemChecks), valueAt(`${at}/items/items`, [])))
        : listOf(own, valueAt(`${at}/items`, itemChecks));

    const form = own.type === 'array' ? 'list' : own.type || own.enum ? 'one' : (shape?.form ?? 'unknown');
    if (form === 'list') return listAt(pointer);
    // On a value that is no list, `each` means nothing.
    if (form === 'one' || (!nested && itemChecks.length === 0)) return valueAt(pointer, checks);
    const one = valueAt(`${pointer}/anyOf/0`, checks);
    // Describing the class twice would double the schema at each level.
    const isSame = checks.length === 0 && !one['x-leveret-unchecked'];
    return { anyOf: [one, isSame ? listOf(own, { $ref: `${pointer}/anyOf/0` }) : listAt(`${pointer}/anyOf/1`)] };
  }
}

/** Beside a `$ref`, draft 7 ignores every keyword. */
function both(nested: JsonSchema, { type: _type, 'x-leveret-rules': rules = [], ...rest }: JsonSchema): JsonSchema {
  const named = rules.filter((rule) => rule !== 'isDefined' && rule !== 'isNotEmpty');
  const others = { ...rest, ...(named.length > 0 && { 'x-leveret-rules': named }) };
  return nested.$ref && Object.keys(others).length > 0 ? { allOf: [nested], ...others } : { ...nested, ...others };
}

function isOptionalRule({ type, name }: Rule): boolean {
  return type === classValidator().ValidationTypes.CONDITIONAL_VALIDATION && name === 'isOptional';
}

/** What keeps the rules of a member from saying anything about the bytes. */
function hiddenIn(
  rules: readonly Rule[],
  { isTransformed, isExcluded }: ReturnType<typeof readingOf>,
): string | undefined {
  if (isTransformed || isExcluded) return 'a transform';
  const isConditional = (rule: Rule) =>
    ('validateIf' in rule && rule.validateIf) ||
    (rule.type === classValidator().ValidationTypes.CONDITIONAL_VALIDATION && !isOptionalRule(rule));
  return rules.some(isConditional) ? 'a condition' : undefined;
}

/** A member with an initial value may be left out of the payload. Nothing if the user's code throws. */
function defaultsOf(type: Function): Record<string, unknown> | undefined {
  try {
    return toInstance(type, {}) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}
