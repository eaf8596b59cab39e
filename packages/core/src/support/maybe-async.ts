/** A value that is awaited only when it has to be: an `await` per step would cost more than most steps do. */
export type MaybePromise<T> = T | PromiseLike<T>;

export function isPromise<T>(value: MaybePromise<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | null | undefined)?.then === 'function';
}

/** Calls `next` immediately with a plain value, and later with a promised one. */
export function andThen<T, R>(value: MaybePromise<T>, next: (value: T) => MaybePromise<R>): MaybePromise<R> {
  return isPromise(value) ? value.then(next) : next(value);
}

export type Outcome<T> =
  | { readonly failed: false; readonly value: T }
  | { readonly failed: true; readonly error: unknown };

/** Calls `next` with the outcome of `step`, immediately if that is synchronous. */
export function observe<T, R>(step: () => MaybePromise<T>, next: (outcome: Outcome<T>) => R): MaybePromise<R> {
  let result: MaybePromise<T>;
  try {
    result = step();
  } catch (error) {
    return next({ failed: true, error });
  }
  if (!isPromise(result)) return next({ failed: false, value: result });
  // A query builder, say, has a `then` of its own that may throw, or call back twice.
  return Promise.resolve(result).then(
    (value) => next({ failed: false, value }),
    (error: unknown) => next({ failed: true, error }),
  );
}

/** Runs a generator as if it were an async function, but synchronously for as long as it yields no promise. */
export function drive<T>(steps: Generator<unknown, T, unknown>, input?: unknown): MaybePromise<T> {
  for (let step = steps.next(input); ; step = steps.next(step.value)) {
    if (step.done) return step.value;
    if (isPromise(step.value)) return step.value.then((value) => drive(steps, value));
  }
}
