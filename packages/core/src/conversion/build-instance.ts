import { perClass, reservedNames } from './classes';
import { type MemberType, memberTypesOf, toInstance } from './transformer-internals';

interface Plan {
  readonly types: ReadonlyMap<string, MemberType>;
  readonly skipped: ReadonlySet<string>;
}

const CONVERTED_BY_LIBRARY: readonly unknown[] = [String, Number, Boolean, Date, Buffer, Object, Array];

/** There is one for a class whose only decorators of class-transformer are plain `@Type`s. */
const planOf = perClass((type): Plan | undefined => {
  const types = CONVERTED_BY_LIBRARY.includes(type) ? undefined : memberTypesOf(type);
  const isPlain = ({ reflectedType, options }: MemberType) => !options?.discriminator && reflectedType !== Map;
  if (!types || !type.prototype || ![...types.values()].every(isPlain)) return undefined;
  const unsettable = Object.entries(Object.getOwnPropertyDescriptors(type.prototype)).filter(([, it]) => !it.set);
  return { types, skipped: new Set(['__proto__', ...reservedNames(type), ...unsettable.map(([name]) => name)]) };
});

/**
 * Gives what `toInstance` does. The library looks every decorator up again for each member of each message, so the
 * common cases follow a plan that is made once for a class, and the rest is left to it.
 */
export function buildInstance(type: unknown, value: unknown, listType?: unknown): unknown {
  if (type === Date && typeof value === 'string') return new Date(value);
  const plan = typeof type === 'function' ? planOf(type) : undefined;
  if (!plan || typeof value !== 'object' || value === null) return toInstance(type, value, listType);
  if (Array.isArray(value) && (listType === undefined || listType === Array || listType === Object)) {
    return value.map((item) => buildInstance(type, item));
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return toInstance(type, value, listType);
  const instance = new (type as new () => Record<string, unknown>)();
  for (const key in value) {
    if (plan.skipped.has(key) || typeof instance[key] === 'function') continue;
    const member = (value as Record<string, unknown>)[key];
    const declared = plan.types.get(key);
    if (!declared) instance[key] = member;
    else {
      const { typeFunction, reflectedType } = declared;
      instance[key] = buildInstance(
        typeFunction ? typeFunction({ newObject: instance, object: value, property: key }) : reflectedType,
        member,
        Array.isArray(member) ? reflectedType : undefined,
      );
    }
  }
  return instance;
}
