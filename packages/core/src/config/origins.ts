import { formatPath, type Path } from '../support/option-path';
import type { ConfigFile } from './config-file';

/** Where in a file a value was written. */
export interface Origin {
  /** File, line and key. */
  readonly where: string;
  /** A name before its placeholders were filled in, since the application's own `properties` come first. */
  readonly unresolved?: string;
}

// Kept beside the options rather than in them, so that they stay plain data.
const origins = new WeakMap<object, Map<string, Origin>>();
export const filesOf = new WeakMap<object, ConfigFile>();

export function originOf(holder: object, key: string | number): Origin | undefined {
  return origins.get(holder)?.get(String(key));
}

/** Sets a member, even one named `__proto__`, and remembers where it came from. */
export function assign(holder: object, key: string | number, value: unknown, origin: Origin | undefined): void {
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
  const known = origins.get(holder) ?? new Map<string, Origin>();
  origins.set(holder, known);
  if (origin) known.set(String(key), origin);
  else known.delete(String(key));
}

/** Names a path into the options by its place in a file, or else by `fallback`. */
export function locateIn(options: unknown, fallback: string): (path: Path) => string {
  return (path) => {
    let place = path.length === 0 ? fallback : `${fallback}, ${formatPath(path)}`;
    let holder = options;
    for (const [index, key] of path.entries()) {
      if (typeof holder !== 'object' || holder === null) break;
      const origin = originOf(holder, key);
      if (origin) place = formatPath([origin.where, ...path.slice(index + 1)]);
      holder = Reflect.get(holder, key);
    }
    return place;
  };
}

/** A copy in which the names from a file have their placeholders again. */
export function unresolve<T>(value: T): T {
  if (typeof value !== 'object' || value === null || !origins.has(value)) return value;
  const copy = Array.isArray(value) ? [] : {};
  for (const [key, member] of Object.entries(value)) {
    const origin = originOf(value, key);
    assign(copy, key, origin?.unresolved ?? unresolve(member), origin);
  }
  return copy as T;
}
