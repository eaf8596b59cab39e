import { messageOf, quote } from '#internal';
import { TimeZone } from './time-zone.js';

/** cron-parser picks a random value for an `H`, so each relay would read the same text differently. */
const RANDOM_FIELD = /(?<![a-z])h/i;
/** It takes SUN for 0, also at the end of a range that starts later in the week. */
const TO_SUNDAY = /(?<!sun|\b0+)-sun/gi;
/** The 29th of February falls on a given day of the week within this time. */
const LONGEST_WAIT = 41 * 366 * 86_400_000;
/** How it refuses a day that none of the months has. */
const NO_SUCH_DAY = /explicit day of month/;

/**
 * The first instant after `after` at which `cron` fires. Throws if `cron` or `timeZone` is invalid.
 *
 * cron-parser only steps through local times here, as if they were UTC. Its own rules for daylight saving time differ
 * from Leveret's: it moves a skipped 02:30 to 03:30, and can fire a repeated time twice.
 */
export function nextFiring(cron: string, timeZone: string, after: number): number {
  const zone = explained(
    () => TimeZone.named(timeZone),
    () => unknownZone(timeZone),
  );
  const invalid = (problem: string) => `Invalid cron expression ${quote(cron)}. ${problem}`;
  if (cron.split(' ').length !== 5)
    throw new Error(invalid('Expected five fields: minute, hour, day of the month, month and day of the week.'));
  if (RANDOM_FIELD.test(cron)) throw new Error(invalid('"H" is not supported. Use a number.'));
  const { CronExpressionParser } = require('cron-parser') as typeof import('cron-parser');
  const parts = partsOf(cron.replace(TO_SUNDAY, '-7')).map((part) =>
    explained(
      () => CronExpressionParser.parse(part, { tz: 'UTC' }),
      (error) =>
        invalid(NO_SUCH_DAY.test(messageOf(error)) ? 'It never fires.' : messageOf(error).replace(/\.?$/, '.')),
    ),
  );
  const firstAfter = (times: (typeof parts)[number], local: number) => {
    times.reset(new Date(local));
    return explained(
      () => times.next().getTime(),
      () => invalid('It never fires.'),
    );
  };
  for (let local = zone.localTimeAt(after); local < after + LONGEST_WAIT;) {
    const candidates = parts.map((times) => firstAfter(times, local));
    const latest = Math.max(...candidates);
    const isShared = candidates.every((each) => each === latest);
    if (isShared && zone.firstReaches(latest) > after) return zone.firstReaches(latest);
    local = isShared ? latest : latest - 1000;
  }
  throw new Error(invalid('It never fires.'));
}

/**
 * Expressions that must all match. In Unix cron, a day must match both of the day fields if either starts with `*`, and
 * otherwise one of them. cron-parser takes one of them unless a field is a bare `*`.
 */
function partsOf(cron: string): string[] {
  const [minute, hour, day, month, weekday] = cron.split(' ') as [string, string, string, string, string];
  if (![day, weekday].some((field) => /^\*./.test(field))) return [cron];
  return [[minute, hour, day, month, '*'].join(' '), [minute, hour, '*', month, weekday].join(' ')];
}

function unknownZone(name: string): string {
  return `Unknown time zone ${quote(name)}. Expected an IANA name, such as "Europe/Berlin".`;
}

function explained<T>(work: () => T, explain: (error: unknown) => string): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(explain(cause), { cause });
  }
}
