// The only file that reaches past the public API of class-transformer and class-validator.
import 'reflect-metadata';
import { Expose, TransformationType, type TypeHelpOptions } from 'class-transformer';
import { getMetadataStorage, Validator, type ValidationError as BrokenRule } from 'class-validator';
import { ConfigError } from '../support/errors';
import { isMap, isSet } from '../support/kinds';
import type { MaybePromise } from '../support/maybe-async';

interface TransformExecutor {
  transform(source: unknown, value: unknown, type: unknown, listType?: unknown, asMap?: boolean): unknown;
  getKeys(type: unknown, object: object, asMap: boolean): string[];
}

/** What one `@Type` says. */
export interface MemberType {
  readonly typeFunction?: (options: TypeHelpOptions) => unknown;
  readonly reflectedType?: unknown;
  readonly options?: { readonly discriminator?: unknown };
}

type MetadataMap = '_typeMetadatas' | '_transformMetadatas' | '_exposeMetadatas' | '_excludeMetadatas';

interface TransformStorage extends Record<MetadataMap, Map<unknown, unknown>> {
  findExposeMetadataByCustomName(type: unknown, name: string): unknown;
  findExposeMetadata(type: unknown, member: string): { options: { name?: string } } | undefined;
  findExcludeMetadata(type: unknown, member: string | undefined): unknown;
  findTypeMetadata(type: unknown, member: string): MemberType | undefined;
  findTransformMetadatas(type: unknown, member: string, direction: TransformationType): unknown[];
}

export interface NestedRule {
  readonly target: Function;
  readonly propertyName: string;
}

interface RuleExecutor {
  readonly awaitingPromises: Promise<unknown>[];
  execute(object: object, schema: string | undefined, broken: BrokenRule[]): void;
  nestedValidations(value: unknown, rules: NestedRule[], broken: BrokenRule): void;
  performValidations(
    list: object,
    item: unknown,
    index: string,
    none: [],
    rules: NestedRule[],
    broken: BrokenRule[],
  ): void;
  stripEmptyErrors(broken: BrokenRule[]): BrokenRule[];
}

const { TransformOperationExecutor } = require('class-transformer/cjs/TransformOperationExecutor') as {
  TransformOperationExecutor: new (direction: TransformationType, options: object) => TransformExecutor;
};
const { defaultOptions } = require('class-transformer/cjs/constants/default-options.constant') as {
  defaultOptions: object;
};
const { defaultMetadataStorage: storage } = require('class-transformer/cjs/storage') as {
  defaultMetadataStorage: TransformStorage;
};
const { ValidationExecutor } = require('class-validator/cjs/validation/ValidationExecutor') as {
  ValidationExecutor: new (validator: Validator, options: object) => RuleExecutor;
};

class Probe {}
Expose()(Probe);

/** A bundler may give the decorators another build of class-transformer, whose metadata would be ignored in silence. */
export function checkClassLibraries(): void {
  if (storage._exposeMetadatas.has(Probe)) return;
  throw new ConfigError(
    'class-transformer is loaded twice, so its decorators would be ignored. In webpack, set resolve.mainFields to ' +
      '["main"]. In any bundler, you can mark it as external, together with its subpaths.',
  );
}

export function perClass<T>(compute: (type: Function) => T): (type: Function) => T {
  const known = new WeakMap<Function, T>();
  return (type) => {
    if (!known.has(type)) known.set(type, compute(type));
    return known.get(type) as T;
  };
}

function prototypesOf(type: Function): object[] {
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
  return typeof type === 'function' && (type.name !== 'Object' || Object.getPrototypeOf(prototype)) ? type : Object;
}

export const hasValidationRules = perClass(
  (type) => getMetadataStorage().getTargetValidationMetadatas(type, '', false, false).length > 0,
);

export const hasTransformRules = perClass((type) => {
  checkClassLibraries();
  const maps = [
    storage._typeMetadatas,
    storage._transformMetadatas,
    storage._exposeMetadatas,
    storage._excludeMetadatas,
  ];
  return prototypesOf(type).some((link) => maps.some((map) => map.has(link.constructor)));
});

