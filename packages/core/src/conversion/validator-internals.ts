// The only file that reaches past the public API of class-validator.
import 'reflect-metadata';
import type { Validator, ValidationError as BrokenRule } from 'class-validator';
import { isMap, isSet } from '../support/kinds';
import { lazy } from '../support/lazy';
import type { MaybePromise } from '../support/maybe-async';
import { classOf, isList, isObject, perClass, reservedNames } from './classes';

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

export const classValidator = lazy(() => require('class-validator') as typeof import('class-validator'));

/** The properties that have a decorator of class-validator. */
export const validatedNamesOf = perClass((type) =>
  classValidator()
    .getMetadataStorage()
    .getTargetValidationMetadatas(type, '', false, false)
    .map(({ propertyName }) => propertyName),
);

export function declaresOneObject({ target, propertyName }: NestedRule): boolean {
  const declared: unknown = Reflect.getMetadata('design:type', target.prototype, propertyName);
  return typeof declared === 'function' && declared !== Object && !(Symbol.iterator in declared.prototype);
}

/** How many reasons are worth finding. */
export const MAX_ISSUES = 100;

const isBroken = ({ constraints = {}, children = [] }: BrokenRule): boolean =>
  Object.keys(constraints).length > 0 || children.some(isBroken);

const VALIDATOR_OPTIONS = { forbidUnknownValues: false, validationError: { target: false, value: false } };

const checkers = lazy(() => {
  const { ValidationExecutor } = require('class-validator/cjs/validation/ValidationExecutor') as {
    ValidationExecutor: new (validator: Validator, options: object) => RuleExecutor;
  };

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
      if (Array.isArray(value) && declaresOneObject(rule)) refuse('must be an object, not an array');
      else if (isObject(value) && classOf(value) === Object)
        refuse('has no class to validate it against: add @Type(() => …)');
      else if (isList(value) || isMap(value)) this.#checkItems(value as unknown[], rules, broken.children!);
      else super.nestedValidations(value, rules, broken);
    }

    // The library keeps a kilobyte for each item, good or bad, and a body within the limits can hold millions.
    #checkItems(
      list: unknown[] | Set<unknown> | Map<unknown, unknown>,
      rules: NestedRule[],
      broken: BrokenRule[],
    ): void {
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

  const validator = new (classValidator().Validator)();
  return { create: () => new Checker(validator, VALIDATOR_OPTIONS) };
});

/**
 * `validate`, but synchronous unless a rule returns a promise. `validateSync` cannot serve: it passes such a rule,
 * and only running a rule tells whether it is one.
 */
export function findBrokenRules(
  instance: object,
  isKnownValid?: (item: object) => boolean,
): MaybePromise<BrokenRule[]> {
  const checker = checkers().create();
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
