// Errors end up in logs and in the headers of parked messages, so text from other code is cleared of the payload first.
import { RabbitError } from '../support/errors';
import { isDate, isMap, isSet } from '../support/kinds';
import { clip, messageOf } from '../support/text';

const GAP = '…';
const MAX_BYTES = 1000;
const MAX_WORDS = 200;
const WORD = /[\p{L}\p{N}_]+/gu;
/** From the first quotation mark to the last, since a quoted piece of JSON has marks of its own. */
const QUOTED = /(?<![\p{L}\p{N}])["'`](?:.*["'`](?:\.\.\.)?|.*)/su;
/** valibot and zod 3 end with a part of the value, or with what a transform has made of it. */
const RECEIVED = /(?<=received )(["']).*/s;
/** A shorter word is found inside almost any text. */
const SHORTEST_FRAGMENT = 4;

/** A validator's message without any of these values. A bound, as in `>0`, and a word like `a` are the message's own. */
export function withoutValues(message: string, values: Iterable<string>): string {
  // It lists much of the payload, and a search for each value would take quadratic time.
  if (message.length > MAX_BYTES) return withoutWordsOf([...values].join('\n'), message);
  message = message.replace(RECEIVED, `$1${GAP}$1`);
  for (const value of values) {
    if (value === '' || value.length > message.length) continue;
    const isLikeWord = /^[a-z]{1,2}$/.test(value);
    for (const form of new Set([value, JSON.stringify(value).slice(1, -1)]))
      message = message.replaceAll(form, (found, at: number, text: string) => {
        const [before = '', after = ''] = [text[at - 1], text[at + found.length]];
        const isOwn = /[\w<>=]/.test(before) || /\w/.test(after) || (isLikeWord && !/["'`]/.test(before));
        return isOwn ? found : GAP;
      });
  }
  return message;
}

/**
 * A copy of what was thrown by code that was reading `payload`, which may quote any piece of it. The copy has the name,
 * the code and the stack frames. Its message is the first line, without quoted text and without the payload's words.
 */
export function withoutPayload(thrown: unknown, payload: unknown): Error {
  const original = messageOf(thrown);
  const copy = new Error(withoutWordsOf(textOf(payload), original));
  const { name, code, stack } = (thrown ?? {}) as Record<string, unknown>;
  if (typeof name === 'string') copy.name = name;
  const [, frames = ''] = typeof stack === 'string' && original !== '' ? stack.split(original, 2) : [];
  copy.stack = `${copy.name}: ${copy.message}${frames}`;
  return typeof code === 'string' || typeof code === 'number' ? Object.assign(copy, { code }) : copy;
}

/** For an error whose class decides about a retry. It stays as it is if it shows nothing of the payload. */
export function concealed(thrown: unknown, payload: unknown): unknown {
  if (thrown instanceof RabbitError) return thrown;
  const source = textOf(payload);
  const { cause } = (thrown ?? {}) as { cause?: unknown };
  const shown =
    [messageOf(thrown), cause ? messageOf(cause) : '', ...valuesIn(thrown, MAX_WORDS)].join(' ').match(WORD) ?? [];
  if (shown.length < MAX_WORDS && !shown.some((word) => occursIn(source, word))) return thrown;
  const copy = withoutPayload(thrown, payload);
  return thrown instanceof Error ? Object.setPrototypeOf(copy, Object.getPrototypeOf(thrown) as object) : copy;
}

function withoutWordsOf(source: string, message: string): string {
  const [line] = clip(message.replace(QUOTED, GAP), MAX_BYTES).split('\n');
  return line!.replace(WORD, (word) => (occursIn(source, word) ? GAP : word));
}

function occursIn(source: string, word: string): boolean {
  return source.includes(word) && (word.length >= SHORTEST_FRAGMENT || new RegExp(`\\b${word}\\b`).test(source));
}

function textOf(payload: unknown): string {
  return Buffer.isBuffer(payload) ? payload.toString() : [...valuesIn(payload)].join('\n');
}

/** The strings, numbers and dates in a value, as text. */
export function* valuesIn(root: unknown, limit = Infinity): Iterable<string> {
  const seen = new Set([root]);
  for (const value of seen) {
    if (['string', 'number', 'bigint'].includes(typeof value)) yield String(value);
    else if (isDate(value)) yield* [String(value.toJSON()), String(value)];
    else if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value))
      for (const member of isMap(value) || isSet(value) ? value.values() : Object.values(value))
        if (seen.size < limit) seen.add(member);
  }
}
