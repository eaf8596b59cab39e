import type { StandardSchemaV1 } from '@standard-schema/spec';
import { isObject } from './classes';
import { jsonSchemaOf } from './json-schema';

/** A getter may make a new schema each time that it is read. */
const MAX_PARTS = 50_000;
const known = new WeakMap<object, ReadonlySet<string>>();

/**
 * Every key and text that occurs in a schema. A key of a payload that is among them is part of the program, and not data.
 * The standard has no list of fields, so this goes through the schema's own objects, and through its JSON Schema.
 */
export function namesIn(schema: StandardSchemaV1): ReadonlySet<string> {
  if (known.has(schema)) return known.get(schema)!;
  const names = new Set<string>();
  const parts = new Set<object>([jsonSchemaOf(schema), schema]);
  for (const part of parts) {
    // zod 3 has its fields behind a getter on the prototype.
    for (const [key, member] of [...Object.entries(part), ['shape', Reflect.get(part, 'shape')]] as [
      string,
      unknown,
    ][]) {
      if (!Array.isArray(part)) names.add(key);
      if (typeof member === 'string') names.add(member);
      else if (isObject(member) && parts.size < MAX_PARTS) parts.add(member);
    }
  }
  known.set(schema, names);
  return names;
}
