import type { Delivery } from '../../message/delivery';
import { NonRetryableError } from '../../support/errors';
import type { MaybePromise } from '../../support/maybe-async';
import { asObservable } from '../../support/observable';
import { onAbort } from '../../support/waiting';

/**
 * What the user's function really gave, when it returned work that has not run yet. An Observable is run, and gives its
 * last value. A generator is refused. Anything else is returned as it is.
 */
export function finalResult(result: unknown, deliveries: readonly Delivery[]): MaybePromise<unknown> {
  if (typeof result !== 'object' || result === null) return result;
  if (isGenerator(result))
    throw new NonRetryableError(
      'A handler, an interceptor or a recoverer returned a generator, so its body has not run. Make it a plain or an async function.',
    );
  const observable = asObservable(result);
  if (!observable) return result;

  const cleanUps: (() => void)[] = [];
  return new Promise((resolve, reject) => {
    const signals = deliveries.map(({ signal }) => signal);
    for (const signal of signals) signal.throwIfAborted();
    for (const signal of signals) cleanUps.push(onAbort(signal, () => reject(signal.reason as Error)));
    let last: unknown;
    const subscription = observable.subscribe({
      next: (value) => void (last = value),
      error: reject,
      complete: () => resolve(last),
    });
    cleanUps.push(() => subscription.unsubscribe());
  })
    .finally(() => cleanUps.forEach((cleanUp) => cleanUp()))
    .then((last) => finalResult(last, deliveries));
}

/** By shape, since a compiler may have rewritten the generator. */
function isGenerator(result: object): boolean {
  const { next, throw: raise } = result as Partial<Generator>;
  return (
    typeof next === 'function' &&
    typeof raise === 'function' &&
    (Symbol.iterator in result || Symbol.asyncIterator in result)
  );
}