/** The `@Type`s of a class and its parents by member, or nothing if it has other decorators of class-transformer. */
export function memberTypesOf(type: Function): Map<string, MemberType> | undefined {
  const classes = prototypesOf(type).map((link) => link.constructor);
  const others = [storage._transformMetadatas, storage._exposeMetadatas, storage._excludeMetadatas];
  if (classes.some((each) => others.some((map) => map.has(each)))) return undefined;
  return new Map(
    classes.reverse().flatMap((each) => [...((storage._typeMetadatas.get(each) as Map<string, MemberType>) ?? [])]),
  );
}

/** What class-transformer does with one member as it reads a payload. */
export function readingOf(type: Function, member: string) {
  const exposed = storage.findExposeMetadata(type, member);
  return {
    wireName: exposed?.options.name ?? member,
    memberType: storage.findTypeMetadata(type, member),
    isTransformed: storage.findTransformMetadatas(type, member, TransformationType.PLAIN_TO_CLASS).length > 0,
    isExcluded: !!(
      storage.findExcludeMetadata(type, member) ??
      (!exposed && storage.findExcludeMetadata(type, undefined))
    ),
  };
}

/** The methods and read-only accessors of a class, which data must not replace. */
export const reservedNames = perClass((type) => {
  const members = prototypesOf(type).flatMap((link) => Object.entries(Object.getOwnPropertyDescriptors(link)));
  const nearest = [...new Map(members.reverse())];
  return new Set(nearest.filter(([, it]) => typeof it.value === 'function' || (it.get && !it.set)).map(([key]) => key));
});

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isList = (value: unknown) => Array.isArray(value) || isSet(value);
const isUntyped = (type: unknown) => !type || type === Object || type === Array;
const entriesOf = (value: object): [string, unknown][] =>
  isMap(value) ? [...(value as Map<string, unknown>)] : Object.entries(value);

const KEYS_AT_ONCE = 64;

class LinearExecutor extends TransformOperationExecutor {
  // The library removes duplicate keys in quadratic time, so it is shown a few at a time.
  override getKeys(type: unknown, object: object, asMap: boolean): string[] {
    const own = Object.keys(object);
    if (own.length <= KEYS_AT_ONCE) return super.getKeys(type, object, asMap);
    const keys = new Set<string>();
    for (let start = 0; start < own.length; start += KEYS_AT_ONCE) {
      const few = new Map(own.slice(start, start + KEYS_AT_ONCE).map((key) => [key, undefined]));
      for (const key of super.getKeys(type, few, asMap)) keys.add(key);
    }
    return [...keys];
  }
}

class Reader extends LinearExecutor {
  override transform(source: unknown, value: unknown, type: unknown, listType?: unknown, asMap?: boolean): unknown {
    if (asMap && isObject(value) && !isList(value)) {
      return new Map(entriesOf(value).map(([key, member]) => [key, this.transform(undefined, member, type)]));
    }
    // The library would copy such data, and take its `constructor` key for a class.
    if (isUntyped(type) && listType !== Set) return value;
    // Buffer.from would allocate whatever `length` claims.
    if (type === Buffer && isObject(value) && classOf(value) === Object && 'length' in value) return value;
    return super.transform(source, value, type, listType, asMap);
  }

  override getKeys(type: Function, object: object, asMap: boolean): string[] {
    const reserved = reservedNames(type);
    return super
      .getKeys(type, object, asMap)
      .filter((key) => !reserved.has(key) || storage.findExposeMetadataByCustomName(type, key));
  }
}

class Writer extends LinearExecutor {
  override transform(source: unknown, value: unknown, type: unknown, listType?: unknown, asMap?: boolean): unknown {
    if (!isObject(value) || isList(value))
      return super.transform(source, isSet(value) ? [...value] : value, type, listType, asMap);
    if (isMap(value)) {
      return Object.fromEntries(
        entriesOf(value).map(([key, member]) => [key, this.transform(undefined, member, type)]),
      );
    }
    const own = classOf(value);
    const applied = own === Object && typeof type === 'function' ? type : own;
    // The library would take apart what has a toJSON, and show what that hides.
    return hasTransformRules(applied) && !('toJSON' in value)
      ? super.transform(source, value, applied, listType, asMap)
      : value;
  }

  // The library would call a field that holds a function.
  override getKeys(type: unknown, object: object, asMap: boolean): string[] {
    return super
      .getKeys(type, object, asMap)
      .filter((key) => typeof Object.getOwnPropertyDescriptor(object, key)?.value !== 'function');
  }
}

