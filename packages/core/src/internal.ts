// What the other entry points need beyond the public API. They import it as #internal, which users cannot.
export { checkArguments } from './support/check';
export { type Duration, toMillis } from './support/duration';
export { is } from './support/schema';
