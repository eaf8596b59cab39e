import { isMap, isSet } from '../support/kinds';
import { classOf, isObject, perClass, prototypesOf } from './classes';
import { decoratedNamesOf, nestedClassesOf } from './transformer-internals';
import { validatedNamesOf } from './validator-rules';

export interface DeclaredProperties {
  readonly names: ReadonlySet<string>;
  /** False if the constructor needs arguments, so that `names` lacks the undecorated fields. */
  readonly isComplete: boolean;
  /**
   * A decorated field that a new instance lacks. Below the target ES2022 the compiler emits no fields, so the class may
   * have undecorated ones that are not among `names`.
   */
  readonly erasedField: string | undefined;
}

/** Told of each property that is left out of an instance. It may throw to refuse the payload. */
export interface OnUndeclared {
  (type: Function, name: string): void;
  /** Told of each that `@Exclude()` leaves out. */
  readonly onExcluded?: (type: Function, name: string) => void;
}

/** Nothing for a class with no validation rules, which takes any property. */
export const declaredPropertiesOf = perClass((type): DeclaredProperties | undefined => {
  const validated = validatedNamesOf(type);
  if (validated.length === 0) return undefined;
  const members = prototypesOf(type)
    .slice(0, -1)
    .flatMap((link) => Object.entries(Object.getOwnPropertyDescriptors(link)));
  const found = fieldsOf(type);
  const fields = found ?? [];
  const setters = members.filter(([, it]) => it.set !== undefined).map(([name]) => name);
  return {
    isComplete: found !== undefined,
    names: new Set([...validated, ...decoratedNamesOf(type), ...fields, ...setters]),
    erasedField: validated.find((name) => !fields.includes(name) && !members.some(([member]) => member === name)),
  };
});

/** This class or one that it holds, if it cannot be told which properties it declares. */
export function classWithErasedFields(root: Function): Function | undefined {
  const classes = new Set([root]);
  for (const type of classes) {
    if (declaredPropertiesOf(type)?.erasedField !== undefined) return type;
    for (const nested of nestedClassesOf(type)) classes.add(nested);
  }
  return undefined;
}

/** For an instance that a converter or a `@Transform` has made, which has all the properties that the sender gave it. */
export function removeUndeclared(root: unknown, onUndeclared: OnUndeclared, isFromTransform = false): void {
  if (!isObject(root)) return;
  // A set, since the instances may refer to each other.
  const values = new Set<unknown>([root]);
  for (const value of values) {
    if (!isObject(value)) continue;
    if (Array.isArray(value) || isMap(value) || isSet(value)) {
      value.forEach((item) => values.add(item));
      continue;
    }
    const type = classOf(value);
    const declared = declaredPropertiesOf(type);
    // A constructor that needs arguments has chosen the properties itself.
    if (!declared || (isFromTransform && !declared.isComplete)) continue;
    for (const [name, member] of Object.entries(value)) {
      if (declared.names.has(name)) values.add(member);
      else if (Reflect.deleteProperty(value, name)) onUndeclared(type, name);
    }
  }
}

function fieldsOf(type: Function): string[] | undefined {
  try {
    return Object.keys(Reflect.construct(type, []) as object);
  } catch {
    // Only the user's own code can make an instance.
    return undefined;
  }
}