const reader = new Reader(TransformationType.PLAIN_TO_CLASS, defaultOptions);
const writer = new Writer(TransformationType.CLASS_TO_PLAIN, defaultOptions);

/** `plainToInstance` in linear time. Data that no `@Type` describes is kept as it is. */
export function toInstance(type: unknown, plain: unknown, listType?: unknown): unknown {
  checkClassLibraries();
  return reader.transform(undefined, plain, type, listType, isMap(plain));
}

/** `instanceToPlain` in linear time. Members without decorators are kept as they are. */
export function toPlain(instance: object): unknown {
  return writer.transform(undefined, instance, undefined);
}

export function declaresOneObject({ target, propertyName }: NestedRule): boolean {
  const declared: unknown = Reflect.getMetadata('design:type', target.prototype, propertyName);
  return typeof declared === 'function' && declared !== Object && !(Symbol.iterator in declared.prototype);
}

/** How many reasons are worth finding. */
export const MAX_ISSUES = 100;

const isBroken = ({ constraints = {}, children = [] }: BrokenRule): boolean =>
  Object.keys(constraints).length > 0 || children.some(isBroken);

class Checker extends ValidationExecutor {
  isKnownValid: (item: object) => boolean = () => false;
  #brokenItems = 0;

  // A custom converter may have assigned data over `constructor`, by which rules are found, or over a method.
  override execute(object: object, schema: string | undefined, broken: BrokenRule[]): void {
    const type = classOf(object);
    for (const name of reservedNames(type)) {
      if (Object.hasOwn(object, name) && typeof Reflect.get(object, name) !== 'function') {
        Reflect.deleteProperty(object, name);
      }
    }
    super.execute(object, schema, broken);
  }

  // The library lets both of these pass without running a rule.
  override nestedValidations(value: unknown, rules: NestedRule[], broken: BrokenRule): void {
    const [rule] = rules;
    if (!rule) return;
    const refuse = (reason: string) => {
      broken.constraints = { ...broken.constraints, nestedValidation: `${rule.propertyName} ${reason}` };
    };
    if (Array.isArray(value) && declaresOneObject(rule)) refuse('must be an object, not a list');
    else if (isObject(value) && classOf(value) === Object) refuse('has no class to be checked by: add @Type(() => …)');
    else if (isList(value) || isMap(value)) this.#checkItems(value as unknown[], rules, broken.children!);
    else super.nestedValidations(value, rules, broken);
  }

  // The library keeps a kilobyte for each item, good or bad, and a body within the limits can hold millions.
  #checkItems(list: unknown[] | Set<unknown> | Map<unknown, unknown>, rules: NestedRule[], broken: BrokenRule[]): void {
    let count = 0;
    for (const [key, item] of (isSet(list) ? [...list] : list).entries()) {
      if (this.#brokenItems >= MAX_ISSUES) return;
      if (++count > MAX_ISSUES && isObject(item) && !isList(item) && this.isKnownValid(item)) continue;
      const promises = this.awaitingPromises.length;
      const before = this.#brokenItems;
      this.performValidations(list, item, String(key), [], rules, broken);
      if (isBroken(broken.at(-1)!)) this.#brokenItems = Math.max(this.#brokenItems, before + 1);
      else if (this.awaitingPromises.length === promises) broken.pop();
    }
  }
}

const validator = new Validator();
const VALIDATOR_OPTIONS = { forbidUnknownValues: false, validationError: { target: false, value: false } };

/**
 * `validate`, but synchronous unless a rule returns a promise. `validateSync` cannot serve: it passes such a rule,
 * and only running a rule tells whether it is one.
 */
export function findBrokenRules(
  instance: object,
  isKnownValid?: (item: object) => boolean,
): MaybePromise<BrokenRule[]> {
  const checker = new Checker(validator, VALIDATOR_OPTIONS);
  if (isKnownValid) checker.isKnownValid = isKnownValid;
  const broken: BrokenRule[] = [];
  try {
    checker.execute(instance, undefined, broken);
  } catch (error) {
    // Rules that have already started must not reject unobserved.
    void Promise.allSettled(checker.awaitingPromises);
    throw error;
  }
  if (checker.awaitingPromises.length === 0) return checker.stripEmptyErrors(broken);
  return Promise.all(checker.awaitingPromises).then(() => checker.stripEmptyErrors(broken));
}
