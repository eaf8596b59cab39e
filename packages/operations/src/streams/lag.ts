/** The broker begins each segment with a record of its own, which uses up an offset. Retention removes whole segments. */
const SEGMENT_RECORD = 1;

/** How a reader's position lies in its stream. What is not known is null, as are the ends of an empty stream. */
export function lagOf(position: number | null, first: number | null, last: number | null) {
  if (position === null || last === null) return { behind: null, overtaken: null, pastEnd: null };
  const pastEnd = position > last;
  return {
    /** What retention has removed will never be read, so it does not count. */
    behind: pastEnd ? null : last - Math.max(position, (first ?? 0) - 1),
    overtaken: first === null ? null : first > position + 1 + SEGMENT_RECORD,
    pastEnd,
  };
}
