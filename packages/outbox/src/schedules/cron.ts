import { messageOf, quote } from '#internal';
import { TimeZone } from './time-zone.js';

/** cron-parser picks a random value for an `H`, so each relay would read the same text differently. */
const RANDOM_FIELD = /(?<![a-z])h/i;
/** It takes SUN for 0, also at the end of a range. */
const TO_SUNDAY = /(?<!sun)-sun/gi;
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
  const times = explained(
    () =>
      CronExpressionParser.parse(cron.replace(TO_SUNDAY, '-7'), {
        tz: 'UTC',
        currentDate: new Date(zone.localTimeAt(after)),
      }),
    (error) => invalid(NO_SUCH_DAY.test(messageOf(error)) ? 'It never fires.' : messageOf(error).replace(/\.?$/, '.')),
  );
  for (;;) {
    const local = explained(
      () => times.next().getTime(),
      () => invalid('It never fires.'),
    );
    const instant = zone.firstReaches(local);
    if (instant > after) return instant;
  }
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
