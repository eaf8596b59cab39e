import type { Place } from '../support/place';
import { isRecord } from '../support/schema';
import { quote } from '../support/text';

export type Properties = Readonly<Record<string, unknown>>;

/** Fills in each `${key}` and `${key:default}`, from `properties` and then the environment. A default may hold more. */
export function resolvePlaceholders(text: string, properties: Properties, place: Place): string {
  const start = text.indexOf('${');
  if (start < 0) return text;
  const end = closingBrace(text, start);
  if (end < 0) {
    place.report('a placeholder is not closed. Add its "}".');
    return text;
  }
  const [key = '', ...fallback] = text.slice(start + 2, end).split(':');
  let value = lookUp(key, properties);
  if (value === undefined && fallback.length > 0) value = resolvePlaceholders(fallback.join(':'), properties, place);
  if (value === undefined) {
    place.report(
      `the placeholder \${${key}} has no value. Set ${quote(key)} in properties or in the environment, or give a ` +
        `default: \${${key}:default}.`,
    );
  }
  return (
    text.slice(0, start) +
    (value ?? text.slice(start, end + 1)) +
    resolvePlaceholders(text.slice(end + 1), properties, place)
  );
}

function closingBrace(text: string, start: number): number {
  for (let depth = 0, index = start + 1; index < text.length; index++) {
    if (text[index] === '{') depth++;
    else if (text[index] === '}' && --depth === 0) return index;
  }
  return -1;
}

function lookUp(key: string, properties: Properties): string | undefined {
  const own = (holder: unknown, name: string) =>
    isRecord(holder) && Object.hasOwn(holder, name) ? holder[name] : undefined;
  // A shell cannot name a variable orders.queue, so as in Spring ORDERS_QUEUE stands for it.
  const value =
    own(properties, key) ??
    key.split('.').reduce<unknown>(own, properties) ??
    own(process.env, key) ??
    own(process.env, key.replace(/[.-]/g, '_').toUpperCase());
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : undefined;
}
