import { inspect } from 'node:util';

const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Escapes whatever could start a new line, reorder one, or drive a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) =>
    char === '\n' ? '\\n' : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Cuts text to at most `maxBytes` of UTF-8, between characters, and marks the cut. */
export function clip(text: string, maxBytes: number): string {
  if (3 * text.length <= maxBytes || Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength('…')));
  return `${text.slice(0, read)}…`;
}

/** Foreign text, fit to stand inside a sentence. */
export function quote(text: string): string {
  return printable(JSON.stringify(clip(text, 300)));
}

/** Any value, shortly, for an error that says what was given. */
export function show(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return value.name ? `the function or class ${value.name}` : 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** Like `show`, for a value that may be part of a payload or a header. */
export function kindOf(value: unknown): string {
  if (value === null || value === undefined || (typeof value === 'number' && !Number.isFinite(value)))
    return String(value);
  if (Array.isArray(value)) return 'an array';
  if (ArrayBuffer.isView(value)) return 'bytes';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

/** For `JSON.stringify`, which throws at a bigint. */
export function bigintsAsText(_key: string, value: unknown): unknown {
  return typeof value === 'bigint' ? String(value) : value;
}

/** The message of whatever was thrown, which need not be an Error. */
export function messageOf(error: unknown): string {
  if (typeof error === 'string') return error;
  // Node reports a refused connection to a host with several addresses this way.
  const { message, errors } = (error ?? {}) as { message?: unknown; errors?: unknown };
  if (message === '' && Array.isArray(errors)) return errors.map(messageOf).join('; ');
  return typeof message === 'string' ? message : inspect(error, { depth: 2, breakLength: Infinity });
}
