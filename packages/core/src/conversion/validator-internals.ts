// The only file that reaches past the public API of class-validator.
import type { Validator, ValidationError as BrokenRule } from 'class-validator';
import { isMap, isSet } from '../support/kinds';
import { lazy } from '../support/lazy';
import type { MaybePromise } from '../support/maybe-async';
import { classOf, isList, isObject, reservedNames } from './classes';
import { declaredShapesOf, wrongShape } from './declared-shapes';
import { classValidator, type Rule, rulesOf } from './validator-rules';

interface RuleExecutor {
  readonly awaitingPromises: Promise<unknown>[];
  execute(object: object, schema: string | undefined, broken: BrokenRule[]): void;
  nestedValidations(value: unknown, rules: Rule[], broken: BrokenRule): void;
  performValidations(list: object, item: unknown, index: string, none: [], rules: Rule[], broken: BrokenRule[]): void;
  conditionalValidations(object: object, value: unknown, conditions: Rule[]): boolean;
  stripEmptyErrors(broken: BrokenRule[]): BrokenRule[];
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
      const first = broken.length;
      super.execute(object, schema, broken);
      for (const [property, shape] of declaredShapesOf(type)) {
        const reason = wrongShape(shape, Reflect.get(object, property));
        if (!reason || !this.#isChecked(object, property)) continue;
        let entry = broken.slice(first).find((each) => each.property === property);
        if (!entry) broken.push((entry = { property, constraints: {}, children: [] }));
        // A rule that is broken has said it in the user's own words.
        if (Object.keys(entry.constraints!).length === 0) entry.constraints!.shape = `${property} ${reason}`;
      }
    }

    #isChecked(object: object, property: string): boolean {
      const conditions = rulesOf(classOf(object)).filter(
        ({ type, propertyName }) =>
          propertyName === property && type === classValidator().ValidationTypes.CONDITIONAL_VALIDATION,
      );
      return this.conditionalValidations(object, Reflect.get(object, property), conditions);
    }

    // The library lets a plain object pass without running a rule.
    override nestedValidations(value: unknown, rules: Rule[], broken: BrokenRule): void {
      const [rule] = rules;
      if (!rule) return;
      if (isObject(value) && classOf(value) === Object)
        broken.constraints!.nestedValidation = `${rule.propertyName} has no class to validate it against: add @Type(() => …)`;
      else if (isList(value) || isMap(value)) this.#checkItems(value as unknown[], rules, broken.children!);
      else super.nestedValidations(value, rules, broken);
    }

    // The library keeps a kilobyte for each item, good or bad, and a body within the limits can hold millions.
    #checkItems(list: unknown[] | Set<unknown> | Map<unknown, unknown>, rules: Rule[], broken: BrokenRule[]): void {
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
