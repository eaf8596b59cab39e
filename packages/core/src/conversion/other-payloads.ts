const errors = new WeakSet<object>();

/**
 * A ConversionError or a ValidationError ends a message's attempts only if it is about that message. These note the ones
 * that are about another: a reply, a send, or whatever a handler has converted itself.
 */
export function aboutAnotherPayload<T>(error: T): T {
  if (typeof error === 'object' && error !== null) errors.add(error);
  return error;
}

/** For one that a converter has thrown while it read the delivery. */
export function aboutThisPayload<T>(error: T): T {
  errors.delete(error as object);
  return error;
}

export function isAboutAnotherPayload(error: object): boolean {
  return errors.has(error);
}
