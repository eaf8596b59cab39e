// The only file that reaches past the public API of class-transformer.
import 'reflect-metadata';
import type { ExposeOptions, TransformationType, TypeHelpOptions } from 'class-transformer';
import { ConfigError } from '../support/errors';
import { isDate, isMap, isSet } from '../support/kinds';
import { lazy } from '../support/lazy';
import { classOf, isList, isObject, perClass, prototypesOf, reservedNames } from './classes';
import { toDate } from './to-date';

interface TransformExecutor {
  transform(source: unknown, value: unknown, type: unknown, listType?: unknown, asMap?: boolean): unknown;
  getKeys(type: unknown, object: object, asMap: boolean): string[];
  applyCustomTransformations(value: unknown, ...rest: unknown[]): unknown;
}

/** What one `@Type` says. */
export interface MemberType {
  readonly typeFunction?: (options: TypeHelpOptions) => unknown;
  readonly reflectedType?: unknown;
  readonly options?: {
    readonly discriminator?: { readonly property: string; readonly subTypes: readonly { readonly value: unknown }[] };
    readonly keepDiscriminatorProperty?: boolean;
  };
}

const METADATA_MAPS = ['_typeMetadatas', '_transformMetadatas', '_exposeMetadatas', '_excludeMetadatas'] as const;
type MetadataMap = (typeof METADATA_MAPS)[number];

interface TransformStorage extends Record<MetadataMap, Map<unknown, unknown>> {
  findExposeMetadataByCustomName(type: unknown, name: string): unknown;
  findExposeMetadata(type: unknown, member: string): { options: ExposeOptions } | undefined;
  findExcludeMetadata(type: unknown, member: string | undefined): unknown;
  findTypeMetadata(type: unknown, member: string): MemberType | undefined;
  findTransformMetadatas(type: unknown, member: string, direction: TransformationType): unknown[];
}

interface PropertyFilter {
  /** Whether an instance of this class gets this property of the payload. */
  takes(type: Function, name: string): boolean;
  /** Given what a `@Transform` has made, in which `takes` had no say. */
  onTransformed(value: unknown): void;
}

class Probe {}

export const transformer = lazy(() => {
  const { Expose, TransformationType: directions } = require('class-transformer') as typeof import('class-transformer');
  const { defaultMetadataStorage } = require('class-transformer/cjs/storage') as {
    defaultMetadataStorage: TransformStorage;
  };
  Expose()(Probe);
  return { directions, storage: defaultMetadataStorage };
});

/** A bundler may give the decorators another build of class-transformer, whose metadata would be ignored in silence. */
export function checkClassLibraries(): void {
  if (transformer().storage._exposeMetadatas.has(Probe)) return;
  throw new ConfigError(
    'class-transformer is loaded twice, so its decorators would be ignored. In webpack, set resolve.mainFields to ' +
      '["main"]. In any bundler, you can mark it as external, together with its subpaths.',
  );
}

export const hasTransformRules = perClass((type) => {
  checkClassLibraries();
  const { storage } = transformer();
  const maps = METADATA_MAPS.map((name) => storage[name]);
  return prototypesOf(type).some((link) => maps.some((map) => map.has(link.constructor)));
});

/** The `@Type`s of a class and its parents by member, or nothing if it has other decorators of class-transformer. */
export function memberTypesOf(type: Function): Map<string, MemberType> | undefined {
  const { storage } = transformer();
  const classes = prototypesOf(type).map((link) => link.constructor);
  const others = [storage._transformMetadatas, storage._exposeMetadatas, storage._excludeMetadatas];
  if (classes.some((each) => others.some((map) => map.has(each)))) return undefined;
  return entriesFor<MemberType>(storage._typeMetadatas, type) as Map<string, MemberType>;
}

/** The names in a payload that class-transformer's decorators give to a class. */
export function decoratedNamesOf(type: Function): string[] {
  const { storage } = transformer();
  const maps = METADATA_MAPS.map((name) => storage[name]);
  const members = maps.flatMap((map) => [...entriesFor(map, type).keys()]).filter((name) => name !== undefined);
  const discriminators = [...storage._typeMetadatas.values()]
    .flatMap((byMember) => [...(byMember as Map<string, MemberType>).values()])
    .flatMap(({ options }) => (options?.keepDiscriminatorProperty && options.discriminator) || [])
    .filter(({ subTypes }) => subTypes.some(({ value }) => value === type));
  return [
    ...members,
    ...members.map((name) => readingOf(type, name).wireName),
    ...discriminators.map(({ property }) => property),
  ];
}

/** The classes that the `@Type`s of a class name, as far as they do not depend on the payload. */
export function nestedClassesOf(type: Function): Function[] {
  return [...entriesFor<MemberType>(transformer().storage._typeMetadatas, type).values()]
    .flatMap(({ typeFunction, reflectedType, options }) => {
      const subTypes = options?.discriminator?.subTypes.map(({ value }) => value) ?? [];
      try {
        return [...subTypes, typeFunction ? typeFunction({} as never) : reflectedType];
      } catch {
        return subTypes;
      }
    })
    .filter((each) => typeof each === 'function');
}

