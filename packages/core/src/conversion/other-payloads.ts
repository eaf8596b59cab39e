/** Each with the body that could not be read, if that is known. */
const errors = new WeakMap<object, Buffer | undefined>();

/**
 * A ConversionError or a ValidationError ends a message's attempts only if it is about that message. These note the ones
 * that are about another: a reply, a send, or whatever a handler has converted itself.
 */
export function aboutAnotherPayload<T>(error: T, body?: Buffer): T {
  if (typeof error === 'object' && error !== null) errors.set(error, body);
  return error;
}

/** For one that arose from the delivery's own body, or from its handler's result. */
export function aboutThisPayload<T>(error: T): T {
  errors.delete(error as object);
  return error;
}

export function isAboutAnotherPayload(error: object, ownBody: Buffer | undefined): boolean {
  return errors.has(error) && !(ownBody && errors.get(error)?.equals(ownBody));
}
