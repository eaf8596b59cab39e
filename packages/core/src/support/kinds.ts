import { types } from 'node:util';

// `instanceof` misses a value from another realm, as Jest and `vm` make them, and `types` misses one behind a Proxy.
export const isMap = (value: unknown): value is Map<unknown, unknown> => value instanceof Map || types.isMap(value);
export const isSet = (value: unknown): value is Set<unknown> => value instanceof Set || types.isSet(value);
export const isDate = (value: unknown): value is Date => value instanceof Date || types.isDate(value);
