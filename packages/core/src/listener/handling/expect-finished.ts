import { NonRetryableError } from '../../support/errors';

/**
 * Gives the result of the user's function back, unless it is a generator: then the function's body has not run. It goes
 * by shape, since a compiler may have rewritten the generator.
 */
export function expectFinished<T>(result: T): T {
  if (typeof result !== 'object' || result === null) return result;
  const { next, throw: raise } = result as Partial<Generator>;
  const isGenerator =
    typeof next === 'function' &&
    typeof raise === 'function' &&
    (Symbol.iterator in result || Symbol.asyncIterator in result);
  if (!isGenerator) return result;
  throw new NonRetryableError(
    'A handler, an interceptor or a recoverer returned a generator, so its body has not run. Make it a plain or an async function.',
  );
}
