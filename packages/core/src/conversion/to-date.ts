/** A year, alone or with another number. `new Date()` reads "order 12" as December 2001. */
const DATE_LIKE = /^\d{4}$|\d{4}\D+\d|\d\D+\d{4}|\d:\d\d/;
const END_OF_MONTH = /^\d{4}-\d\d-(29|3\d)/;

const guessed = new WeakSet<Date>();

/** What `@Type(() => Date)` makes of a value. A field that is not validated keeps whatever `new Date()` guesses. */
export function toDate(value: unknown): Date {
  const date = new Date(value as string);
  if (typeof value !== 'number' && !(typeof value === 'string' && isDateText(value))) guessed.add(date);
  return date;
}

export function isRealDate(date: Date): boolean {
  return !Number.isNaN(date.getTime()) && !guessed.has(date);
}

function isDateText(text: string): boolean {
  const late = END_OF_MONTH.exec(text);
  // `new Date()` turns 30 February into a day in March.
  return late ? new Date(late[0]).getUTCDate() === Number(late[1]) : DATE_LIKE.test(text);
}
