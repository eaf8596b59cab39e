import { perClass, reservedNames } from './classes';
import { type MemberType, memberTypesOf } from './transformer-internals';

/** What class-transformer would look up again for each member of each message. */
export interface ClassPlan {
  readonly types: ReadonlyMap<string, MemberType>;
  /** The names that data must not set on an instance. */
  readonly skipped: ReadonlySet<string>;
}

const CONVERTED_BY_LIBRARY: readonly unknown[] = [String, Number, Boolean, Date, Buffer, Object, Array];

/** A class has a plan if its only class-transformer decorators are plain `@Type`s. */
export const planOf = perClass((type): ClassPlan | undefined => {
  const types = CONVERTED_BY_LIBRARY.includes(type) ? undefined : memberTypesOf(type);
  const isPlain = ({ reflectedType, options }: MemberType) => !options?.discriminator && reflectedType !== Map;
  if (!types || !type.prototype || ![...types.values()].every(isPlain)) return undefined;
  const unsettable = Object.entries(Object.getOwnPropertyDescriptors(type.prototype)).filter(([, it]) => !it.set);
  return { types, skipped: new Set(['__proto__', ...reservedNames(type), ...unsettable.map(([name]) => name)]) };
});

/** The class that a `@Type` returns for the member `property` of `object`, which is being copied to `newObject`. */
export function typeOfMember(
  { typeFunction, reflectedType }: MemberType,
  newObject: object,
  object: object,
  property: string,
): unknown {
  return typeFunction ? typeFunction({ newObject, object, property }) : reflectedType;
}
