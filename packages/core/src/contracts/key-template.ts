import { ValidationError } from '../support/errors';
import type { OptionPath } from '../support/option-path';
import { kindOf, quote } from '../support/text';

const PART = /^\{([^{}]+)\}$/;

export function partsOf(key: string): string[] {
  return key.split('.').flatMap((word) => PART.exec(word)?.[1] ?? []);
}

export function checkKey(key: string, place: OptionPath): void {
  for (const word of key.split('.')) {
    if (word === '*' || word === '#')
      place.report(
        `a message is sent with this key, so it cannot have ${quote(word)}. Use a named part instead, like {region}.`,
      );
    else if (/[{}]/.test(word) && !PART.test(word))
      place.report(
        `${quote(word)} is not a valid {part}. A part is a whole word between dots, as in "order.{region}.placed".`,
      );
  }
}

/** What a listener binds. */
export function patternOf(key: string): string {
  return replaceParts(key, () => '*');
}

/** The routing key for a payload. It throws a ValidationError if a part cannot be one word. */
export function fillKey(key: string, input: unknown): string {
  if (!key.includes('{')) return key;
  return replaceParts(key, (name) => {
    const value = (input as Record<string, unknown> | null | undefined)?.[name];
    const word = typeof value === 'string' || Number.isFinite(value) ? String(value) : '';
    if (word !== '' && !word.includes('.')) return word;
    const message = `fills the key ${quote(key)}, so it must be a number or a non-empty string, with no dot; it is ${whyNoWord(value)}`;
    throw new ValidationError(`Invalid payload: ${name}: ${message}`, [{ path: name, message }]);
  });
}

function replaceParts(key: string, fill: (name: string) => string): string {
  return key
    .split('.')
    .map((word) => (PART.test(word) ? fill(word.slice(1, -1)) : word))
    .join('.');
}

function whyNoWord(value: unknown): string {
  if (value === '') return 'empty';
  return typeof value === 'string' || Number.isFinite(value) ? 'one with a dot' : kindOf(value);
}
