import { DAY, formatDuration, HOUR, MINUTE, SECOND } from '../support/duration';

/** The units of a stream's `x-max-age`. */
const UNITS = { Y: 365 * DAY, M: 30 * DAY, D: DAY, h: HOUR, m: MINUTE, s: SECOND } as const;

export function toMaxAge(millis: number): string {
  return formatDuration(millis).replace('d', 'D');
}

/** The broker compares `x-max-age` as text, so to it `24h` differs from `1D`. */
export function isSameAge(a: unknown, b: unknown): boolean {
  return millisOf(a) === millisOf(b);
}

function millisOf(age: unknown): number {
  const [, count, unit] = /^(\d+)([YMDhms])$/.exec(String(age)) ?? [];
  return Number(count) * UNITS[unit as keyof typeof UNITS];
}
