import { planOf, typeOfMember } from './class-plan';
import { toInstance } from './transformer-internals';

/** Returns the same as `toInstance`. The common cases follow the class's plan, and the rest is left to the library. */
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
      const memberListType = Array.isArray(member) ? declared.reflectedType : undefined;
      instance[key] = buildInstance(typeOfMember(declared, instance, value, key), member, memberListType);
    }
  }
  return instance;
}
