import { clip, messageOf } from './text';

const MAX_CAUSES = 8;
const MAX_BYTES = 500;

/** A line for each error behind this one, nearest first: its `cause`, and the `errors` of an AggregateError. */
export function causesOf(error: unknown): string[] {
  const seen = new Set([error]);
  const lines: string[] = [];
  const said = [messageOf(error)];
  for (const each of seen) {
    const { cause, errors } = (each ?? {}) as { cause?: unknown; errors?: unknown };
    const members = Array.isArray(errors) && (each as Error).name === 'AggregateError' ? (errors as unknown[]) : [];
    for (const inner of [...members.slice(0, MAX_CAUSES), cause]) {
      if (inner === undefined || inner === null || seen.has(inner) || seen.size > MAX_CAUSES) continue;
      seen.add(inner);
      const message = messageOf(inner);
      // Many errors repeat the message of their cause.
      if (message !== '' && said.some((text) => text.includes(message))) continue;
      said.push(message);
      const { name } = inner as { name?: unknown };
      lines.push(clip(typeof name === 'string' ? `${name}: ${message}` : message, MAX_BYTES).replaceAll('\n', ' '));
    }
  }
  return lines;
}

/** The message of an error, and of all that caused it, for the log. */
export function messageWithCauses(error: unknown): string {
  return [messageOf(error), ...causesOf(error)].join('; caused by ');
}
