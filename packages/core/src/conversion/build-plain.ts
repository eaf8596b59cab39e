import { planOf, typeOfMember } from './class-plan';
import { classOf, isObject } from './classes';
import { hasTransformRules, toPlain } from './transformer-internals';

/** Returns the same as `toPlain`. The common cases follow the class's plan, and the rest is left to the library. */
export function buildPlain(value: unknown, type?: unknown): unknown {
  if (!isObject(value)) return type === undefined ? value : toPlain(value, type);
  if (Array.isArray(value)) {
    const list: unknown[] = [];
    // As in the library, the holes of a sparse array are left out.
    value.forEach((item) => list.push(buildPlain(item, type)));
    return list;
  }
  const own = classOf(value);
  const applied = own === Object && typeof type === 'function' ? type : own;
  const plan = planOf(applied);
  if (!plan || 'toJSON' in value || 'then' in value || Symbol.iterator in value) return toPlain(value, type);
  if (!hasTransformRules(applied)) return value;
  const plain: Record<string, unknown> = {};
  for (const key of Object.keys(value)) {
    const member = (value as Record<string, unknown>)[key];
    if (key === '__proto__' || key === 'constructor' || typeof member === 'function') continue;
    const declared = plan.types.get(key);
    plain[key] = buildPlain(member, declared && typeOfMember(declared, plain, value, key));
  }
  return plain;
}
