// class-validator runs the same rules on one value, on a list and on a list of lists, and never looks at a field's type.
import { isMap } from '../support/kinds';
import { isList, isObject, perClass, reservedNames } from './classes';
import { typeUnder } from './rule-keywords';
import { isRealDate } from './to-date';
import { decoratedNamesOf, fixedTargetOf, readingOf } from './transformer-internals';
import { isCheck, isNestedRule, type Rule, rulesOf } from './validator-rules';

/** What is known at run time of the type of a decorated field. */
export interface DeclaredShape {
  /** `unknown` for a union, or if nothing tells. */
  readonly form: 'one' | 'list' | 'map' | 'unknown';
  /** The `typeof` of a single value, where no rule states it. */
  readonly kind: 'string' | 'number' | 'boolean' | 'object' | undefined;
  /** For a field of instances or dates: how many lists may be around each. The compiler emits `Array` for any number. */
  readonly depth: 1 | 2 | undefined;
}

const SCALARS = new Map<unknown, DeclaredShape['kind']>([
  [String, 'string'],
  [Number, 'number'],
  [Boolean, 'boolean'],
]);
const NO_INSTANCES: readonly unknown[] = [...SCALARS.keys(), Object, Array, Buffer];

/** By field. It lacks the fields of which nothing is known, and those that their rules describe in full. */
export const declaredShapesOf = perClass((type): ReadonlyMap<string, DeclaredShape> => {
  const shapes = new Map<string, DeclaredShape>();
  const all = rulesOf(type);
  for (const name of new Set([...all.map(({ propertyName }) => propertyName), ...decoratedNamesOf(type)])) {
    const rules = all.filter(({ propertyName }) => propertyName === name);
    const shape = reservedNames(type).has(name) ? undefined : shapeOf(type, name, rules);
    if (shape) shapes.set(name, shape);
  }
  return shapes;
});

function shapeOf(type: Function, name: string, rules: readonly Rule[]): DeclaredShape | undefined {
  const { memberType, isTransformed } = readingOf(type, name);
  const emitted: unknown =
    Reflect.getMetadata('design:type', type.prototype as object, name) ?? memberType?.reflectedType;
  const target = memberType?.typeFunction ? fixedTargetOf(memberType)?.target : memberType?.reflectedType;
  const holdsInstances = rules.some(isNestedRule) || (typeof target === 'function' && !NO_INSTANCES.includes(target));
  const always = rules.filter((rule) => isCheck(rule) && !rule.validateIf);
  const [ownType, itemType] = [false, true].map((each) => typeUnder(always.filter((rule) => !!rule.each === each)));
  const depth = !holdsInstances ? undefined : itemType === 'array' ? 2 : 1;

  if (emitted === Map) return { form: 'map', kind: undefined, depth };
  // A rule outranks the emitted type, as in `@IsDateString() at: Date`.
  if (ownType) return depth && { form: ownType === 'array' ? 'list' : 'one', kind: undefined, depth };
  // Such a field is often declared with the type that is sent.
  if (isTransformed && (SCALARS.has(emitted) || !holdsInstances)) return undefined;
  const form = emitted ? formOfType(emitted) : rules.some(({ each }) => each) ? 'list' : formOfInitial(type, name);
  if (form === 'unknown' && !depth) return undefined;
  const isInstance = emitted && form === 'one' && holdsInstances && !isTransformed && !SCALARS.has(emitted);
  const kind = itemType ? undefined : isInstance ? 'object' : SCALARS.get(emitted);
  return { form, kind, depth };
}

/** The compiler emits `Object` for a union, an interface and a type that it infers. */
function formOfType(emitted: unknown): DeclaredShape['form'] {
  const prototype: unknown = typeof emitted === 'function' && emitted.prototype;
  if (SCALARS.has(emitted)) return 'one';
  if (emitted === Set || isList(prototype) || prototype instanceof Array) return 'list';
  return isObject(prototype) && emitted !== Object && !(Symbol.iterator in prototype) ? 'one' : 'unknown';
}

function formOfInitial(type: Function, name: string): DeclaredShape['form'] {
  try {
    const initial: unknown = Reflect.get(Reflect.construct(type, []) as object, name);
    if (isList(initial)) return 'list';
    return isObject(initial) && !(Symbol.iterator in initial) ? 'one' : 'unknown';
  } catch {
    // Only the user's own code can make an instance.
    return 'unknown';
  }
}

/** Why a value does not have this shape. No compiler emits `?` or `| null`, so the rules alone decide about those. */
export function wrongShape({ form, kind, depth }: DeclaredShape, value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (form === 'list') {
    if (!isList(value) && !isMap(value)) return 'must be an array';
  } else if (form !== 'unknown') {
    const wanted = form === 'map' ? 'object' : kind;
    if (Array.isArray(value)) return wanted ? `must be ${article(wanted)}, not an array` : 'must not be an array';
    if (wanted && (typeof value !== wanted || Number.isNaN(value))) return `must be ${article(wanted)}`;
  }
  return depth && wrongItem(value, depth, depth);
}

function wrongItem(value: unknown, depth: number, listsLeft: number): string | undefined {
  if (value instanceof Date) return isRealDate(value) ? undefined : 'must be a valid date';
  if (!Array.isArray(value) && !(value instanceof Set) && !(value instanceof Map)) return undefined;
  if (listsLeft === 0)
    return depth === 1
      ? 'must not hold arrays. If it should, add @IsArray({ each: true })'
      : 'must not hold arrays of arrays. If it should, use a schema';
  for (const item of Array.isArray(value) ? value : value.values()) {
    const reason = wrongItem(item, depth, listsLeft - 1);
    if (reason) return reason;
  }
  return undefined;
}

const article = (kind: string) => `${kind === 'object' ? 'an' : 'a'} ${kind}`;
