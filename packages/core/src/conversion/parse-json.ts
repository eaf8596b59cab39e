import { randomUUID } from 'node:crypto';
import { ConversionError } from '../support/errors';
import { messageOf } from '../support/text';
import { tooDeep } from '../body/payload-limits';

export type BigIntegers = 'string' | 'bigint';

/** Making a bigint takes more than linear time in its digits. */
const MAX_BIGINT_DIGITS = 1000;

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

/** `JSON.parse` that rounds no integer, and refuses deep nesting before building it. */
export function parseJson(text: string, bigIntegers: BigIntegers | undefined, maxDepth: number): unknown {
  if (text.length > maxDepth && hasMoreBracketsThan(text, maxDepth)) checkNesting(text, maxDepth);
  const value = parse(text);
  // The values are far fewer than the characters, so they are looked at first.
  if (!holdsUnsafeNumber(value)) return value;

  const marker = bigIntegers === 'bigint' ? randomUUID() : '';
  const quoted = replaceBigIntegers(text, (digits) => {
    if (!bigIntegers) {
      throw new ConversionError(
        `An integer of ${digits.replace('-', '').length} digits is too large for a JavaScript number. To read it exactly, use ` +
          `new JsonMessageConverter({ bigIntegers: 'string' }), or 'bigint'.`,
      );
    }
    if (marker && digits.length > MAX_BIGINT_DIGITS) {
      throw new ConversionError(
        `An integer has more than ${MAX_BIGINT_DIGITS} digits, too many for a bigint. Use bigIntegers: 'string'.`,
      );
    }
    return `"${marker}${digits}"`;
  });
  if (!marker) return JSON.parse(quoted);
  return JSON.parse(quoted, (_key, member: unknown) =>
    typeof member === 'string' && member.startsWith(marker) ? BigInt(member.slice(marker.length)) : member,
  );
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // V8's message quotes the text, so it cannot be the cause.
    const position = /at position (\d+)(?: \(line.*)?$/.exec(messageOf(cause))?.[1];
    const detail = text === '' ? ': it is empty' : position ? ` at position ${position}` : '';
    throw new ConversionError(
      `The body is not valid JSON${detail}. Correct the sender, or take the raw body with type: Buffer.`,
    );
  }
}

function hasMoreBracketsThan(text: string, limit: number): boolean {
  let count = 0;
  for (const bracket of ['{', '[']) {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) if (++count > limit) return true;
  }
  return false;
}

function checkNesting(text: string, maxDepth: number): void {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char === QUOTE) at = closingQuote(text, at);
    else if (char === CLOSE_LIST || char === CLOSE_OBJECT) depth--;
    else if ((char === OPEN_LIST || char === OPEN_OBJECT) && ++depth > maxDepth) throw tooDeep(maxDepth);
  }
}

// A regular expression for a whole string would overflow its stack on a few million escapes.
function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

function holdsUnsafeNumber(value: unknown): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return value.some(holdsUnsafeNumber);
  for (const key in value) if (holdsUnsafeNumber((value as Record<string, unknown>)[key])) return true;
  return false;
}

/** `json` must be valid. */
function replaceBigIntegers(json: string, replace: (digits: string) => string): string {
  const tokens = /"|-?\d+([.eE][-+.eE\d]*)?/g;
  let result = '';
  let copied = 0;
  for (let match = tokens.exec(json); match; match = tokens.exec(json)) {
    const [token, suffix] = match;
    // A BigDecimal may write an integer with a fraction of zeros.
    const fraction = suffix && !/^\.0+$/.test(suffix);
    if (token === '"') tokens.lastIndex = closingQuote(json, match.index) + 1;
    else if (fraction && !Number.isFinite(Number(token)))
      throw new ConversionError(
        'A number is too large for JavaScript, which would read it as Infinity. Send it as a string.',
      );
    else if (!fraction && !Number.isSafeInteger(Number(token))) {
      result += json.slice(copied, match.index) + replace(token.replace(/\..*/, ''));
      copied = tokens.lastIndex;
    }
  }
  return result + json.slice(copied);
}
