import type { StandardSchemaV1 } from '@standard-schema/spec';
import { ValidationError, type ValidationIssue } from '../support/errors';
import { andThen, isPromise, type MaybePromise } from '../support/maybe-async';
import { clip, kindOf, printable } from '../support/text';
import { concealed, withoutPayload } from './concealing';
import { issuesOfRules, issuesOfSchema } from './issues';
import { passesRulesAtOnce } from './passes-rules';
import { findBrokenRules, MAX_ISSUES } from './validator-internals';
import { isSurelySynchronous } from './zod-internals';

const MAX_LISTED = 10;
const MAX_TEXT_BYTES = 200;

export function validateInstance(instance: object, name: string): MaybePromise<unknown> {
  return andThen(
    runRules(name, instance, () => findBrokenRules(instance, passesRulesAtOnce)),
    (broken) => {
      if (broken.length > 0) throw invalid(name, issuesOfRules(broken, instance));
      return instance;
    },
  );
}

export function validateBySchema(value: unknown, schema: StandardSchemaV1): MaybePromise<unknown> {
  return andThen(
    runRules('payload', value, () => runSchema(schema, value)),
    (result) => {
      if (result.issues) throw invalid('payload', issuesOfSchema(result.issues, schema, value));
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
export function runSchema(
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

// A rule that throws has tripped over the data, and would again. One that rejects may only have found a database
// down, so its error keeps its class, and is retried.
function runRules<T>(name: string, payload: unknown, run: () => MaybePromise<T>): MaybePromise<T> {
  try {
    return concealingRejection(run(), payload);
  } catch (thrown) {
    const cause = withoutPayload(thrown, payload);
    throw invalid(name, [{ path: '', message: `a rule threw: ${cause.message}` }], { cause });
  }
}

export function concealingRejection<T>(result: MaybePromise<T>, payload: unknown): MaybePromise<T> {
  return isPromise(result)
    ? result.then(undefined, (error: unknown) => Promise.reject(concealed(error, payload) as Error))
    : result;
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
