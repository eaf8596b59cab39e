import { clip, messageOf } from './text';

const MAX_CAUSES = 8;
const MAX_BYTES = 500;
const TELLING = ['name', 'code', 'status', 'statusCode'];

/** A line for each error behind this one, nearest first: its `cause`, and the `errors` of an AggregateError. */
export function causesOf(error: unknown): string[] {
  const lines: string[] = [];
  try {
    const { cause: nearest, errors } = (error ?? {}) as { cause?: unknown; errors?: unknown };
    if (nearest === undefined && errors === undefined) return lines;
    const said = [clip(messageOf(error), MAX_BYTES)];
    for (const cause of errorsBehind(error)) {
      const { name, message } = partsOf(cause);
      // Many errors repeat the message of their cause.
      if (said.some((text) => text === message || (message !== '' && text.includes(`: ${message}`)))) continue;
      said.push(clip(message, MAX_BYTES));
      lines.push(clip(name ? `${name}: ${message}` : message, MAX_BYTES).replaceAll('\n', ' '));
    }
  } catch {
    // A getter of the user's has thrown, and the failure itself must still be dealt with.
  }
  return lines;
}

/** The message of an error, and of all that caused it, for the log. */
export function messageWithCauses(error: unknown): string {
  return [messageOf(error), ...causesOf(error)].join('; caused by ');
}

function* errorsBehind(error: unknown): Iterable<unknown> {
  const seen = new Set([error]);
  for (const each of seen) {
    const { name, cause, errors } = (each ?? {}) as { name?: unknown; cause?: unknown; errors?: unknown };
    const members = name === 'AggregateError' && Array.isArray(errors) ? (errors as unknown[]) : [];
    for (const inner of [...members.slice(0, MAX_CAUSES), cause]) {
      if (inner === undefined || inner === null || seen.has(inner) || seen.size > MAX_CAUSES) continue;
      seen.add(inner);
      yield inner;
    }
  }
}

/** A cause that is no error may be a whole request, with its credentials, so only its telling fields are shown. */
function partsOf(cause: unknown): { name?: string; message: string } {
  if (typeof cause !== 'object') return { message: messageOf(cause) };
  const fields = cause as Record<string, unknown>;
  if (typeof fields.message === 'string')
    return { name: typeof fields.name === 'string' ? fields.name : undefined, message: messageOf(cause) };
  const shown = TELLING.filter((key) => ['string', 'number'].includes(typeof fields[key]));
  return { message: shown.map((key) => `${key} ${String(fields[key])}`).join(', ') || 'an object with no message' };
}
