/** A year, and another number. `new Date()` alone reads "order 12" as December 2001. */
const DATE_LIKE = /\d{4}\D+\d|\d\D+\d{4}/;
const END_OF_MONTH = /^\d{4}-\d\d-(29|3\d)/;

/** What `@Type(() => Date)` makes of a value. It is an invalid date where `new Date()` would guess. */
export function toDate(value: unknown): Date {
  return new Date(typeof value === 'number' || (typeof value === 'string' && isDateText(value)) ? value : NaN);
}

function isDateText(text: string): boolean {
  const late = END_OF_MONTH.exec(text);
  // `new Date()` turns 30 February into a day in March.
  return late ? new Date(late[0]).getUTCDate() === Number(late[1]) : DATE_LIKE.test(text);
}
