import type { getMetadataStorage } from 'class-validator';
import { isMap, isSet } from '../support/kinds';
import { isPromise, type MaybePromise } from '../support/maybe-async';
import { handled, ignore } from '../support/waiting';
import { classOf, perClass } from './classes';
import { type DeclaredShape, declaredShapesOf, wrongShape } from './declared-shapes';
import { classValidator, type Rule, rulesOf } from './validator-rules';

type Storage = ReturnType<typeof getMetadataStorage>;
type Constraint = ReturnType<Storage['getTargetValidatorConstraints']>[number];
type Condition = (object: object, value: unknown) => unknown;

interface MemberPlan {
  readonly property: string;
  readonly conditions: readonly Condition[];
  readonly checks: readonly {
    readonly rule: Rule;
    readonly constraint: Pick<Constraint, 'instance'>;
  }[];
  readonly shape: DeclaredShape | undefined;
  readonly isNested: boolean;
}

const planOf = perClass((type): { targetName: string; members: MemberPlan[] } | undefined => {
  const { IS_DEFINED, CUSTOM_VALIDATION, CONDITIONAL_VALIDATION, NESTED_VALIDATION, WHITELIST } =
    classValidator().ValidationTypes;
  const understood = [IS_DEFINED, CUSTOM_VALIDATION, CONDITIONAL_VALIDATION, NESTED_VALIDATION, WHITELIST];
  const storage = classValidator().getMetadataStorage();
  const all = rulesOf(type);
  if (type === Object || Symbol.iterator in type.prototype || !all.every((rule) => understood.includes(rule.type)))
    return undefined;
  const shapes = declaredShapesOf(type);
  const names = new Set([...all.map(({ propertyName }) => propertyName), ...shapes.keys()]);
  const members = [...names].map((property): MemberPlan => {
    const of = (kind: string) => all.filter((rule) => rule.propertyName === property && rule.type === kind);
    return {
      property,
      conditions: of(CONDITIONAL_VALIDATION).map((rule) => rule.constraints[0] as Condition),
      checks: [...of(IS_DEFINED), ...of(CUSTOM_VALIDATION)].flatMap((rule) =>
        storage
          .getTargetValidatorConstraints(rule.constraintCls)
          .map((constraint) => ({ rule, constraint: pinned(constraint) })),
      ),
      shape: shapes.get(property),
      isNested: of(NESTED_VALIDATION).length > 0,
    };
  });
  return { targetName: type.name, members };
});

/** Getting an instance searches all that there are. A user's class may come from a container, so it is asked each time. */
function pinned(constraint: Constraint): Pick<Constraint, 'instance'> {
  return constraint.target.name === 'CustomConstraint' ? { instance: constraint.instance } : constraint;
}

/**
 * Runs class-validator's own rules by a plan that is made once for a class: the library searches the rules of every
 * loaded class for each object. True means valid. False means only that the library must decide, and say why.
 */
export function passesRules(instance: object): MaybePromise<boolean> {
  const pending: Promise<unknown>[] = [];
  try {
    if (!passesAll(instance, pending)) return false;
  } catch {
    return false;
  }
  return pending.length === 0 || Promise.all(pending).then((verdicts) => verdicts.every(Boolean));
}

const withAsyncRules = new WeakSet<Function>();

/** False too if some rule is asynchronous. Such a class is not tried again, since its rules may be queries. */
export function passesRulesAtOnce(instance: object): boolean {
  const type = classOf(instance);
  if (withAsyncRules.has(type)) return false;
  const verdict = passesRules(instance);
  if (!isPromise(verdict)) return verdict;
  verdict.then(undefined, ignore);
  withAsyncRules.add(type);
  return false;
}

function passesAll(object: object, pending: Promise<unknown>[]): boolean {
  const plan = planOf(classOf(object));
  if (!plan) return false;
  const { targetName, members } = plan;
  for (const { property, conditions, checks, shape, isNested } of members) {
    const value = (object as Record<string, unknown>)[property];
    // The library asks every condition, even after one has said no.
    let applies = true;
    for (const condition of conditions) if (!condition(object, value)) applies = false;
    if (!applies) continue;
    for (const { rule, constraint } of checks) {
      if (rule.validateIf && !rule.validateIf(object, value)) continue;
      const context = { targetName, property, object, value, constraints: rule.constraints };
      const validator = constraint.instance;
      const items = rule.each ? itemsOf(value) : undefined;
      if (!items) {
        if (!accept(validator.validate(value, context), pending)) return false;
      } else if (!items.every((item) => accept(validator.validate(item, context), pending))) return false;
    }
    if (shape && wrongShape(shape, value)) return false;
    if (isNested && !passesNested(value, pending)) return false;
  }
  return true;
}

function passesNested(value: unknown, pending: Promise<unknown>[]): boolean {
  if (typeof value !== 'object' || value === null) return value === undefined;
  const items = Symbol.iterator in value ? itemsOf(value) : undefined;
  return items ? items.every((item) => passesNested(item, pending)) : passesAll(value, pending);
}

function itemsOf(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value;
  return isSet(value) || isMap(value) ? [...value.values()] : undefined;
}

function accept(verdict: unknown, pending: Promise<unknown>[]): boolean {
  if (verdict !== true && isPromise(verdict)) pending.push(handled(Promise.resolve(verdict)));
  return !!verdict;
}
