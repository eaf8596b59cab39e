// Errors end up in logs and in the headers of parked messages, so text from other code is cleared of the payload first.
import { isDate, isMap, isSet } from '../support/kinds';
import { clip, messageOf } from '../support/text';

const GAP = '…';
const MAX_BYTES = 1000;
const WORD = /[\p{L}\p{N}_]+/gu;
/** From the first quotation mark to the last, since a quoted piece of JSON has marks of its own. */
const QUOTED = /(?<![\p{L}\p{N}])["'`](?:.*["'`](?:\.\.\.)?|.*)/su;
/** A shorter word is found inside almost any text. */
const SHORTEST_FRAGMENT = 4;

/** A validator's message without any of these values. A bound, as in `>0`, and a word like `a` are the message's own. */
export function withoutValues(message: string, values: Iterable<string>): string {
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
  const source = Buffer.isBuffer(payload) ? payload.toString() : [...valuesIn(payload)].join('\n');
  const isInPayload = (word: string) =>
    source.includes(word) && (word.length >= SHORTEST_FRAGMENT || new RegExp(`\\b${word}\\b`).test(source));
  const original = messageOf(thrown);
  const [line] = clip(original.replace(QUOTED, GAP), MAX_BYTES).split('\n');
  const copy = new Error(line!.replace(WORD, (word) => (isInPayload(word) ? GAP : word)));
  const { name, code, stack } = (thrown ?? {}) as Record<string, unknown>;
  if (typeof name === 'string') copy.name = name;
  const [, frames = ''] = typeof stack === 'string' && original !== '' ? stack.split(original, 2) : [];
  copy.stack = `${copy.name}: ${copy.message}${frames}`;
  return typeof code === 'string' || typeof code === 'number' ? Object.assign(copy, { code }) : copy;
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
