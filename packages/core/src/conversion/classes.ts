// What can be told of a class without class-transformer or class-validator.
import { isSet } from '../support/kinds';

export function perClass<T>(compute: (type: Function) => T): (type: Function) => T {
  const known = new WeakMap<Function, T>();
  return (type) => {
    const result = known.get(type);
    if (result !== undefined || known.has(type)) return result as T;
    return known.set(type, compute(type)).get(type) as T;
  };
}

export function prototypesOf(type: Function): object[] {
  const chain: object[] = [];
  for (let link = type.prototype; link; link = Object.getPrototypeOf(link)) chain.push(link);
  return chain;
}

/** The class by the prototype, since data may hold a key called `constructor`. */
export function classOf(value: object): Function {
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (prototype === Object.prototype) return Object;
  const type: unknown = prototype?.constructor;
  // A plain object of another realm has an Object of its own.
  return typeof type === 'function' && (Object.getPrototypeOf(prototype) || type.name !== 'Object') ? type : Object;
}

/** The methods and read-only accessors of a class, which data must not replace. */
export const reservedNames = perClass((type) => {
  const members = prototypesOf(type).flatMap((link) => Object.entries(Object.getOwnPropertyDescriptors(link)));
  const nearest = [...new Map(members.reverse())];
  return new Set(nearest.filter(([, it]) => typeof it.value === 'function' || (it.get && !it.set)).map(([key]) => key));
});

export const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
export const isList = (value: unknown) => Array.isArray(value) || isSet(value);
