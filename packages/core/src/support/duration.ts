/** Milliseconds, or a number with a unit: `'500ms'`, `'30s'`, `'15m'`, `'2h'`, `'7d'`. */
export type Duration = number | `${number}${'ms' | 's' | 'm' | 'h' | 'd'}` | (string & {});

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const YEAR = 366 * DAY;
/** Node fires a longer timer immediately. */
export const LONGEST_TIMER = 24 * DAY;

const UNITS = { d: DAY, h: HOUR, m: MINUTE, s: SECOND, ms: 1 } as const;

/** Returns whole milliseconds, or NaN for an invalid duration. */
export function toMillis(duration: Duration): number {
  if (typeof duration === 'number') return Math.ceil(duration);
  const match = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(duration);
  return match ? Math.round(Number(match[1]) * UNITS[match[2] as keyof typeof UNITS]) : NaN;
}

export function formatDuration(millis: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => millis >= size && millis % size === 0) ?? ['ms', 1];
  return `${millis / size}${unit}`;
}
