import { planOf, typeOfMember } from './class-plan';
import { declaredPropertiesOf, type OnUndeclared, removeUndeclared } from './declared-properties';
import { toDate } from './to-date';
import { isExcluded, toInstance } from './transformer-internals';

/**
 * Returns the same as `toInstance`. The common cases follow the class's plan, and the rest is left to the library. With
 * `onUndeclared`, an instance gets only the properties that its class declares.
 */
export function buildInstance(type: unknown, value: unknown, onUndeclared?: OnUndeclared, listType?: unknown): unknown {
  if (type === Date && typeof value === 'string') return toDate(value);
  const plan = typeof type === 'function' ? planOf(type) : undefined;
  if (!plan || typeof value !== 'object' || value === null) return byLibrary(type, value, onUndeclared, listType);
  if (Array.isArray(value) && (listType === undefined || listType === Array || listType === Object)) {
    return value.map((item) => buildInstance(type, item, onUndeclared));
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return byLibrary(type, value, onUndeclared, listType);
  const instance = new (type as new () => Record<string, unknown>)();
  const names = onUndeclared && declaredPropertiesOf(type as Function)?.names;
  for (const key in value) {
    if (names && !names.has(key)) {
      onUndeclared(type as Function, key);
      continue;
    }
    if (plan.skipped.has(key) || typeof instance[key] === 'function') continue;
    const member = (value as Record<string, unknown>)[key];
    const declared = plan.types.get(key);
    if (!declared) instance[key] = member;
    else {
      const memberListType = Array.isArray(member) ? declared.reflectedType : undefined;
      instance[key] = buildInstance(typeOfMember(declared, instance, value, key), member, onUndeclared, memberListType);
    }
  }
  return instance;
}

function byLibrary(type: unknown, value: unknown, onUndeclared: OnUndeclared | undefined, listType: unknown): unknown {
  if (!onUndeclared) return toInstance(type, value, listType);
  const takes = (holder: Function, name: string) => {
    const isDeclared = declaredPropertiesOf(holder)?.names.has(name) ?? true;
    if (!isDeclared) onUndeclared(holder, name);
    else if (onUndeclared.onExcluded && isExcluded(holder, name)) onUndeclared.onExcluded(holder, name);
    return isDeclared;
  };
  return toInstance(type, value, listType, {
    takes,
    onTransformed: (made) => removeUndeclared(made, onUndeclared, true),
  });
}
