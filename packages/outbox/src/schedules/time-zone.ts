const DAY = 86_400_000;

/** Converts between instants and what a zone's clocks show. A local time is given as the instant at which UTC shows it. */
export class TimeZone {
  static readonly #known = new Map<string, TimeZone>();
  readonly #format: Intl.DateTimeFormat;

  /** Throws a RangeError for a name that Node does not know. */
  static named(name: string): TimeZone {
    const key = name.toLowerCase();
    if (!TimeZone.#known.has(key)) TimeZone.#known.set(key, new TimeZone(name));
    return TimeZone.#known.get(key)!;
  }

  private constructor(timeZone: string) {
    this.#format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  }

  localTimeAt(instant: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT(?:([+-])(\d\d):(\d\d))?/.exec(this.#format.format(instant))!;
    return instant + (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  }

  /** When the clocks first reach a local time: the earlier of two if they repeat it, and the gap's end if they skip it. */
  firstReaches(local: number): number {
    const guesses = [local - 2 * DAY, local + 2 * DAY].map((near) => local - (this.localTimeAt(near) - near));
    const exact = guesses.filter((guess) => this.localTimeAt(guess) === local);
    if (exact.length > 0) return Math.min(...exact);
    let [before, after] = [Math.min(...guesses), Math.max(...guesses)];
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (this.localTimeAt(middle) < local) before = middle;
      else after = middle;
    }
    return after;
  }
}
