/** A value that is awaited only when it has to be: an `await` per step would cost more than most steps do. */
export type MaybePromise<T> = T | PromiseLike<T>;

export function isPromise<T>(value: MaybePromise<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | null | undefined)?.then === 'function';
}

/** Calls `next` at once with a plain value, and later with a promised one. */
export function andThen<T, R>(value: MaybePromise<T>, next: (value: T) => MaybePromise<R>): MaybePromise<R> {
  return isPromise(value) ? value.then(next) : next(value);
}

export type Outcome<T> =
  | { readonly failed: false; readonly value: T }
  | { readonly failed: true; readonly error: unknown };

/** Never throws or rejects. */
export function attempt<T>(step: () => MaybePromise<T>): MaybePromise<Outcome<T>> {
  const succeed = (value: T): Outcome<T> => ({ failed: false, value });
  const fail = (error: unknown): Outcome<T> => ({ failed: true, error });
  try {
    const result = step();
    return isPromise(result) ? result.then(succeed, fail) : succeed(result);
  } catch (error) {
    return fail(error);
  }
}
