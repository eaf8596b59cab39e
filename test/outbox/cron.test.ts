import { expect, test } from 'vitest';
import { nextFiring } from '../../packages/outbox/dist/schedules/cron.js';

function firings(cron, zone, from, count) {
  let at = Date.parse(from);
  return Array.from({ length: count }, () => new Date((at = nextFiring(cron, zone, at))).toISOString().slice(0, 16));
}

// The instants are worked out by hand from each zone's rules for 2027.
test.for([
  ['Europe/Berlin', '30 2 * * *', '2027-03-27T00:00Z', ['2027-03-27T01:30', '2027-03-28T01:00', '2027-03-29T00:30']],
  ['Europe/Berlin', '30 2 * * *', '2027-10-30T00:00Z', ['2027-10-30T00:30', '2027-10-31T00:30', '2027-11-01T01:30']],
  ['America/New_York', '30 2 * * *', '2027-03-13T00:00Z', ['2027-03-13T07:30', '2027-03-14T07:00', '2027-03-15T06:30']],
  ['America/New_York', '30 1 * * *', '2027-11-06T00:00Z', ['2027-11-06T05:30', '2027-11-07T05:30', '2027-11-08T06:30']],
  // Its clocks move by half an hour.
  [
    'Australia/Lord_Howe',
    '15 2 * * *',
    '2027-10-01T00:00Z',
    ['2027-10-01T15:45', '2027-10-02T15:30', '2027-10-03T15:15'],
  ],
  [
    'Australia/Lord_Howe',
    '45 1 * * *',
    '2027-04-02T00:00Z',
    ['2027-04-02T14:45', '2027-04-03T14:45', '2027-04-04T15:15'],
  ],
  // It skips midnight.
  ['America/Havana', '0 0 * * *', '2027-03-13T00:00Z', ['2027-03-13T05:00', '2027-03-14T05:00', '2027-03-15T04:00']],
  // Several times in a gap are one firing, and a repeated hour has none the second time.
  ['Europe/Berlin', '*/20 * * * *', '2027-03-28T00:30Z', ['2027-03-28T00:40', '2027-03-28T01:00', '2027-03-28T01:20']],
  ['Europe/Berlin', '*/30 * * * *', '2027-10-30T23:45Z', ['2027-10-31T00:00', '2027-10-31T00:30', '2027-10-31T02:00']],
  ['Europe/Berlin', '45 2 * * *', '2027-10-31T01:15Z', ['2027-11-01T01:45']],
  ['UTC', '0 0 * * SAT-SUN', '2027-01-01T00:00Z', ['2027-01-02T00:00', '2027-01-03T00:00', '2027-01-09T00:00']],
  ['UTC', '0 0 * * 0-SUN', '2027-01-01T00:00Z', ['2027-01-03T00:00', '2027-01-10T00:00']],
  // If a day field starts with *, a day must match both fields. Otherwise one is enough.
  ['UTC', '0 0 */1 * MON', '2027-01-01T00:00Z', ['2027-01-04T00:00', '2027-01-11T00:00']],
  ['UTC', '0 0 15 * */1', '2027-01-01T00:00Z', ['2027-01-15T00:00', '2027-02-15T00:00']],
  ['UTC', '0 0 */2 * MON', '2027-01-01T00:00Z', ['2027-01-11T00:00', '2027-01-25T00:00', '2027-02-01T00:00']],
  ['UTC', '0 0 5 * MON', '2027-01-01T00:00Z', ['2027-01-04T00:00', '2027-01-05T00:00', '2027-01-11T00:00']],
  ['UTC', '0 0 29 2 *', '2027-01-01T00:00Z', ['2028-02-29T00:00', '2032-02-29T00:00']],
  ['Asia/Kathmandu', '0 9 * * THU', '2027-01-01T00:00Z', ['2027-01-07T03:15']],
])('in %s, "%s" from %s', ([zone, cron, from, expected]) => {
  expect(firings(cron, zone, from, expected.length)).toEqual(expected);
});
