import { isRecord } from '../support/schema';
import { clip, quote } from '../support/text';

/** Values for `${key}` placeholders. A key with dots also matches a value in nested objects. */
export type PlaceholderValues = Readonly<Record<string, unknown>>;
export type LookUp = (key: string) => string | undefined;

/** Its message is the problem and the fix. */
export class PlaceholderError extends Error {}

const MAX_NESTING = 20;
const MAX_GROWTH = 256 * 1024;

/**
 * Fills in each `${key}` and `${key:default}`, or throws a PlaceholderError. A default may hold more, and `\${` stands
 * for itself.
 */
export function resolvePlaceholders(text: string, lookUp: LookUp, nesting = 0): string {
  if (nesting > MAX_NESTING)
    throw new PlaceholderError(`placeholders are nested over ${MAX_NESTING} deep. Simplify them.`);
  let result = '';
  let done = 0;
  for (let start = text.indexOf('${'); start >= 0; start = text.indexOf('${', done)) {
    if (text[start - 1] === '\\') {
      result += `${text.slice(done, start - 1)}\${`;
      done = start + 2;
      continue;
    }
    const end = closingBrace(text, start);
    const [key = '', ...fallback] = text.slice(start + 2, end).split(':');
    const value =
      lookUp(key.trim()) ??
      (fallback.length > 0 ? resolvePlaceholders(fallback.join(':'), lookUp, nesting + 1) : missing(clip(key, 100)));
    result += text.slice(done, start) + value;
    done = end + 1;
    if (result.length > done + MAX_GROWTH)
      throw new PlaceholderError('its placeholders add over 256 KiB. Shorten them.');
  }
  return result + text.slice(done);
}

/** By its dotted key, or nested. */
export function property(properties: unknown, key: string): string | undefined {
  const own = (holder: unknown, name: string) =>
    isRecord(holder) && Object.hasOwn(holder, name) ? holder[name] : undefined;
  const value = own(properties, key) ?? key.split('.').reduce<unknown>(own, properties);
  const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return isScalar ? String(value) : undefined;
}

/** A shell cannot name a variable orders.queue, so as in Spring ORDERS_QUEUE stands for it. */
export function variable(key: string): string | undefined {
  return (
    property(process.env, key) ?? property(process.env, key.replace(/[.[-]/g, '_').replaceAll(']', '').toUpperCase())
  );
}

function missing(key: string): never {
  throw new PlaceholderError(
    `the placeholder \${${key}} has no value. Set ${quote(key)} in properties or in the environment, or add a ` +
      `default: \${${key}:default}.`,
  );
}

function closingBrace(text: string, start: number): number {
  for (let depth = 0, index = start + 1; index < text.length; index++) {
    if (text[index] === '{') depth++;
    else if (text[index] === '}' && --depth === 0) return index;
  }
  throw new PlaceholderError('a placeholder is not closed. Add its "}", or write \\${ if it is not a placeholder.');
}
