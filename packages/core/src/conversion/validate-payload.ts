import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { ValidationError as BrokenRule } from 'class-validator';
import { ValidationError, type ValidationIssue } from '../support/errors';
import { andThen, type MaybePromise } from '../support/maybe-async';
import { clip, messageOf, printable, quote } from '../support/text';
import { findBrokenRules, MAX_ISSUES } from './validator-internals';
import { passesRulesAtOnce } from './passes-rules';
import { isSurelySynchronous } from './zod-internals';

const MAX_LISTED = 10;
const MAX_TEXT_BYTES = 200;

export function validateInstance(instance: object, name: string): MaybePromise<unknown> {
  return andThen(
    runRules(name, () => findBrokenRules(instance, passesRulesAtOnce)),
    (broken) => {
      if (broken.length > 0) throw invalid(name, issuesOfRules(broken, []));
      return instance;
    },
  );
}

export function validateBySchema(value: unknown, schema: StandardSchemaV1): MaybePromise<unknown> {
  return andThen(
    runRules('payload', () => runSchema(schema, value)),
    (result) => {
      if (result.issues) throw invalid('payload', issuesOfSchema(result.issues));
      return result.value;
    },
  );
}

interface ZodSchema {
  safeParse?(value: unknown): { data?: unknown; error?: StandardSchemaV1.FailureResult };
  safeParseAsync?(value: unknown): Promise<{ data?: unknown; error?: StandardSchemaV1.FailureResult }>;
}

// zod's standard entry tries a synchronous run first, and abandons the promise of an async rule that it meets there.
// If that rejects, the process ends.
function runSchema(
  schema: StandardSchemaV1 & ZodSchema,
  value: unknown,
): MaybePromise<StandardSchemaV1.Result<unknown>> {
  if (schema['~standard'].vendor !== 'zod' || !schema.safeParseAsync) return schema['~standard'].validate(value);
  if (schema.safeParse && isSurelySynchronous(schema)) {
    try {
      const { data, error } = schema.safeParse(value);
      return error ?? { value: data };
    } catch (error) {
      // A callback such as a default has thrown. As a rejection it is retried, like that of any other zod schema.
      return Promise.reject(error as Error);
    }
  }
  return schema.safeParseAsync(value).then(({ data, error }) => error ?? { value: data });
}

/** The error for a payload that is of another kind altogether. */
export function wrongKind(name: string, expected: string, value: unknown): ValidationError {
  return invalid(name, [{ path: '', message: `must be ${expected}, but is ${kindOf(value)}` }]);
}

function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'an array';
  if (ArrayBuffer.isView(value)) return 'bytes';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

// A rule that throws has tripped over the data, and would again. One that rejects may only have found a database
// down, so its error is left as it is, to be retried.
function runRules<T>(name: string, run: () => MaybePromise<T>): MaybePromise<T> {
  try {
    return run();
  } catch (cause) {
    throw invalid(name, [{ path: '', message: `a rule threw: ${messageOf(cause)}` }], { cause });
  }
}

function* issuesOfRules(broken: readonly BrokenRule[], parents: readonly string[]): Iterable<ValidationIssue> {
  for (const { property, constraints = {}, children = [] } of broken) {
    const keys = [...parents, property];
    for (const [rule, message] of Object.entries(constraints)) {
      yield { path: pathOf(keys), message: message || `breaks the rule ${rule}` };
    }
    yield* issuesOfRules(children, keys);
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
}

/** A literal usually says which member is meant, so a wrong one outweighs other mistakes. */
const WRONG_TAG = 1000;
const isWrongTag = ({ code }: UnionIssue) => code === 'invalid_value' || code === 'invalid_literal';

function* issuesOfSchema(issues: readonly UnionIssue[], parents: readonly string[] = []): Iterable<ValidationIssue> {
  for (const issue of issues) {
    const own = Array.from(issue.path ?? [], (step) => String(typeof step === 'object' ? step.key : step));
    const keys = [...parents, ...own];
    yield { path: pathOf(keys), message: issue.message };
    const members = issue.errors ?? issue.unionErrors?.map((each) => each.issues) ?? [issue.issues ?? []];
    if (!Array.isArray(members) || !members.every(Array.isArray)) continue;
    // The member that came closest is likely to be the one that was meant, and one of another kind is not.
    const distance = (found: readonly UnionIssue[]) =>
      found.some(({ path }) => path?.length) ? found.length + WRONG_TAG * found.filter(isWrongTag).length : Infinity;
    const closest = Math.min(...members.map(distance));
    for (const found of members.filter((each) => distance(each) === closest))
      yield* issuesOfSchema(found, issue.unionErrors ? parents : keys);
  }
}

function pathOf(keys: readonly string[]): string {
  const steps = keys.map((key) => {
    if (/^\d{1,15}$/.test(key)) return `[${key}]`;
    return /^[\p{L}_$][\p{L}\d_$]{0,99}$/u.test(key) ? `.${key}` : `[${quote(key)}]`;
  });
  return steps.join('').replace(/^\./, '');
}

function invalid(name: string, found: Iterable<ValidationIssue>, options?: { cause: unknown }): ValidationError {
  const issues: ValidationIssue[] = [];
  for (const { path, message } of found) {
    issues.push({ path: clip(path, MAX_TEXT_BYTES), message: clip(message, MAX_TEXT_BYTES) });
    if (issues.length === MAX_ISSUES) break;
  }
  const reasons = issues.slice(0, MAX_LISTED).map(({ path, message }) => (path ? `${path}: ${message}` : message));
  const unlisted = issues.length - MAX_LISTED;
  if (unlisted > 0) reasons.push(`and ${issues.length === MAX_ISSUES ? 'at least ' : ''}${unlisted} more`);
  return new ValidationError(printable(`Invalid ${name}: ${reasons.join('; ')}`), issues, options);
}
