// What validators have found, as issues that say where and why, and that quote nothing from the payload.
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { ValidationError as BrokenRule } from 'class-validator';
import type { ValidationIssue } from '../support/errors';
import { isMap, isSet } from '../support/kinds';
import { quote } from '../support/text';
import { isObject } from './classes';
import { valuesIn, withoutValues } from './concealing';
import { namesIn } from './schema-names';

/** Stands in a path for a key that is data, such as that of a record or a Map. */
const ANY_KEY = '*';
/** How many values of an invalid object are looked for in a message. */
const MAX_VALUES = 10_000;

export function* issuesOfRules(
  broken: readonly BrokenRule[],
  holder: unknown,
  parents: readonly string[] = [],
): Iterable<ValidationIssue> {
  for (const { property, constraints = {}, children = [] } of broken) {
    const keys = [...parents, isMap(holder) ? ANY_KEY : property];
    const value = memberOf(holder, property);
    for (const [rule, message] of Object.entries(constraints))
      yield {
        path: pathOf(keys),
        message: withoutValues(message, valuesIn(value, MAX_VALUES)) || `breaks the rule ${rule}`,
      };
    yield* issuesOfRules(children, value, keys);
  }
}

/** Where schema libraries keep what each member of a union found wrong. The standard has no place for it. */
interface UnionIssue extends StandardSchemaV1.Issue {
  /** zod's kind of issue */
  readonly code?: string;
  /** zod 4 */
  readonly errors?: readonly (readonly UnionIssue[])[];
  /** zod 3, with whole paths */
  readonly unionErrors?: readonly { readonly issues: readonly UnionIssue[] }[];
  /** valibot, for all members in one list */
  readonly issues?: readonly UnionIssue[];
  /** valibot: the value after the transforms so far */
  readonly input?: unknown;
  /** zod: the keys that a strict object refuses */
  readonly keys?: unknown;
}

/** A literal usually says which member is meant, so a wrong one outweighs other mistakes. */
const WRONG_TAG = 1000;
const isWrongTag = ({ code }: UnionIssue) => code === 'invalid_value' || code === 'invalid_literal';

export function* issuesOfSchema(
  issues: readonly UnionIssue[],
  schema: StandardSchemaV1,
  payload: unknown,
): Iterable<ValidationIssue> {
  for (const { issue, keys } of withUnionMembers(issues, [])) {
    let value = payload;
    const hidden: string[] = [];
    const shown = keys.map((key) => {
      const isIndex = (Array.isArray(value) || !isObject(value)) && /^\d{1,7}$/.test(key);
      value = memberOf(value, key);
      if (isIndex || namesIn(schema).has(key)) return key;
      hidden.push(key);
      return ANY_KEY;
    });
    const quoted = valuesIn([hidden, issue.keys, issue.input, value], MAX_VALUES);
    yield { path: pathOf(shown), message: withoutValues(issue.message, quoted) };
  }
}

function* withUnionMembers(
  issues: readonly UnionIssue[],
  parents: readonly string[],
): Iterable<{ issue: UnionIssue; keys: string[] }> {
  for (const issue of issues) {
    const own = Array.from(issue.path ?? [], (step) => String(typeof step === 'object' ? step.key : step));
    const keys = [...parents, ...own];
    yield { issue, keys };
    const members = issue.errors ?? issue.unionErrors?.map((each) => each.issues) ?? [issue.issues ?? []];
    if (!Array.isArray(members) || !members.every(Array.isArray)) continue;
    // The member that came closest is likely to be the one that was meant, and one of another kind is not.
    const distance = (found: readonly UnionIssue[]) =>
      found.some(({ path }) => path?.length) ? found.length + WRONG_TAG * found.filter(isWrongTag).length : Infinity;
    const closest = Math.min(...members.map(distance));
    for (const found of members.filter((each) => distance(each) === closest))
      yield* withUnionMembers(found, issue.unionErrors ? parents : keys);
  }
}

function pathOf(keys: readonly string[]): string {
  const steps = keys.map((key) => {
    if (key === ANY_KEY || /^\d{1,15}$/.test(key)) return `[${key}]`;
    return /^[\p{L}_$][\p{L}\d_$]{0,99}$/u.test(key) ? `.${key}` : `[${quote(key)}]`;
  });
  return steps.join('').replace(/^\./, '');
}

function memberOf(holder: unknown, key: string): unknown {
  if (isMap(holder)) return holder.get(key);
  return isObject(holder) ? Reflect.get(isSet(holder) ? [...holder] : holder, key) : undefined;
}