/** What a `@Type` function returns for every payload. Nothing if it reads its argument, or throws. */
export function fixedTargetOf(memberType: MemberType | undefined): { readonly target: unknown } | undefined {
  let isFixed = true;
  const notice = (): never => {
    // The function may catch the error.
    isFixed = false;
    throw new Error('There is no payload.');
  };
  try {
    const target = memberType?.typeFunction?.(
      new Proxy({} as TypeHelpOptions, { get: notice, has: notice, ownKeys: notice }),
    );
    return isFixed ? { target } : undefined;
  } catch {
    return undefined;
  }
}

/** By member, for a class and its parents. A decorator on the class itself has no member. */
function entriesFor<T>(map: Map<unknown, unknown>, type: Function): Map<string | undefined, T> {
  const classes = prototypesOf(type).map((link) => link.constructor);
  return new Map(classes.reverse().flatMap((each) => [...((map.get(each) as Map<string, T> | undefined) ?? [])]));
}

/** What class-transformer does with one member as it reads a payload. */
export function readingOf(type: Function, member: string) {
  const { storage, directions } = transformer();
  const exposed = storage.findExposeMetadata(type, member);
  const { name = member, groups = [], toClassOnly = false, toPlainOnly = false } = exposed?.options ?? {};
  const excludesAll = !!storage.findExcludeMetadata(type, undefined);
  return {
    wireName: name,
    /** Its `@Type` and `@Transform` then run for a missing value too. */
    isExposed: !!exposed,
    /** Leveret names no group, so a member that is exposed only to groups is neither read nor written. */
    isPartlyExposed: groups.length > 0 || (excludesAll && toClassOnly !== toPlainOnly),
    memberType: storage.findTypeMetadata(type, member),
    isTransformed: storage.findTransformMetadatas(type, member, directions.PLAIN_TO_CLASS).length > 0,
    isExcluded: !!storage.findExcludeMetadata(type, member) || (!exposed && excludesAll),
  };
}

/** Whether `@Exclude()` keeps this name of a payload out of an instance. */
export function isExcluded(type: Function, name: string): boolean {
  return readingOf(type, name).isExcluded && !transformer().storage.findExposeMetadataByCustomName(type, name);
}

const isUntyped = (type: unknown) => !type || type === Object || type === Array;
const entriesOf = (value: object): [string, unknown][] =>
  isMap(value) ? [...(value as Map<string, unknown>)] : Object.entries(value);

const KEYS_AT_ONCE = 64;

const executors = lazy(() => {
  const { storage, directions } = transformer();
  const { TransformOperationExecutor } = require('class-transformer/cjs/TransformOperationExecutor') as {
    TransformOperationExecutor: new (direction: TransformationType, options: object) => TransformExecutor;
  };
  const { defaultOptions } = require('class-transformer/cjs/constants/default-options.constant') as {
    defaultOptions: object;
  };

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
    filter: PropertyFilter | undefined;

    override applyCustomTransformations(value: unknown, ...rest: unknown[]): unknown {
      const made = super.applyCustomTransformations(value, ...rest);
      if (made !== value) this.filter?.onTransformed(made);
      return made;
    }
    override transform(source: unknown, value: unknown, type: unknown, listType?: unknown, asMap?: boolean): unknown {
      if (asMap && isObject(value) && !isList(value)) {
        return new Map(entriesOf(value).map(([key, member]) => [key, this.transform(undefined, member, type)]));
      }
      // The library would copy such data, and take its `constructor` key for a class.
      if (isUntyped(type) && listType !== Set) return value;
      if (type === Date && value !== undefined && value !== null && !isList(value) && !isDate(value))
        return toDate(value);
      // Buffer.from would allocate whatever `length` claims.
      if (type === Buffer && isObject(value) && classOf(value) === Object && 'length' in value) return value;
      return super.transform(source, value, type, listType, asMap);
    }

    override getKeys(type: Function, object: object, asMap: boolean): string[] {
      const reserved = reservedNames(type);
      const { filter } = this;
      const refused = new Set(filter && Object.keys(object).filter((key) => !filter.takes(type, key)));
      return super
        .getKeys(type, object, asMap)
        .filter(
          (key) => !refused.has(key) && (!reserved.has(key) || storage.findExposeMetadataByCustomName(type, key)),
        );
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

  return {
    reader: (filter?: PropertyFilter) =>
      Object.assign(new Reader(directions.PLAIN_TO_CLASS, defaultOptions), { filter }),
    writer: new Writer(directions.CLASS_TO_PLAIN, defaultOptions),
  };
});

/** `plainToInstance` in linear time. Data that no `@Type` describes is kept as it is. */
export function toInstance(type: unknown, plain: unknown, listType?: unknown, filter?: PropertyFilter): unknown {
  checkClassLibraries();
  return executors().reader(filter).transform(undefined, plain, type, listType, isMap(plain));
}

/** `instanceToPlain` in linear time. Members without decorators are kept as they are. */
export function toPlain(value: unknown, type?: unknown): unknown {
  return executors().writer.transform(undefined, value, type);
}
