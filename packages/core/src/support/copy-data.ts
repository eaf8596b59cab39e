import { isDate } from './kinds';
import { isTable } from './schema';

/** A deep copy of lists and plain objects. Unlike `structuredClone`, it keeps a Buffer a Buffer. */
export function copyData<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyData) as T;
  if (Buffer.isBuffer(value)) return Buffer.from(value) as T;
  if (isDate(value)) return new Date(value) as T;
  return isTable(value)
    ? (Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyData(item)])) as T)
    : value;
}
