import type { Breach } from '../ledger.js';

/** What a transaction has committed beside its message. A schedule that was cancelled has a second row. */
export interface Commit {
  readonly n: number;
  readonly kind: 'message' | 'schedule' | 'cancelled' | 'too late';
  /** Its ordering key, within which `n` rises. */
  readonly lane: number | null;
}

/** The numbers that must have an effect. */
export function expectedOf(commits: readonly Commit[]): Set<number> {
  const expected = new Set(commits.map(({ n }) => n));
  for (const { n, kind } of commits) if (kind === 'cancelled') expected.delete(n);
  return expected;
}

/** Compares what the database says was committed with the handler's effects, in the order in which those were made. */
export function audit(commits: readonly Commit[], effects: readonly number[]): Breach[] {
  const expected = expectedOf(commits);
  const lanes = new Map(commits.map(({ n, lane }) => [n, lane]));
  const overtaken = (n: number, index: number) =>
    typeof lanes.get(n) === 'number' &&
    effects.slice(0, index).some((earlier) => earlier > n && lanes.get(earlier) === lanes.get(n));
  return Object.entries({
    'each commit has an effect': [...expected].filter((n) => !effects.includes(n)),
    'no second effect': effects.filter((n, index) => effects.indexOf(n) < index),
    'no effect without a commit': effects.filter((n) => !lanes.has(n)),
    'no cancelled schedule fires': effects.filter((n) => lanes.has(n) && !expected.has(n)),
    'order by key': effects.filter(overtaken),
  }).flatMap(([promise, numbers]) => (numbers.length > 0 ? [{ promise, detail: numbers.join(', ') }] : []));
}
